// Checks, by MDN's compatibility data, that the overlay uses nothing that the oldest browsers it names lack.
// It sees the members and globals that TypeScript's libraries declare, and the properties, selectors and functions of CSS.
import { posix } from "node:path";
import ts from "typescript";
import { cssFeatures, selectorsPastHas } from "./browsers/css-features.js";
import { MAY_BE_MISSING } from "./browsers/may-be-missing.js";
import { scriptFeatures } from "./browsers/script-features.js";
import { lackedBy } from "./browsers/support.js";
import { readModules } from "./structure/modules.js";

const modules = new Map(readModules().map((module) => [module.path, module]));
const inBrowser = new Set(["overlay/script.ts", "overlay/index.ts"]);
for (const path of inBrowser) {
  for (const { specifier, onlyTypes } of modules.get(path)?.imports ?? []) {
    if (!onlyTypes && specifier.startsWith(".")) inBrowser.add(posix.join(posix.dirname(path), specifier));
  }
}

const files = [...inBrowser].filter((path) => modules.has(path)).map((path) => `src/${path}`);
const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
  ts.sys,
  ".",
);
const program = ts.createProgram(files, { ...options, types: [] });

const faults = new Set();
for (const file of files) {
  const source = program.getSourceFile(file);
  for (const feature of [...scriptFeatures(source, program), ...cssFeatures(source.text)]) {
    const browsers = lackedBy(feature);
    if (browsers.length > 0 && !MAY_BE_MISSING.some((name) => feature.includes(name))) {
      faults.add(`${file} uses ${feature}, which is not in ${browsers.join(" or ")}.`);
    }
  }
  for (const selector of selectorsPastHas(source.text)) {
    faults.add(`${file} has the selector ${selector}, which WebKit does not keep up to date. End it with :has().`);
  }
}
for (const fault of faults) console.error(fault);
if (faults.size > 0) {
  console.error("Do without it. If the code works where it is missing, list it in scripts/browsers/may-be-missing.js.");
  process.exitCode = 1;
}
