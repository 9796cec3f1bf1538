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

/** Astro 7's first releases count bytes, so the parser is asked where a tag after a two-byte letter starts. */
const countsBytes = (compiler: Compiler<AstroTree>) => parseWith(compiler, "é<br />")?.body.at(-1)?.start === 2;

/** Has each element's start count UTF-16 units in place of bytes. */
function convertStarts(part: unknown, bytes: Buffer): void {
  if (typeof part !== "object" || part === null) return;
  const node = part as Node;
  if (node.type === "JSXElement") node.start = bytes.toString("utf8", 0, node.start).length;
  for (const child of Object.values(part)) convertStarts(child, bytes);
}

/** The parser of the Astro that a file of the project would import. It is written in Go up to Astro 6, and then in Rust. */
export function astroParser(file: string): AstroParser {
  const { dependencies } = loadCompiler<{ dependencies: object }>("astro/package.json", file);
  // The compiler is Astro's dependency, which pnpm keeps from the project itself.
  const astro = createRequire(file).resolve("astro/package.json");
  if (!(GO_COMPILER in dependencies)) {
    const compiler = loadCompiler<Compiler<AstroTree>>("@astrojs/compiler-rs", astro);
    const isInBytes = countsBytes(compiler);
    return (code) => {
      const tree = parseWith(compiler, code);
      if (isInBytes) convertStarts(tree, Buffer.from(code));
      return tree;
    };
  }
  const compiler = loadCompiler<Compiler<GoNode>>(`${GO_COMPILER}/sync`, astro);
  return (code) => {
    const root = parseWith(compiler, code);
    return root && asJsx(root, code);
  };
}
