import type { ImportDeclarationSpecifier, Program } from "oxc-parser";

/**
 * Libraries' components that are known to hand `data-*` props to their element. Others are never given a prop:
 * a fragment would warn, and a three.js or headless component can throw.
 */
const FORWARDING = [
  { modules: ["next/link", "next/image", "next/form"], exports: ["default"] },
  {
    modules: ["react-router", "react-router-dom", "@remix-run/react", "@tanstack/react-router"],
    exports: ["Link", "NavLink", "Form"],
  },
];

/** A compiler reads the JSX inside a macro. Lingui's, for one, would give a message another id if a call were added. */
function isMacroModule(module: string): boolean {
  return module.endsWith(".macro") || module.endsWith("/macro") || module === "fbt" || module === "fbtee";
}

export type SpecialImport = "forwarding" | "macro" | "fragment";

function kindOf(module: string, imported: string): SpecialImport | undefined {
  if (imported === "Fragment") return "fragment";
  if (isMacroModule(module)) return "macro";
  const forwards = FORWARDING.some(({ modules, exports }) => modules.includes(module) && exports.includes(imported));
  return forwards ? "forwarding" : undefined;
}

/** The name under which its module exports what is imported. It is empty for a namespace. */
function exportedName(specifier: ImportDeclarationSpecifier): string {
  if (specifier.type === "ImportDefaultSpecifier") return "default";
  return specifier.type === "ImportSpecifier" && "name" in specifier.imported ? specifier.imported.name : "";
}

/** The imported components that need special care, by what the file calls them. */
export function specialImports(program: Program): Map<string, SpecialImport> {
  const kinds = new Map<string, SpecialImport>();
  for (const statement of program.body) {
    if (statement.type !== "ImportDeclaration") continue;
    for (const specifier of statement.specifiers) {
      const kind = kindOf(statement.source.value, exportedName(specifier));
      if (kind) kinds.set(specifier.local.name, kind);
    }
  }
  return kinds;
}
