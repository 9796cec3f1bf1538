import MagicString from "magic-string";
import { parseSync } from "oxc-parser";

/** The exports that the launcher calls by name. Every other one is only for the chunks that load later. */
const PUBLIC = ["start"];

function exportsOf(fileName, code) {
  const entries = parseSync(fileName, code).module.staticExports.flatMap(({ entries }) => entries);
  return entries.filter(({ exportName }) => !PUBLIC.includes(exportName.name));
}

function importsFrom(source, fileName, code) {
  const statements = parseSync(fileName, code).module.staticImports;
  return statements.flatMap(({ moduleRequest, entries }) => (moduleRequest.value === `./${source}` ? entries : []));
}

/**
 * Turns each `export { Xy as ab }` of a minified entry into `export { Xy }`, and has the other chunks import that.
 * The second names are noise to gzip, and there are well over a hundred. `files` are pairs of a name and its code.
 */
export function withShortExports(files, entryName) {
  const exported = exportsOf(entryName, new Map(files).get(entryName));
  const localNames = new Map(exported.map(({ exportName, localName }) => [exportName.name, localName.name]));
  return files.map(([fileName, code]) => {
    const edited = new MagicString(code);
    if (fileName === entryName) {
      for (const { start, end, localName } of exported) edited.overwrite(start, end, localName.name);
    }
    for (const { importName, localName } of importsFrom(entryName, fileName, code)) {
      const name = localNames.get(importName.name);
      if (!name) throw new Error(`${fileName} imports ${importName.name}, which ${entryName} does not export to it.`);
      edited.overwrite(importName.start, localName.end, `${name} as ${localName.value}`);
    }
    return [fileName, edited.toString()];
  });
}
