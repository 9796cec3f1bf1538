import { readdirSync, readFileSync } from "node:fs";
import { parseSync } from "oxc-parser";

function importsOf({ staticImports, staticExports, dynamicImports }, text) {
  const imported = staticImports.map(({ moduleRequest, entries }) => ({
    specifier: moduleRequest.value,
    onlyTypes: entries.length > 0 && entries.every(({ isType }) => isType),
  }));
  const reexported = staticExports
    .flatMap(({ entries }) => entries)
    .filter(({ moduleRequest }) => moduleRequest)
    .map(({ moduleRequest, isType }) => ({ specifier: moduleRequest.value, onlyTypes: isType }));
  const loadedLate = dynamicImports.map(({ moduleRequest: { start, end } }) => ({
    specifier: text.slice(start + 1, end - 1),
    onlyTypes: false,
  }));
  return [...imported, ...reexported, ...loadedLate];
}

function typeNamesOf(program) {
  const kinds = ["TSInterfaceDeclaration", "TSTypeAliasDeclaration", "ClassDeclaration"];
  return program.body
    .filter(({ type, declaration }) => type === "ExportNamedDeclaration" && kinds.includes(declaration?.type))
    .map(({ declaration }) => declaration.id.name);
}

/** Each source file but the tests, by its path from src/, with what it imports and the types that it exports. */
export function readModules() {
  return readdirSync("src", { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.tsx?$/.test(path) && !path.includes(".test"))
    .sort()
    .map((path) => {
      const text = readFileSync(`src/${path}`, "utf8");
      const { module, program } = parseSync(path, text);
      return { path, imports: importsOf(module, text), typeNames: typeNamesOf(program) };
    });
}
