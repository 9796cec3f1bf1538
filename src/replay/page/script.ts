import { watchFields } from "../../anchor/field-memory.ts";
import { bootMock } from "../../mock/boot.ts";
import { startEngine } from "../../mock/engine.ts";
import { inPage } from "./api.ts";

// The overlay stays away from a page that says it has one, so no pin gets into the picture.
Object.assign(window, { [Symbol.for("maple.overlay")]: true });

if (window === top) {
  Object.defineProperty(window, Symbol.for("maple.replay"), { value: inPage });
  watchFields();
  bootMock(async () => ({ startEngine: (tap) => startEngine(tap, { writesAreBlocked: true }) }));
}
