import type { Rule } from "../../../review/context.ts";
import type { TagTrail } from "../trail.ts";
import type { SourceRule } from "./sheet.ts";

/** What Vue, Svelte and Astro add to the selectors of a component's own styles. */
const SCOPE = /\[data-(v|astro-cid)-[\w-]+\]|:where\(\.(svelte|s)-[\w-]+\)|\.svelte-\w+|\.s-[\w-]{12}\b/g;
const CLASS = /\.((?:\\.|[\w\u0080-\uffff-])+)/g;

/** A selector without what differs between the source, a minifier's output and the browser's spelling. */
export function plainSelector(selector: string): string {
  return selector
    .replace(SCOPE, "")
    .replace(/(?::deep|::v-deep)\(((?:[^()]|\([^()]*\))*)\)|::v-deep|>>>|\/deep\//g, " $1")
    .replace(/:(?:global|local|slotted)(?:\(((?:[^()]|\([^()]*\))*)\))?/g, "$1")
    .replace(/\(even\)/g, "(2n)")
    .replace(/\(odd\)/g, "(2n+1)")
    .replace(/["']|:(?=:)|\*(?=[.:[])/g, "")
    .replace(/\s+/g, " ")
    .replace(/ ?([>+~,]) ?/g, "$1")
    .trim();
}

/** What stays of a selector when its classes are renamed. Only rules of the same shape need comparing. */
export const shapeOf = (selector: string) => plainSelector(selector).replace(CLASS, ".");

export const classesOf = (selector: string) =>
  [...plainSelector(selector).matchAll(CLASS)].map(([, name = ""]) => name);

/** Most builds keep a module's own name in the class: `_title_1x2y3_5`, `Card_title__x2y3z`, `card-module__x2y3__title`. */
const keepsName = (built: string, own: string) =>
  `_${built.replace(/--+/g, "_")}_`.includes(`_${own.replace(/--+/g, "_")}_`);

/** A minifier joins `padding-top` and its kin into `padding`. */
const familiesOf = (properties: string[]) =>
  new Set(properties.map((name) => (name.startsWith("--") ? name : name.replace(/^-\w+-/, "").split("-")[0])));

const numbersIn = (condition: string) => condition.match(/[\d.]+/g)?.join();

/** From 0 up: how surely a rule in the browser was built from a rule of the same shape in the source. */
export function sameness(built: Rule, source: SourceRule, trail: TagTrail): number {
  const [seen, written] = [familiesOf(built.sets.split(" ")), familiesOf(source.properties)];
  const shared = [...seen].filter((family) => written.has(family)).length;
  if (shared === 0 && !source.hasMore) return 0;
  const agreement = shared / (built.inherited ? seen.size : new Set([...seen, ...written]).size);

  const isScoped = built.selector.search(SCOPE) >= 0;
  const escapesScope = source.selector.includes(":global");
  if (isScoped ? source.kind !== "scoped" : source.kind === "scoped" && !escapesScope) return 0;
  // Many components have a `.title` or a `p` of their own, so one that is not on the trail must fit exactly.
  if (isScoped && !trail.paths.includes(source.path) && (agreement < 1 || !source.selector.includes("."))) return 0;

  const [builtNames, ownNames] = [classesOf(built.selector), classesOf(source.selector)];
  const all = (test: (built: string, own: string) => boolean) =>
    ownNames.every((own, index) => test(builtNames[index] ?? "", own));
  const isSpelledAlike = all((a, b) => a === b);
  let name = Number(isSpelledAlike);
  if (source.kind === "module" && ownNames.length > 0) {
    // With nothing of the name left, only the component's own module can be meant, and the rule must say the same.
    const isOwnModule = trail.nearness(source.path) > 0.8 && agreement >= 0.75;
    const isUsed = ownNames.some((own) =>
      trail.tags.some((tag) => tag.includes(`.${own}`) || tag.includes(`"${own}"]`)),
    );
    const isHashed = builtNames.some((each) => /[A-Z\d]/.test(each));
    if (isSpelledAlike) name = Number(escapesScope);
    else name = all(keepsName) ? 1 : isHashed && isOwnModule && (isUsed || (agreement === 1 && shared > 2)) ? 0.5 : 0;
  }
  if (name === 0) return 0;

  const sameWidth = built.condition && numbersIn(built.condition) === numbersIn(source.condition ?? "");
  const condition = Boolean(built.condition) !== Boolean(source.condition) ? 0.3 : sameWidth ? 1.3 : 1;
  return name * condition * (0.5 + agreement) * trail.nearness(source.path);
}
