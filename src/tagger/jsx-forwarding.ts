import type { Program } from "oxc-parser";

/**
 * Libraries' components that are known to hand `data-*` props to their element. Others are never given a prop:
 * a fragment would warn, and a three.js or headless component can throw.
 */
const FORWARDING: [module: RegExp, imported: RegExp][] = [
  [/^next\/(link|image|form)$/, /^default$/],
  [/^(react-router(-dom)?|@remix-run\/react|@tanstack\/react-router)$/, /^(Link|NavLink|Form)$/],
];

/** What the file calls those of them that it imports. */
export function forwardingComponents(program: Program): Set<string> {
  const names = new Set<string>();
  for (const statement of program.body) {
    if (statement.type !== "ImportDeclaration") continue;
    const forwards = FORWARDING.find(([module]) => module.test(statement.source.value))?.[1];
    if (!forwards) continue;
    for (const specifier of statement.specifiers) {
      const named = specifier.type === "ImportSpecifier" && "name" in specifier.imported && specifier.imported.name;
      if (forwards.test(specifier.type === "ImportDefaultSpecifier" ? "default" : named || "")) {
        names.add(specifier.local.name);
      }
    }
  }
  return names;
}
