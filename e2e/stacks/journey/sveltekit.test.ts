import { useBrowser } from "../../support/browser.ts";
import { latestBin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const vite = latestBin("vite/bin/vite.js");

describeJourney("SvelteKit", useBrowser(), {
  fixture: "journey-sveltekit",
  dev: (port) => [vite, "--host", "127.0.0.1", "--port", port],
  build: [vite, "build"],
  serve: () => ["build"],
  output: ["build"],
  pages: [
    { path: "/terms", text: "No script runs here", file: "src/routes/terms/+page.svelte", tag: "<h1" },
    { path: "/about/hours", text: "Rendered at build time", file: "src/routes/about/hours/+page.svelte", tag: "<h1" },
    { path: "/no/where", text: "No such page", file: "src/routes/+error.svelte", tag: "<h1" },
    { path: "/", text: "Check out", file: "src/routes/+page.svelte", tag: "<Button>" },
  ],
  list: { path: "/", file: "src/routes/+page.svelte", tag: "<p " },
  ownComplaints: /status of 404 .*\/no\/where/,
});
