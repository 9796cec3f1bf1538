import { useBrowser } from "../../support/browser.ts";
import { latestBin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const astro = latestBin("astro/bin/astro.mjs");

describeJourney("Astro", useBrowser(), {
  fixture: "journey-astro",
  // Without this flag, Astro moves its server to the background if a coding agent runs the tests.
  dev: (port) => [astro, "dev", "--ignore-lock", "--host", "127.0.0.1", "--port", port],
  build: [astro, "build"],
  serve: () => ["dist/server/entry.mjs"],
  output: ["dist"],
  pages: [
    { path: "/", text: "Check out", file: "src/pages/index.astro", tag: "<Button" },
    { path: "/islands/", text: "On sale", file: "src/pages/islands.astro", tag: "<Chip" },
    { path: "/islands/", text: "Buy", file: "src/pages/islands.astro", tag: "<Button" },
    { path: "/bare/", text: "Rendered on demand", file: "src/pages/bare.astro", tag: "<p>" },
    { path: "/terms/", text: "No refunds", file: "src/layouts/Layout.astro", tag: "<main>" },
  ],
  list: { path: "/list/", file: "src/pages/list.astro", tag: "<p " },
});
