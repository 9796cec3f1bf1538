import type { AngularTag } from "./angular.ts";
import type { AngularCompiler } from "./angular-compiler.ts";
import type { AngularComponent } from "./angular-components.ts";

/** The name of an input or an output, without what binds it: `[(value)]` is `value`. */
const unbound = (name: string) => name.replace(/^[[(]+|[\])]+$/g, "");

/**
 * Tells which component a tag is the host of: one of the project's by its class, or a library's by the tag's own name.
 * A selector may also name an attribute or a class, as in `<button appButton>`.
 */
export function hostMatcher({ CssSelector, SelectorMatcher }: AngularCompiler, components: AngularComponent[]) {
  const matcher = new SelectorMatcher();
  for (const { name, selector } of components) {
    try {
      if (selector) matcher.addSelectables(CssSelector.parse(selector), name);
    } catch {
      // The build reports a selector that does not parse.
    }
  }

  return ({ outline, attributes }: AngularTag): string | undefined => {
    const element = new CssSelector();
    element.setElement(outline.name);
    for (const { name, value } of attributes) {
      element.addAttribute(unbound(name), name === unbound(name) ? value : "");
      if (name === "class") for (const each of value.trim().split(/\s+/)) element.addClassName(each);
    }
    const names = new Set<string>();
    matcher.match(element, (_, name) => names.add(name));
    // Two components may share a selector, and only their imports would tell which is meant.
    if (names.size === 1) return [...names][0];
    return outline.isComponent ? outline.name : undefined;
  };
}
