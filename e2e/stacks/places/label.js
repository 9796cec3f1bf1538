import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER } from "../app-copy.js";

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The `path:line` at which a case's snippet starts. A space in it stands for any white space, so it can span lines. */
export function labelledPlace(app, { file, snippet }) {
  const code = readFileSync(join(app.dir, file), "utf8");
  const matches = [...code.matchAll(new RegExp(escaped(snippet).replaceAll(" ", "\\s+"), "g"))];
  if (matches.length !== 1) {
    throw new Error(`${file} holds \`${snippet}\` ${matches.length} times. A case's snippet must be there just once.`);
  }
  return `${FOLDER}/${file}:${code.slice(0, matches[0].index).split("\n").length}`;
}
