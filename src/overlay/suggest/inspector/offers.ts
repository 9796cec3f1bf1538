import { isAllowedValue, isTokenName } from "../../../review/suggestion/allowed.ts";
import { isOpaque } from "../../../suggestion/colour.ts";
import { declaredTokens, type ValueKind } from "../../../suggestion/tokens/declared.ts";
import { resolverFor } from "../../../suggestion/tokens/resolve.ts";
import { allElements } from "../../pick/elements.ts";
import { shell } from "../../state/shell.ts";
import { computedValue } from "./set-styles.ts";

/** A value to choose with one press. It has a `token` if the page has a name for it. */
export interface OfferedValue {
  value: string;
  token?: string;
}

const px = (...lengths: number[]) => lengths.map((length) => `${length}px`);

/** For a page that has no tokens of a kind. */
const USUAL: Record<Exclude<ValueKind, "colour">, string[]> = {
  size: px(12, 14, 16, 18, 20, 24, 32),
  weight: ["400", "500", "600", "700"],
  leading: ["1", "1.25", "1.5", "1.75"],
  space: px(0, 4, 8, 12, 16, 24, 32),
  width: ["auto", "fit-content", "100%"],
  radius: px(0, 4, 8, 12, 16, 9999),
};
const MAX_ELEMENTS_READ = 600;
const MAX_COLOURS_IN_USE = 16;

function coloursInUse(): string[] {
  const colours = allElements(document.body)
    .slice(0, MAX_ELEMENTS_READ)
    .flatMap((element) => [computedValue(element, "color"), computedValue(element, "background-color")]);
  return [...new Set(colours)].filter(isOpaque).slice(0, MAX_COLOURS_IN_USE);
}

const isShade = ({ token = "" }: OfferedValue) => Number(/\d$/.test(token));
const byName = (a: OfferedValue, b: OfferedValue) =>
  isShade(a) - isShade(b) || `${a.token}`.localeCompare(`${b.token}`, "en", { numeric: true });
const bySize = (a: OfferedValue, b: OfferedValue) => Number.parseFloat(a.value) - Number.parseFloat(b.value);

/** Gives a function that lists what to offer for an element: the page's tokens, or usual values where it has none. */
export function offersFor(element: Element): (kind: ValueKind) => OfferedValue[] {
  const sources = declaredTokens(element);
  const resolve = resolverFor(element, shell.root);
  const known = new Map<ValueKind, OfferedValue[]>();

  function tokensOf(kind: ValueKind): OfferedValue[] {
    const offers = new Map<string, OfferedValue>();
    for (const source of sources) {
      const earlier = new Set([...offers.values()].map(({ value }) => value));
      for (const [, token, raw] of source.filter(([its]) => its === kind)) {
        const value = !offers.has(token) && isTokenName(token) && resolve(kind, raw);
        if (value && isAllowedValue("", value) && !earlier.has(value)) offers.set(token, { token, value });
      }
    }
    const tokens = [...offers.values()];
    // A theme in a script has the order that its makers chose.
    if (kind !== "colour") return tokens.sort(bySize);
    return sources[0]?.length ? tokens : tokens.sort(byName);
  }

  function list(kind: ValueKind): OfferedValue[] {
    const tokens = tokensOf(kind);
    if (kind === "width") return [...USUAL.width.map((value) => ({ value })), ...tokens];
    // One or two tokens are too few to choose from.
    if (tokens.length > 2) return tokens;
    const usual = (kind === "colour" ? coloursInUse() : USUAL[kind]).filter((value) =>
      tokens.every((each) => each.value !== value),
    );
    return [...tokens, ...usual.map((value) => ({ value }))];
  }

  return (kind) => {
    if (!known.has(kind)) known.set(kind, list(kind));
    return known.get(kind) as OfferedValue[];
  };
}
