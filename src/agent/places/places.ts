import type { CodePlace } from "../../review/anchor.ts";
import type { Comment } from "../../review/comment.ts";
import { oneLine, sourceOf } from "../../review/describe.ts";
import { MAX_USES_SHOWN } from "../../review/limits.ts";
import type { Answer } from "../answer.ts";
import { type CodeExcerpt, endOfBlock, excerptOf, showsLine } from "./excerpt.ts";
import { guessPlaces } from "./guesses.ts";
import { type CheckoutSpot, findSpot } from "./spot.ts";
import { styledDefinition } from "./styles/styled.ts";
import type { NamedVariable } from "./styles/styles-from.ts";
import { colourSource, themeOverride } from "./styles/theme.ts";
import { sourcesOf, type TextSearch, textFrom } from "./text/text-from.ts";
import { type TagTrail, trailOf } from "./trail.ts";
import { valuesFrom } from "./values-from.ts";

/** Code, with the name of the component that is used there. */
export type NamedCode = CodeExcerpt & { name?: string | undefined };

export interface PlacesInCode {
  code?: NamedCode | undefined;
  /** The wrapper that was passed over, for a comment that means every use of it. */
  definedAt?: CodeExcerpt | undefined;
  /** The uses around `code`, nearest first. */
  usedAt?: NamedCode[] | undefined;
  textFrom?: CodeExcerpt[] | undefined;
  stylesFrom?: CodeExcerpt[] | undefined;
  valuesFrom?: CodeExcerpt[] | undefined;
  variables?: NamedVariable[] | undefined;
  guesses?: CodeExcerpt[] | undefined;
}

const MAX_NAME_CHARS = 80;
const MAX_STYLE_PLACES = 3;

/** How many lines are shown before a tag, and how many of its own. */
const WINDOWS = {
  code: { before: 2, most: 9 },
  definition: { before: 0, most: 5 },
  rule: { before: 0, most: 8 },
  use: { before: 0, most: 1 },
};

function codeAt({ path, line, column, lines }: CheckoutSpot, kind: keyof typeof WINDOWS, name?: string): NamedCode {
  const { before, most } = WINDOWS[kind];
  const last = Math.min(Math.max(endOfBlock(lines, line), line + before), line + most - 1);
  const excerpt = excerptOf(lines, line, { first: line - before, last, column, isVerbatim: kind === "code" });
  if (!name || !lines[line - 1]?.includes(name)) return { path, line, excerpt };
  return { path, line, name: oneLine(name, MAX_NAME_CHARS), excerpt };
}

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

async function stylesOf(root: string, { context }: Comment, trail: TagTrail) {
  if (!context?.rules?.length && !context?.variables?.length) return { rules: [], variables: [] };
  // The parsers are large, and only this needs them.
  return (await import("./styles/styles-from.ts")).stylesFrom(root, context, trail);
}

async function valuesOf(own: CheckoutSpot, { anchor, context }: Comment, search: TextSearch) {
  const beside = await sourcesOf(context?.beside, { ...search, isExact: true });
  return valuesFrom(search.root, own, beside, anchor?.quote?.exact);
}

/** The lines of a checkout that a fix to a comment's element may need. */
export async function placesIn(root: string, comment: Comment): Promise<Answer<PlacesInCode>> {
  const { anchor = {} } = comment;
  const commit = anchor.commit ?? comment.commit;
  const find = (place: Partial<CodePlace> | undefined) => findSpot(root, { ...place, commit });
  const uses = anchor.usedAt?.slice(0, MAX_USES_SHOWN) ?? [];
  const [foundOwn, foundWrapper, foundUses] = await Promise.all([
    find(anchor.place ?? anchor),
    find(anchor.definedAt),
    Promise.all(uses.map(find)),
  ]);
  const own = foundOwn.spot;
  const wrapper = foundWrapper.spot;
  const around = foundUses.map(({ spot }) => spot);
  const pressed = await find({ source: sourceOf(comment.context?.steps?.at(-1)?.anchor) });
  const trail = trailOf(
    [own, ...around, wrapper].filter((spot) => spot !== undefined),
    pressed.spot,
    comment.context,
  );

  const code = own && codeAt(own, "code", anchor.place?.name);
  const { context = {} } = comment;
  const search = { root, trail, locale: context.locale, code };
  const innermost = wrapper ?? own;
  const [words, values, colour, override, styles, styled, guesses] = await Promise.all([
    textFrom(comment, search),
    own ? valuesOf(own, comment, search) : [],
    colourSource(root, context, trail),
    themeOverride(root, context, trail),
    stylesOf(root, comment, trail),
    innermost && styledDefinition(root, innermost, (wrapper ? anchor.definedAt : anchor.place)?.name),
    code ? [] : guessPlaces(root, anchor, trail.page),
  ]);

  const inScripts = [styled, override].flatMap((spot) => (spot ? codeAt(spot, "rule") : []));
  const isGiven = ({ path, line }: CodeExcerpt) =>
    [code, ...values, ...inScripts].some((given) => given?.path === path && showsLine(given, line));

  // The uses' hints are left out, because an edit to one of them says nothing about the fix.
  const hint = foundOwn.hint ?? foundWrapper.hint;
  const hints = hint ? [hint] : [];
  if (guesses.length > 0) {
    hints.push("The guesses are places where the element's text or marks appear. Check before editing.");
  }
  return {
    json: {
      code,
      definedAt: wrapper ? codeAt(wrapper, "definition") : styled && codeAt(styled, "use"),
      usedAt: unlessEmpty(around.flatMap((spot, index) => (spot ? codeAt(spot, "use", uses[index]?.name) : []))),
      textFrom: unlessEmpty(words),
      stylesFrom: unlessEmpty([...styles.rules, ...inScripts].slice(0, MAX_STYLE_PLACES)),
      valuesFrom: unlessEmpty([...values, ...(colour && !isGiven(colour) ? [colour] : [])]),
      variables: unlessEmpty(styles.variables),
      guesses: unlessEmpty(guesses),
    },
    hints,
  };
}
