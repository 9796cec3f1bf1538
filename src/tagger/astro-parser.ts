import { createRequire } from "node:module";
import type { Node, Program } from "oxc-parser";
import { asJsx, type GoNode } from "./astro-go.ts";
import { loadCompiler } from "./compiler.ts";

/** An `.astro` file in the tree of Astro 7's parser: ESTree with JSX, where offsets count UTF-16 units. */
export interface AstroTree {
  frontmatter?: { program: Program | undefined } | null;
  body: Node[];
}

/** Gives nothing for a file that does not parse. */
export type AstroParser = (code: string) => AstroTree | undefined;

interface Compiler<Tree> {
  parse(code: string, options?: object): { ast: Tree; diagnostics: { severity: string | number }[] };
}

const GO_COMPILER = "@astrojs/compiler";
/** Each compiler has its own name for the severity of an error. */
const ERRORS = ["error", 1];

function parseWith<Tree>(compiler: Compiler<Tree>, code: string): Tree | undefined {
  try {
    const { ast, diagnostics } = compiler.parse(code, { position: true });
    return diagnostics.some(({ severity }) => ERRORS.includes(severity)) ? undefined : ast;
  } catch {
    return undefined;
  }
}

/** The parser of the Astro that a file of the project would import. It is written in Go up to Astro 6, and then in Rust. */
export function astroParser(file: string): AstroParser {
  const { dependencies } = loadCompiler<{ dependencies: object }>("astro/package.json", file);
  // The compiler is Astro's dependency, which pnpm keeps from the project itself.
  const astro = createRequire(file).resolve("astro/package.json");
  if (!(GO_COMPILER in dependencies)) {
    const compiler = loadCompiler<Compiler<AstroTree>>("@astrojs/compiler-rs", astro);
    return (code) => parseWith(compiler, code);
  }
  const compiler = loadCompiler<Compiler<GoNode>>(`${GO_COMPILER}/sync`, astro);
  return (code) => {
    const root = parseWith(compiler, code);
    return root && asJsx(root, code);
  };
}
