import { useBrowser } from "../../support/browser.ts";
import { latestBin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const vite = latestBin("vite/bin/vite.js");
const srvx = latestBin("srvx/bin/srvx.mjs");

describeJourney("TanStack Start", useBrowser(), {
  fixture: "journey-tanstack",
  dev: (port) => [vite, "--host", "127.0.0.1", "--port", port],
  build: [vite, "build"],
  serve: () => [srvx, "--prod", "--static", "../client", "--entry", "dist/server/server.js"],
  tryPreview: (port) => [vite, "preview", "--host", "127.0.0.1", "--port", port],
  output: ["dist"],
  pages: [
    { path: "/", text: "Shop", file: "src/routes/index.tsx", tag: "<h1" },
    { path: "/no/where", text: "No such page", file: "src/routes/__root.tsx", tag: "<h1" },
    { path: "/", text: "Check out", file: "src/routes/index.tsx", tag: "<Button>" },
  ],
  list: { path: "/", file: "src/items.jsx", tag: "<p " },
  ownComplaints: /status of 404 .*\/no\/where/,
});
