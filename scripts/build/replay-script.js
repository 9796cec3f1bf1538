import { bundle, embed } from "./bundle.js";

/** What replay runs in each page, before the page's own scripts. */
export async function buildReplayScript() {
  const [{ code }] = await bundle({
    entry: { replay: "src/replay/page/script.ts" },
    platform: "browser",
    target: "es2022",
    format: "iife",
    minify: true,
    write: false,
    outputOptions: { comments: false },
  });
  embed("replay-script", "replayScript", code);
}
