import { useBrowser } from "../../support/browser.ts";
import { latestBin } from "../app.ts";
import { describeJourney } from "./journey.ts";

const newPage = useBrowser();
const nuxt = latestBin("nuxt/bin/nuxt.mjs");

describeJourney("Nuxt", newPage, {
  fixture: "journey-nuxt",
  dev: (port) => [nuxt, "dev", "--host", "127.0.0.1", "--port", port],
  build: [nuxt, "build"],
  serve: () => [".output/server/index.mjs"],
  output: [".output"],
  pages: [
    { path: "/", text: "Check out", file: "app/pages/index.vue", tag: "<BaseButton>" },
    { path: "/", text: "About us", file: "app/layouts/default.vue", tag: "<NuxtLink" },
    { path: "/about", text: "Open every day", file: "app/components/OpeningHours.server.vue", tag: "<p>" },
    { path: "/plain", text: "Terms of sale", file: "app/pages/plain.vue", tag: "<h1>" },
    { path: "/missing", text: "No such page", file: "app/error.vue", tag: "<h1>" },
  ],
  list: { path: "/list", file: "app/pages/list.vue", tag: "<p " },
  ownComplaints: /status of 404 .*\/missing$|No match found for location "\/missing"/,
});
