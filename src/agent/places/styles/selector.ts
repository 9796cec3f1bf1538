const VUE_OR_ASTRO_SCOPE = /\[data-(v|astro-cid)-[\w-]+\]/.source;
const SVELTE_WHERE_SCOPE = /:where\(\.(svelte|s)-[\w-]+\)/.source;
const SVELTE_CLASS_SCOPE = /\.svelte-\w+|\.s-[\w-]{12}\b/.source;
const ASTRO_WHERE_OR_CLASS_SCOPE = /:where\(\.astro-\w{8}\)|\.astro-[a-z2-7]{8}(?![\w-])/.source;
const ANGULAR_SCOPE = /\[_ng(content|host)-[\w-]+\]/;
/** What a framework adds to the selectors of a component's own styles. */
const SCOPE = new RegExp(
  [VUE_OR_ASTRO_SCOPE, ASTRO_WHERE_OR_CLASS_SCOPE, SVELTE_WHERE_SCOPE, SVELTE_CLASS_SCOPE, ANGULAR_SCOPE.source].join(
    "|",
  ),
  "g",
);

/** Parentheses, which may hold one more pair. It captures what is inside. */
const ARGUMENT = /\(((?:[^()]|\([^()]*\))*)\)/.source;
/** Each of Vue's and Angular's ways to reach into a child component. All of them become a descendant combinator. */
const DEEP = new RegExp(`(?::deep|::v-deep)${ARGUMENT}|::v-deep|::ng-deep|>>>|/deep/`, "g");
const SCOPE_SWITCH = new RegExp(`:(?:global|local|slotted|host(?!-))(?:${ARGUMENT})?`, "g");

const QUOTE = /["']/.source;
const FIRST_OF_TWO_COLONS = /:(?=:)/.source;
const IMPLIED_STAR = /\*(?=[.:[])/.source;
const OPTIONAL_CHARACTER = new RegExp([QUOTE, FIRST_OF_TWO_COLONS, IMPLIED_STAR].join("|"), "g");
const SPACED_COMBINATOR = / ?([>+~,]) ?/g;

const CLASS = /\.((?:\\.|[\w\u0080-\uffff-])+)/g;

export const isScopedByAngular = (selector: string) => ANGULAR_SCOPE.test(selector);
export const isScoped = (selector: string) => selector.search(SCOPE) >= 0;

/** A selector without what differs between the source, a minifier's output and the browser's spelling. */
export function plainSelector(selector: string): string {
  return selector
    .replace(SCOPE, "")
    .replace(DEEP, " $1")
    .replace(SCOPE_SWITCH, "$1")
    .replaceAll("(even)", "(2n)")
    .replaceAll("(odd)", "(2n+1)")
    .replace(OPTIONAL_CHARACTER, "")
    .replace(/\s+/g, " ")
    .replace(SPACED_COMBINATOR, "$1")
    .trim();
}

/** What stays of a selector when its classes are renamed. Only rules of the same shape need comparing. */
export const shapeOf = (selector: string) => plainSelector(selector).replace(CLASS, ".");

export const classesOf = (selector: string) =>
  [...plainSelector(selector).matchAll(CLASS)].map(([, name = ""]) => name);
