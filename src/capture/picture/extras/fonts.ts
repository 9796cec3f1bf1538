import { splitOutside } from "../../../review/selector-list.ts";
import type { Spot } from "../gaps.ts";
import { pseudosOf } from "../layout.ts";
import { type CaptureFiles, dataUrl } from "./files.ts";
import { descriptorsOf, drawsAlike, drawsAny, inRangeOf, unquoted } from "./font-match.ts";
import type { PageRules, PageSheets } from "./sheets.ts";

const OBSOLETE_FORMAT = /\.eot|embedded-opentype|format\("?svg/;
const SOURCE_URL = /^url\("?(.*?)"?\)/;
const FONT_FILE = /\.(woff2?|ttf|otf)([?#]|$)/i;
const MAX_TRIED_FILES = 24;
const MAX_SAMPLE_CHARS = 200;
/** The names in `@font-face` of what a `FontFace` says about itself. */
const DESCRIPTORS = {
  weight: "font-weight",
  style: "font-style",
  stretch: "font-stretch",
  unicodeRange: "unicode-range",
  featureSettings: "font-feature-settings",
  variationSettings: "font-variation-settings",
  sizeAdjust: "size-adjust",
  ascentOverride: "ascent-override",
  descentOverride: "descent-override",
  lineGapOverride: "line-gap-override",
};

const isSameFamily = (a: string, b: string) => unquoted(a).toLowerCase() === unquoted(b).toLowerCase();

/** A face that is made of the rule spells its descriptors as the page's does, defaults included. */
function declares(style: CSSStyleDeclaration, face: FontFace): boolean {
  if (!isSameFamily(style.getPropertyValue("font-family"), face.family)) return false;
  const said = Object.entries(DESCRIPTORS).map(([key, name]) => [key, style.getPropertyValue(name) || undefined]);
  const declared = new FontFace("declared", "local(declared)", Object.fromEntries(said));
  const spelled = (each: FontFace) => JSON.stringify(descriptorsOf(each)).toLowerCase().replaceAll("auto", "normal");
  return spelled(declared) === spelled(face);
}

const ruleOf = (face: FontFace, { rules }: PageRules) =>
  rules.findLast(({ selectors, style }) => !selectors && declares(style, face));

/** All that an element may write in its font. Controls and counters add letters and digits of their own. */
function wordsOf(element: Element): string {
  const { value = "", placeholder = "" } = element as HTMLInputElement;
  const slotted = (element as HTMLSlotElement).assignedNodes?.() ?? [];
  const texts = [element, element.shadowRoot, ...slotted].map((node) => node?.textContent ?? "");
  return [...pseudosOf(element).map(({ style }) => style.content), ...texts, value, placeholder, "Aa0"].join(" ");
}

/** Finds the files of the fonts that the page has loaded. */
export function createFonts(files: CaptureFiles, sheets: PageSheets) {
  const declaredFiles = new Set<string>();

  async function byRule(face: FontFace, rules: PageRules): Promise<string | undefined> {
    const rule = ruleOf(face, rules);
    if (!rule) return undefined;
    const list = rule.style.getPropertyValue("src");
    // The browser took the first file in a format that it knows, and the later ones may not even exist.
    const sources = splitOutside(list, ",").filter((source) => !OBSOLETE_FORMAT.test(source.slice(-200)));
    const at = sources.findIndex((source) => SOURCE_URL.test(source));
    const address = SOURCE_URL.exec(sources[at] ?? "")?.[1];
    if (address && !address.startsWith("data:")) {
      const url = new URL(address, rule.base).href;
      declaredFiles.add(url);
      const file = await files.fixed(url);
      if (!file) return undefined;
      sources.splice(at, sources.length, `url("${await dataUrl(file)}")`);
    }
    return `@font-face{${rule.style.cssText};src:${sources.join()}}`;
  }

  /** A face that a script made does not tell its file. That is one of those that the page has loaded. */
  async function byLook(page: Document, face: FontFace, sample: string): Promise<string | undefined> {
    const loaded = page.defaultView?.performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    const urls = loaded
      .filter(
        ({ name, responseStatus = 0 }) => FONT_FILE.test(name) && responseStatus < 400 && !declaredFiles.has(name),
      )
      .map(({ name }) => name);
    const tried = await Promise.all([...new Set(urls)].slice(-MAX_TRIED_FILES).map(files.fixed));
    for (const file of tried) {
      if (!file || !(await drawsAlike(page, face, file, sample))) continue;
      const said = Object.entries(DESCRIPTORS).map(([key, name]) => `${name}:${face[key as keyof FontFace] ?? ""};`);
      return `@font-face{font-family:"${unquoted(face.family)}";${said.join("")}src:url("${await dataUrl(file)}")}`;
    }
    return undefined;
  }

  const found = new Map<FontFace, Promise<string | undefined>>();

  async function find(page: Document, face: FontFace, sample: string) {
    return (
      (await byRule(face, await sheets.readable(page))) ??
      (await byLook(page, face, sample)) ??
      byRule(face, await sheets.all(page))
    );
  }

  const written = new Set<string>();

  /** The `@font-face` rules that elements with one `font-family` need, unless one of the files cannot be had. */
  return async function fontsFor(families: string, spots: Spot[]): Promise<string | undefined> {
    const users = spots.map(({ element }) => element);
    const names = splitOutside(families, ",");
    const text = [...new Set(users.flatMap((user) => wordsOf(user).split(/\s+/)))].join(" ");

    async function ruleFor(page: Document, face: FontFace) {
      const sample = inRangeOf(face, text).trim().slice(0, MAX_SAMPLE_CHARS);
      if (!sample) return "";
      const isDeclared = ruleOf(face, await sheets.readable(page));
      // Any file would pass for a face that draws none of the sample.
      if (!isDeclared && !drawsAny(page, face, sample)) return "";
      if (!found.has(face)) found.set(face, find(page, face, sample));
      return (await found.get(face)) ?? (drawsAny(page, face, sample) ? undefined : "");
    }

    const pages = [...new Set(users.map(({ ownerDocument }) => ownerDocument))];
    const isUsed = ({ status, family }: FontFace) =>
      status === "loaded" && names.some((name) => isSameFamily(name, family));
    const needed = pages.flatMap((page) => [...page.fonts].filter(isUsed).map((face) => ruleFor(page, face)));
    const rules = await Promise.all(needed);
    if (!rules.every((rule) => rule !== undefined)) return undefined;
    const added = rules.filter((rule) => !written.has(rule));
    for (const rule of added) written.add(rule);
    return added.join("");
  };
}
