import type { Rule } from "../../../review/context.ts";
import { NEARNESS, type TagTrail } from "../trail.ts";
import { classesOf, isScoped, isScopedByAngular } from "./selector.ts";
import type { SourceRule } from "./sheet.ts";

/** How well the properties of two rules agree. */
interface Overlap {
  /** How many families of properties both set. */
  shared: number;
  /** From 0 to 1. */
  agreement: number;
}

/** What a rule scores for its properties before their agreement is added. */
const BASE_PROPERTY_SCORE = 0.5;
const CONDITION_WEIGHTS = { sameNumbers: 1.3, neutral: 1, onlyOneHasIt: 0.3 };
/** For a class of a CSS module whose built name has nothing left of its own. */
const HASHED_CLASS = { weight: 0.5, minAgreement: 0.75, minSharedIfUnused: 3 };

const VENDOR_PREFIX = /^-\w+-/;
const LOOKS_HASHED = /[A-Z\d]/;

const withUnderscores = (name: string) => `_${name.replace(/--+/g, "_")}_`;

/** Most builds keep a module's own name in the class: `_title_1x2y3_5`, `Card_title__x2y3z`, `card-module__x2y3__title`. */
const keepsName = (built: string, own: string) => withUnderscores(built).includes(withUnderscores(own));

/** A minifier joins `padding-top` and the like into `padding`, so properties are compared by their first word. */
const familiesOf = (properties: string[]) =>
  new Set(properties.map((name) => (name.startsWith("--") ? name : name.replace(VENDOR_PREFIX, "").split("-")[0])));

/** Astro leaves these as they are, also in a scoped block. */
const WHOLE_PAGE = ["html", "body", ":root"];

const escapesScope = ({ path, selector }: SourceRule) =>
  selector.includes(":global") || (path.endsWith(".astro") && WHOLE_PAGE.includes(selector));

function overlapOf(built: Rule, source: SourceRule): Overlap {
  const seen = familiesOf(built.sets.split(" "));
  const written = familiesOf(source.properties);
  const shared = [...seen].filter((family) => written.has(family)).length;
  return { shared, agreement: shared / (built.inherited ? seen.size : new Set([...seen, ...written]).size) };
}

function scopesFit(built: Rule, source: SourceRule, { agreement }: Overlap, trail: TagTrail): boolean {
  if (!isScoped(built.selector)) return source.kind !== "scoped" || escapesScope(source);
  // Only its component says that one of Angular's sheets is scoped.
  const isAngulars = isScopedByAngular(built.selector);
  if (source.kind !== "scoped" && !isAngulars) return false;
  const isOnTrail = trail.paths.includes(source.path) || (isAngulars && trail.imports(source.path));
  // Many components have a `.title` or a `p` of their own, so one that is not on the trail must fit exactly.
  return isOnTrail || (agreement === 1 && source.selector.includes("."));
}

/** From 0 to 1: how surely the classes in the browser's selector are those in the source's. */
function classWeight(built: Rule, source: SourceRule, { shared, agreement }: Overlap, trail: TagTrail): number {
  const builtNames = classesOf(built.selector);
  const ownNames = classesOf(source.selector);
  const isSpelledAlike = ownNames.every((own, index) => builtNames[index] === own);
  if (source.kind !== "module" || ownNames.length === 0) return isSpelledAlike ? 1 : 0;
  // A build renames every class of a module, except inside `:global`.
  if (isSpelledAlike) return escapesScope(source) ? 1 : 0;
  if (ownNames.every((own, index) => keepsName(builtNames[index] ?? "", own))) return 1;

  // With nothing of the name left, only the component's own module can be meant, and the rule must say the same.
  const isHashed = builtNames.some((name) => LOOKS_HASHED.test(name));
  const isOwnModule = trail.nearness(source.path) >= NEARNESS.imported;
  if (!isHashed || !isOwnModule || agreement < HASHED_CLASS.minAgreement) return 0;
  const isUsed = ownNames.some((own) => trail.tags.some((tag) => tag.includes(`.${own}`) || tag.includes(`"${own}"]`)));
  const isExactCopy = agreement === 1 && shared >= HASHED_CLASS.minSharedIfUnused;
  return isUsed || isExactCopy ? HASHED_CLASS.weight : 0;
}

const numbersIn = (condition: string) => condition.match(/[\d.]+/g)?.join();

/** A build may turn `min-width: 600px` into `width >= 600px`, so two conditions are compared by their numbers. */
function conditionWeight(built: string | undefined, written: string | undefined): number {
  if (!built && !written) return CONDITION_WEIGHTS.neutral;
  if (!built || !written) return CONDITION_WEIGHTS.onlyOneHasIt;
  return numbersIn(built) === numbersIn(written) ? CONDITION_WEIGHTS.sameNumbers : CONDITION_WEIGHTS.neutral;
}

/** From 0 up: how surely a rule in the browser was built from a rule of the same shape in the source. */
export function sameness(built: Rule, source: SourceRule, trail: TagTrail): number {
  const overlap = overlapOf(built, source);
  if (overlap.shared === 0 && !source.hasMore) return 0;
  if (!scopesFit(built, source, overlap, trail)) return 0;
  return (
    classWeight(built, source, overlap, trail) *
    conditionWeight(built.condition, source.condition) *
    (BASE_PROPERTY_SCORE + overlap.agreement) *
    trail.nearness(source.path)
  );
}
