import { matchingRules } from "../../capture/rules/matching.ts";
import { hexOf, painted } from "../../suggestion/colour.ts";
import { declaredTokens } from "../../suggestion/tokens/declared.ts";
import { resolverFor } from "../../suggestion/tokens/resolve.ts";
import { alphaOf } from "./alpha.ts";
import { type Drawn, isShown, showsText } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import { distanceBetween } from "./paint.ts";

/** By the value that was judged, what is wrong with it, or `null`. Finding its rule is slow, so that is done once. */
export type DesignVerdicts = Record<string, string | null>;

interface PageToken {
  name: string;
  value: string;
}

/** One stray custom property is no design system. */
const MIN_TOKENS = 2;
/** Converting between colour spaces rounds by this much. */
const ROUNDING = 2;
/** A token further off than this is another colour, and no likely meaning. */
const NEAR = 40;
const PLAIN_COLOURS = ["#000000", "#ffffff"];
const WRITTEN_OUT = {
  colour: /^(?!.*(var\(|currentcolor|inherit|initial|unset|revert|transparent))./i,
  size: /^[\d.]+(px|rem|pt)$/,
};

/** A colour without its opacity, since a token that is faded is still that token. */
const solid = (colour: string) => painted("#fff", `rgb(from ${colour} r g b / 1)`);

function tokensAt(element: Element): Record<"colour" | "size", PageToken[]> {
  const host = document.documentElement.appendChild(document.createElement("maple-probe"));
  const resolve = resolverFor(element, host.attachShadow({ mode: "open" }));
  const declared = declaredTokens(element).flat();
  const ofKind = (wanted: "colour" | "size") =>
    declared.flatMap(([kind, name, raw]) => {
      const value = kind === wanted && resolve(kind, raw);
      return value ? [{ name, value }] : [];
    });
  const tokens = { colour: ofKind("colour"), size: ofKind("size") };
  host.remove();
  return tokens;
}

/** Whether the element's own rule spells the value out. One that is inherited, derived or the browser's does not. */
function isWrittenOut({ element }: Drawn, property: string, kind: "colour" | "size"): boolean {
  const own = matchingRules(element).filter(({ distance, isForPart }) => distance === 0 && !isForPart);
  const styles = [(element as HTMLElement).style, ...own.map(({ style }) => style)];
  // A shorthand with a variable in it lists its parts with no values.
  const winner = styles.find((style) => style && [...style].includes(property));
  const value = winner?.getPropertyValue(property).replace(/var\(--tw-[\w-]*opacity[^)]*\)/, "1") ?? "";
  return WRITTEN_OUT[kind].test(value);
}

function usesOf(drawn: Drawn): { property: string; kind: "colour" | "size" }[] {
  const { style, parent } = drawn;
  const sets = (property: string) => style.getPropertyValue(property) !== parent?.style.getPropertyValue(property);
  const hasWords = () => showsText(drawn) || !!drawn.element.textContent.trim();
  return [
    ...(sets("color") && hasWords() ? [{ property: "color", kind: "colour" as const }] : []),
    ...(sets("font-size") && hasWords() ? [{ property: "font-size", kind: "size" as const }] : []),
    ...(alphaOf(style.backgroundColor) > 0 ? [{ property: "background-color", kind: "colour" as const }] : []),
  ];
}

/** Colours and type sizes that are none of the page's tokens. It adds to `verdicts`. */
export function findOffTokens(all: Drawn[], verdicts: DesignVerdicts): { faults: PageFault[]; hasTokens: boolean } {
  let pageTokens: ReturnType<typeof tokensAt> | undefined;
  // A theme may be set on the app's root, or be known only to the components inside it.
  const inApp = all.find(({ element, lines }) => lines.length > 0 && element.closest("main")) ?? all.find(showsText);
  const ofPage = () => {
    pageTokens ??= tokensAt(inApp?.element ?? document.documentElement);
    return pageTokens;
  };

  function judge(drawn: Drawn, property: string, kind: "colour" | "size"): string | null {
    const value = drawn.style.getPropertyValue(property);
    const gapTo = (token: PageToken) =>
      kind === "colour"
        ? distanceBetween(solid(token.value), solid(value))
        : Math.abs(Number.parseFloat(token.value) - Number.parseFloat(value)) * 10;
    const nearestOf = (tokens: PageToken[]) =>
      tokens.map((token) => ({ ...token, gap: gapTo(token) })).sort((a, b) => a.gap - b.gap)[0];
    const spelling = kind === "colour" ? hexOf(`rgb(${solid(value).join(" ")})`) : value;
    const nearest = nearestOf(ofPage()[kind]);
    if (!nearest || ofPage()[kind].length < MIN_TOKENS || nearest.gap <= ROUNDING || PLAIN_COLOURS.includes(spelling))
      return null;
    if (!isWrittenOut(drawn, property, kind)) return null;
    const hint = nearest.gap <= NEAR ? ` The nearest is ${nearest.name}.` : "";
    return `The ${property} ${spelling} is none of the page's tokens.${hint}`;
  }

  const faults = all.flatMap((at) =>
    usesOf(at).flatMap(({ property, kind }): PageFault[] => {
      if (!isShown(at)) return [];
      const value = `${property} ${at.style.getPropertyValue(property)}`;
      if (verdicts[value] === undefined) verdicts[value] = judge(at, property, kind);
      const message = verdicts[value];
      return message
        ? [{ rule: kind === "colour" ? "off-token-colour" : "off-token-size", message, at, value, ownValue: property }]
        : [];
    }),
  );
  if (verdicts.tokens === undefined) {
    verdicts.tokens = Object.values(ofPage()).some(({ length }) => length >= MIN_TOKENS) ? "some" : null;
  }
  return { faults, hasTokens: !!verdicts.tokens };
}
