import { useBrowser } from "../../support/browser.ts";
import { latestBin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const cli = latestBin("@react-router/dev/bin.cjs");

describeJourney("React Router", useBrowser(), {
  fixture: "journey-react-router",
  dev: (port) => [cli, "dev", "--host", "127.0.0.1", "--port", port],
  build: [cli, "build"],
  serve: () => [latestBin("@react-router/serve/bin.cjs"), "build/server/index.js"],
  output: ["build"],
  pages: [
    { path: "/about", text: "Rendered at build time", file: "app/about.jsx", tag: "<h1" },
    { path: "/no/where", text: "No such page", file: "app/root.jsx", tag: "<h1" },
    { path: "/", text: "Check out", file: "app/home.jsx", tag: "<Button>" },
  ],
  list: { path: "/", file: "app/items.jsx", tag: "<p " },
  ownComplaints: /status of 404 .*\/no\/where/,
});
