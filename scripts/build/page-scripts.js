import { bundle, embed } from "./bundle.js";

async function buildPageScript(name) {
  const [{ code }] = await bundle({
    entry: { [name]: `src/${name}/page/script.ts` },
    platform: "browser",
    target: "es2022",
    format: "iife",
    minify: true,
    write: false,
    outputOptions: { comments: false },
  });
  embed(`${name}-script`, `${name}Script`, code);
}

/** What a replay and a check run in each page, before the page's own scripts. */
export const buildPageScripts = () => Promise.all(["replay", "check"].map(buildPageScript));
