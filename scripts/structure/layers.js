import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";

/** The rows of the table under "## Layers", from the top: one entry for each name in a row's first cell. */
function readLayers() {
  const section = readFileSync("ARCHITECTURE.md", "utf8")
    .split(/^## /m)
    .find((text) => text.startsWith("Layers"));
  const rows = section.split("\n").filter((line) => line.startsWith("| `"));
  return rows.flatMap((row, depth) => {
    const [, names, , runsIn] = row.split("|").map((cell) => cell.trim());
    return names.split(", ").map((name) => ({ name: name.replaceAll("`", ""), depth, needsNode: runsIn === "Node" }));
  });
}

/** A line for each import that points up or along the table, or that brings Node into code that runs without it. */
export function layerFaults(modules) {
  // Longest first, so that stores/file is not taken for stores.
  const layers = readLayers().sort((a, b) => b.name.length - a.name.length);
  const layerOf = (path) => layers.find(({ name }) => path === name || path.startsWith(`${name}/`));

  function faultOf(path, from, { specifier, onlyTypes }) {
    const to = specifier.startsWith(".") ? layerOf(posix.join(posix.dirname(path), specifier)) : undefined;
    if (to && to !== from && to.depth <= from.depth) return `${to.name} is not below ${from.name} in ARCHITECTURE.md`;
    const bringsNode = !onlyTypes && (isBuiltin(specifier) || to?.needsNode);
    return bringsNode && !from.needsNode ? `${from.name} has to run without Node` : undefined;
  }

  return modules.flatMap(({ path, imports }) => {
    const from = layerOf(path);
    if (!from) return [`src/${path} is in no layer. Add its folder to the table in ARCHITECTURE.md.`];
    return imports.flatMap((imported) => {
      const fault = faultOf(path, from, imported);
      return fault ? [`src/${path} imports ${imported.specifier}, but ${fault}.`] : [];
    });
  });
}
