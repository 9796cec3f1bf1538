import { type SearchHit, searchLines } from "../../../git/search.ts";
import type { CommentContext } from "../../../review/context.ts";
import { type CodeExcerpt, codeOfHit } from "../excerpt.ts";
import { findSpot, type CheckoutSpot } from "../spot.ts";
import { isNeverShown } from "../text/literals.ts";
import type { TagTrail } from "../trail.ts";

const SCRIPTS = ["js", "jsx", "ts", "tsx", "vue", "svelte"];
const THEME_FILE = /theme|palette|colou?r|token|variable/i;

const nearest = (hits: SearchHit[], trail: TagTrail) =>
  hits
    .filter(({ path, text }) => trail.nearness(path) > 0 && !isNeverShown(text))
    .map((hit) => ({ hit, rank: trail.nearness(hit.path) + (THEME_FILE.test(hit.path) ? 0.4 : 0) }))
    .sort((a, b) => b.rank - a.rank)
    .filter(({ rank }, _, all) => rank >= 0.8 || all.length === 1)[0]?.hit;

/** Where a theme overrides the library's component that the element is part of: `MuiTableCell: {`, or Ant's `Menu: {`. */
export async function themeOverride(
  root: string,
  { element = "" }: CommentContext,
  trail: TagTrail,
): Promise<CheckoutSpot | undefined> {
  const ant = /\bant-([a-z]+)/.exec(element)?.[1]?.replace("btn", "button");
  const name =
    /\bMui(?!ButtonBase|Box)[A-Za-z]+/.exec(element)?.[0] ?? ant?.replace(/^./, (first) => first.toUpperCase());
  if (!name) return undefined;
  const opens = new RegExp(`^\\s*((export )?const ${name}\\b.*=|${name}:) \\{`);
  const hits = await searchLines(root, [name], { extensions: SCRIPTS, wholeWords: true });
  const hit = nearest(
    hits.filter(({ text }) => opens.test(text)),
    trail,
  );
  return hit && (await findSpot(root, { source: `${hit.path}:${hit.line}` })).spot;
}

/** Greys are all over a project, and a line that has the same one proves nothing. */
function hexOf(colour: string | undefined): string | undefined {
  const channels = /rgba?\((\d+), (\d+), (\d+)/
    .exec(colour ?? "")
    ?.slice(1)
    .map(Number);
  if (!channels || Math.max(...channels) - Math.min(...channels) < 36) return undefined;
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
  const hits = hex
    ? await searchLines(root, [hex], { extensions: [...SCRIPTS, "scss", "sass", "less"], anyCase: true })
    : [];
  const hit = nearest(
    hits.filter(({ text }) => /['"]#|^\s*[$@]/.test(text)),
    trail,
  );
  return hit && codeOfHit(hit);
}
