import "../../replay/page/script.ts";
import { checkInPage } from "./api.ts";
import { watchMotion } from "./motion.ts";
import { watchSchemeQueries } from "./theme.ts";

if (window === top) {
  Object.defineProperty(window, Symbol.for("maple.check"), { value: checkInPage });
  watchMotion();
  watchSchemeQueries();
}
