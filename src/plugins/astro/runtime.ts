// What runs where Astro renders a page. It goes into the app's own bundle, so it must need nothing of Node.
export { addingScript } from "./middleware.ts";
export { recordingUses } from "./uses.ts";
