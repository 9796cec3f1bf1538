import { useBrowser } from "../../support/browser.ts";
import { bin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const next = bin("next/dist/bin/next");

describeJourney("Next.js with Turbopack", useBrowser(), {
  fixture: "journey-next",
  dev: (port) => [next, "dev", "-H", "127.0.0.1", "-p", port],
  build: [next, "build"],
  serve: (port) => [next, "start", "-H", "127.0.0.1", "-p", port],
  output: [".next/static", ".next/server"],
  pages: [
    { path: "/cart", text: "Rendered on the server", file: "app/page.tsx", tag: "<h1" },
    { path: "/old", text: "From the Pages Router", file: "pages/old.js", tag: "<h1" },
    { path: "/", text: "Check out", file: "app/page.tsx", tag: "<Button>" },
  ],
  list: { path: "/", file: "app/items.jsx", tag: "<p " },
});
