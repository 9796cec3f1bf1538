import type { Program } from "oxc-parser";
import type { Insertion } from "./insert.ts";

const CARRIER = "__mapleCarryUses";
const ROOT = "__mapleRoot";

/** Turns the default export into a local variable, and gives the variable's name. */
function withoutDefaultExport(program: Program, code: string): { name: string; edits: Insertion[] } | undefined {
  for (const node of program.body) {
    if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      // This is only a TypeScript overload, and the function's body comes in a later statement.
      if (declaration.type === "TSDeclareFunction") return undefined;
      const name = declaration.type === "FunctionDeclaration" ? declaration.id?.name : undefined;
      if (name) return { name, edits: [{ at: node.start, until: declaration.start, text: "" }] };
      const edits = [
        { at: node.start, until: code.indexOf("default", node.start) + "default".length, text: `const ${ROOT} =` },
        { at: node.end, text: ";" },
      ];
      return { name: ROOT, edits };
    }
    if (node.type !== "ExportNamedDeclaration") continue;
    const specifier = node.specifiers.find(({ exported }) => "name" in exported && exported.name === "default");
    if (!specifier || !("name" in specifier.local)) continue;
    const comma = /^\s*,/.exec(code.slice(specifier.end, node.end))?.[0] ?? "";
    const edits = [{ at: specifier.start, until: specifier.end + comma.length, text: "" }];
    if (!node.source) return { name: specifier.local.name, edits };
    const imported = `;import { ${specifier.local.name} as ${ROOT} } from ${node.source.raw};`;
    return { name: ROOT, edits: [...edits, { at: node.end, text: imported }] };
  }
  return undefined;
}

/** Wraps the server component at the root of a route, so that it sends the uses inside it to the browser. */
export function carryUses(program: Program, code: string): Insertion[] {
  // After "use client" the browser runs the file itself, and "use cache" allows only async functions as exports.
  const hasDirective = program.body.some(
    (node) => "directive" in node && /^use (client|cache)/.test(node.directive ?? ""),
  );
  const root = hasDirective || code.includes(CARRIER) ? undefined : withoutDefaultExport(program, code);
  if (!root) return [];
  const text = `\nimport ${CARRIER} from "maple-loop/internal/server-uses";\nexport default ${CARRIER}(${root.name});\n`;
  return [...root.edits, { at: code.length, text }];
}
