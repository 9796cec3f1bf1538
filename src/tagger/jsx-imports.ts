import type { Program } from "oxc-parser";

/**
 * Libraries' components that are known to hand `data-*` props to their element. Others are never given a prop:
 * a fragment would warn, and a three.js or headless component can throw.
 */
const FORWARDING: [module: RegExp, imported: RegExp][] = [
  [/^next\/(link|image|form)$/, /^default$/],
  [/^(react-router(-dom)?|@remix-run\/react|@tanstack\/react-router)$/, /^(Link|NavLink|Form)$/],
];

/** A compiler reads what is inside these, and Lingui's would give a message with a call in it another id. */
const MACRO_MODULE = /[./]macro$|^fb(t|tee)$/;

export type SpecialImport = "forwarding" | "macro" | "fragment";

function kindOf(module: string, imported: string): SpecialImport | undefined {
  if (imported === "Fragment") return "fragment";
  if (MACRO_MODULE.test(module)) return "macro";
  return FORWARDING.some(([from, name]) => from.test(module) && name.test(imported)) ? "forwarding" : undefined;
}

/** The imported components that need special care, by what the file calls them. */
export function specialImports(program: Program): Map<string, SpecialImport> {
  const kinds = new Map<string, SpecialImport>();
  for (const statement of program.body) {
    if (statement.type !== "ImportDeclaration") continue;
    for (const specifier of statement.specifiers) {
      const named = specifier.type === "ImportSpecifier" && "name" in specifier.imported && specifier.imported.name;
      const kind = kindOf(
        statement.source.value,
        specifier.type === "ImportDefaultSpecifier" ? "default" : named || "",
      );
      if (kind) kinds.set(specifier.local.name, kind);
    }
  }
  return kinds;
}
