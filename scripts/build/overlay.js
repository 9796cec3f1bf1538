import { embed } from "./bundle.js";

export async function buildOverlay() {
  embed("overlay-files", "overlayFiles", {});
}
