import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { MapleError } from "../review/error.ts";

const require = createRequire(import.meta.url);

/** The project's own compiler, so that the tagger reads exactly the syntax that the build does. */
export function loadCompiler<Compiler>(id: string, file: string): Compiler {
  try {
    const paths = [dirname(file), process.cwd(), dirname(fileURLToPath(import.meta.url))];
    return require(require.resolve(id, { paths }));
  } catch (cause) {
    throw new MapleError("compiler_missing", {
      problem: `Maple cannot tag ${file}: ${id} did not load.`,
      fix: `Install ${id.split("/")[0]} in this project.`,
      cause,
    });
  }
}
