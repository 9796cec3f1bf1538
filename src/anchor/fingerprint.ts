import { FACETS, type Facets } from "./facets.ts";
import type { Entry, Page } from "./page.ts";
import { gather, hash, mix } from "./tokens.ts";
import { viewportBox } from "./tree.ts";

/** What an element was like, and what else on its page was like it. It holds hashes, never the page's words. */
export interface Fingerprint {
  facets: Facets;
  /** For each facet, how many elements shared its rarest token. */
  shared: number[];
  /** The signatures of its look-alikes. One that is still there is itself, not this element reworded. */
  rivals: number[][];
  /** The texts of the nearest elements with the same tag, for the same purpose at a fifth of the size. */
  texts: number[];
  /** A sample of the page's own wording. If none of it is left, the page was translated. */
  wording: number[];
  /** x, y, width and height on the page, then the viewport's width. */
  box: number[];
  /** The hash of the nearest `data-maple-key`, or 0. */
  scope: number;
  /** How many elements had the same key, and how many came from the same place in the source. */
  keys: number;
  instances: number;
}

const MAX_RIVALS = 28;
const MAX_TEXTS = 40;
/** A token on more elements than this says little about any of them, and would make a look-up cost the whole page. */
const MAX_POSTINGS = 120;
const SIGNATURE_RANGE = 36 ** 2;
export const SIGNATURE = ["text", "look", "before", "after", "cell", "row", "heading"] as const;

/** A few short hashes that tell an element from its look-alikes. 0 stands for "has none". */
export function signatureOf({ tag, text, names, traits, classes, inside, before, after, around, heading }: Facets) {
  const look = [...tag, ...names, ...traits, ...classes, ...inside];
  return [text, look, before, after, around.slice(0, 1), around.slice(1, 2), heading].map((tokens) =>
    tokens.length ? 1 + (mix(...tokens) % (SIGNATURE_RANGE - 1)) : 0,
  );
}

export const holdersOf = (page: Page, facet: number, token: number) => page.postings[facet]?.get(token) ?? [];

/** The elements that share the most rare tokens with `facets`, best first. */
export function lookAlikes(page: Page, facets: Facets, limit: number): Entry[] {
  const votes = new Map<Entry, number>();
  FACETS.forEach((facet, at) => {
    for (const token of facets[facet]) {
      const holders = holdersOf(page, at, token);
      if (holders.length > MAX_POSTINGS) continue;
      const vote = (holders.length * facets[facet].length) ** -0.5;
      for (const entry of holders) votes.set(entry, (votes.get(entry) ?? 0) + vote);
    }
  });
  const tagged = (entry: Entry) => (entry.facets.tag[0] === facets.tag[0] ? 2 : 1);
  return [...votes]
    .map(([entry, vote]) => ({ entry, vote: vote * tagged(entry) }))
    .sort((a, b) => b.vote - a.vote)
    .slice(0, limit)
    .map(({ entry }) => entry);
}

export function boxOf({ document }: Page, element: Element): number[] {
  const { x, y, width, height } = viewportBox(element);
  const { scrollX = 0, scrollY = 0, innerWidth = 0 } = document.defaultView ?? {};
  return [x + scrollX, y + scrollY, width, height, innerWidth].map(Math.round);
}

export const scopeOf = ({ scope }: Entry) => (scope ? hash(scope) : 0);

export const briefly = ([text = 0]: number[]) => text % 36 ** 3;

function textsAround(page: Page, { facets, start }: Entry): number[] {
  const texts: number[] = [];
  for (let step = 1; step < MAX_TEXTS * 10 && facets.text.length; step++) {
    for (const run of [page.runs[start - step], page.runs[start + step]]) {
      const { owner } = run ?? {};
      const alike = [owner, owner?.parent, owner?.parent?.parent].find((at) => at?.facets.tag[0] === facets.tag[0]);
      if (alike) gather(texts, [briefly(alike.facets.text)], MAX_TEXTS);
    }
  }
  return texts;
}

// Text in a list is data, which changes without a translation, so the sample comes from elements that are few of a kind.
function wordingOf(page: Page): number[] {
  const kind = FACETS.indexOf("kind");
  const fixed = page.runs.filter(({ owner }) => holdersOf(page, kind, owner.facets.kind[0] ?? 0).length < 3);
  return [...new Set(fixed.map(({ token }) => token))].sort((a, b) => a - b).slice(0, 8);
}

const pack = (tokens: number[], width = 4) => tokens.map((token) => token.toString(36).padStart(width, "0")).join("");

const unpack = (text: string, width = 4) =>
  Array.from({ length: text.length / width }, (_, at) => Number.parseInt(text.substr(at * width, width), 36));

/** The stored form of an element's fingerprint. */
export function writeFingerprint(page: Page, entry: Entry) {
  const { facets, parent, position } = entry;
  // Whatever stands next to it takes its place when it is removed.
  const next = [parent, parent?.children[position - 1], parent?.children[position + 1]];
  const rivals = [...next, ...lookAlikes(page, facets, MAX_RIVALS * 2)].flatMap((rival) =>
    rival && rival !== entry ? pack(signatureOf(rival.facets), 2) : [],
  );
  const shared = FACETS.map((facet, at) => Math.min(35, ...facets[facet].map((t) => holdersOf(page, at, t).length)));
  return {
    version: 1,
    facets: FACETS.map((facet) => pack(facets[facet])).join(" "),
    shared: pack(shared, 1),
    rivals: [...new Set(rivals)].slice(0, MAX_RIVALS).join(" "),
    texts: pack(textsAround(page, entry), 3),
    wording: pack(wordingOf(page)),
    box: boxOf(page, entry.element),
    scope: scopeOf(entry),
    keys: page.byKey.get(entry.scope ?? "")?.length ?? 0,
    instances: page.bySource.get(entry.source ?? "")?.length ?? 0,
  };
}

/** Reads a stored fingerprint. A damaged one, or one of another version, counts as none. */
export function readFingerprint(stored: unknown): Fingerprint | undefined {
  const { version, facets, shared, rivals, texts, wording, box, scope, keys, instances } = Object(stored);
  const packed = [facets, shared, rivals, texts, wording];
  if (version !== 1 || !packed.every((text) => typeof text === "string" && /^[\da-z ]{0,2000}$/.test(text))) return;
  const parts: string[] = facets.split(" ");
  if (parts.length !== FACETS.length || !Array.isArray(box) || ![...box, scope, keys, instances].every(Number.isFinite))
    return;
  return {
    facets: Object.fromEntries(FACETS.map((facet, at) => [facet, unpack(parts[at] ?? "")])) as Facets,
    shared: unpack(shared, 1),
    rivals: rivals ? rivals.split(" ").map((rival: string) => unpack(rival, 2)) : [],
    texts: unpack(texts, 3),
    wording: unpack(wording),
    box,
    scope,
    keys,
    instances,
  };
}
