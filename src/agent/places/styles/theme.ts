import { type SearchHit, searchLines } from "../../../git/search.ts";
import type { CommentContext } from "../../../review/context.ts";
import { type CodeExcerpt, codeOfHit } from "../excerpt.ts";
import { type CheckoutSpot, spotAt } from "../spot.ts";
import { isNeverShown } from "../text/literals.ts";
import { NEARNESS, type TagTrail } from "../trail.ts";

const SCRIPTS = ["js", "jsx", "ts", "tsx", "vue", "svelte"];
const THEME_FILE = /theme|palette|colou?r|token|variable/i;
/** Added to the nearness of a file with such a name. */
const THEME_FILE_BONUS = 0.4;

/** Most of MUI's components are made of `ButtonBase` or `Box`, so those two do not tell which one this is. */
const MUI_CLASS = /\bMui(?!ButtonBase|Box)[A-Za-z]+/;
const ANT_CLASS = /\bant-([a-z]+)/;

const RGB = /rgba?\((\d+), (\d+), (\d+)/;
/** A colour whose channels are closer together than this is a grey. */
const MIN_CHANNEL_SPREAD = 36;
const QUOTED_HEX = /['"]#/;
const SASS_OR_LESS_VARIABLE = /^\s*[$@]/;

/** The likeliest hit, if it is tied to the element or is the only one. */
function nearest(hits: SearchHit[], trail: TagTrail): SearchHit | undefined {
  const [best, ...others] = hits
    .filter(({ path, text }) => trail.nearness(path) > 0 && !isNeverShown(text))
    .map((hit) => ({ hit, rank: trail.nearness(hit.path) + (THEME_FILE.test(hit.path) ? THEME_FILE_BONUS : 0) }))
    .sort((a, b) => b.rank - a.rank);
  return best && (best.rank >= NEARNESS.behindPress || others.length === 0) ? best.hit : undefined;
}

/** The name under which a theme lists the library's component, going by the classes in an element's markup. */
function themeKeyOf(element: string): string | undefined {
  const mui = MUI_CLASS.exec(element)?.[0];
  if (mui) return mui;
  const ant = ANT_CLASS.exec(element)?.[1]?.replace("btn", "button");
  return ant?.replace(/^./, (first) => first.toUpperCase());
}

/** Where a theme overrides the library's component that the element is part of: `MuiTableCell: {`, or Ant's `Menu: {`. */
export async function themeOverride(
  root: string,
  { element = "" }: CommentContext,
  trail: TagTrail,
): Promise<CheckoutSpot | undefined> {
  const name = themeKeyOf(element);
  if (!name) return undefined;
  const opens = new RegExp(`^\\s*((export )?const ${name}\\b.*=|${name}:) \\{`);
  const hits = await searchLines(root, [name], { extensions: SCRIPTS, wholeWords: true });
  const hit = nearest(
    hits.filter(({ text }) => opens.test(text)),
    trail,
  );
  return hit && spotAt(root, hit);
}

/** A colour as hex, unless it is a grey. Greys are all over a project, so a line with the same one proves nothing. */
function hexOf(colour: string | undefined): string | undefined {
  const channels = RGB.exec(colour ?? "")
    ?.slice(1)
    .map(Number);
  if (!channels || Math.max(...channels) - Math.min(...channels) < MIN_CHANNEL_SPREAD) return undefined;
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** The line of a script or of Sass that spells out the element's colour, as a theme or a chart's settings do. */
export async function colourSource(
  root: string,
  { styles = {}, background }: CommentContext,
  trail: TagTrail,
): Promise<CodeExcerpt | undefined> {
  const shown = [
    styles.fill,
    styles.stroke,
    styles["background-color"],
    styles["background-image"],
    background,
    styles.color,
  ];
  const hex = shown.map(hexOf).find(Boolean);
  if (!hex) return undefined;
  const hits = await searchLines(root, [hex], { extensions: [...SCRIPTS, "scss", "sass", "less"], anyCase: true });
  const hit = nearest(
    hits.filter(({ text }) => QUOTED_HEX.test(text) || SASS_OR_LESS_VARIABLE.test(text)),
    trail,
  );
  return hit && codeOfHit(hit);
}
