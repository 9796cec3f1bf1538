import { useBrowser } from "../../support/browser.ts";
import { bin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const newPage = useBrowser();
const vite = bin("vite/bin/vite.js");

const onVite = (fixture, page, list) => ({
  fixture,
  dev: (port) => [vite, "--host", "127.0.0.1", "--port", port],
  build: [vite, "build"],
  output: ["dist"],
  pages: [{ path: "/", text: "Check out", file: page, tag: "<Button>" }],
  list: { path: "/", file: list, tag: "<p " },
});

describeJourney("React on Vite", newPage, onVite("journey-react", "src/main.jsx", "src/items.jsx"));
describeJourney("Vue on Vite", newPage, onVite("journey-vue", "src/App.vue", "src/Items.vue"));
describeJourney("Svelte on Vite", newPage, onVite("journey-svelte", "src/App.svelte", "src/Items.svelte"));
