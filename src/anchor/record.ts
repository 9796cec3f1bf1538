import type { PageEntry, PageIndex } from "./page-index.ts";
import { addDistinct, hash } from "./tokens.ts";

/** What says which order, person or product the view around an element shows. */
export interface RecordMarks {
  /** The texts of the titles over the element. */
  titles: number[];
  /** The first texts of its dialog or panel. */
  texts: number[];
  /** The numbers in both. */
  numbers: number[];
}

export const DIALOG = "dialog,[role$=dialog]";
/** These mostly show one record at a time. */
const DETAIL_VIEW = `${DIALOG},aside,[role=complementary]`;
const MAX_TITLES = 3;
const MAX_TEXTS = 10;
const MAX_NUMBERS = 8;
/** A close button or a badge may come before a view's title. */
const RUNS_TO_TITLE = 3;
const MAX_SIBLINGS_TO_TITLE = 50;

/** The text of some runs, without white space or anything private. */
export const textOfRuns = ({ runs, text }: PageIndex, start: number, end = start + 1) =>
  text.slice(runs[start]?.offset ?? text.length, runs[end]?.offset);

const isHeading = (entry?: PageEntry) => /^h\d$/.test(entry?.tag ?? "");

/** The heading that an element is, or that its text begins with. */
function headingAtStart({ runs }: PageIndex, { start, end }: PageEntry): PageEntry | undefined {
  return runs
    .slice(start, Math.min(end, start + RUNS_TO_TITLE))
    .flatMap(({ owner }) => [owner, owner.parent])
    .find(isHeading);
}

/** The titles over an element, nearest first, and the view that it is in. A dialog is not about what is behind it. */
export function viewOf(page: PageIndex, entry: PageEntry) {
  const titles = new Set<PageEntry>();
  let titled: PageEntry | undefined;
  let detail: PageEntry | undefined;
  for (let at = entry; at.parent && titles.size < MAX_TITLES; at = at.parent) {
    const { parent, position, element } = at;
    if (element.matches(DETAIL_VIEW)) detail ??= at;
    const isDialog = element.matches(DIALOG);
    const earlier = isDialog ? [] : parent.children.slice(Math.max(position - MAX_SIBLINGS_TO_TITLE, 0), position);
    const header = earlier.findLast((other) => isHeading(other) || other.tag === "header");
    const own = headingAtStart(page, at) ?? (isDialog ? page.runs[at.start]?.owner : undefined);
    for (const title of [own, header && headingAtStart(page, header)]) if (title) titles.add(title);
    if (titles.size) titled ??= own && own !== at ? at : parent;
    if (isDialog) break;
  }
  const view = detail ?? titled;
  const { start = 0, end = 0 } = view ?? {};
  return { titles: [...titles], view, detail, runs: page.runs.slice(start, Math.min(end, start + MAX_TEXTS)) };
}

export type RecordView = ReturnType<typeof viewOf>;

export const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(hash);

export function recordMarksOf(page: PageIndex, { titles, view, runs }: RecordView): RecordMarks {
  const numbers: number[] = [];
  const addNumbers = (start: number, end: number) => {
    for (let at = start; at < end; at++) addDistinct(numbers, numbersIn(textOfRuns(page, at)), MAX_NUMBERS);
  };
  for (const { start, end } of titles) addNumbers(start, end);
  if (view) addNumbers(view.start, view.start + runs.length);
  return { titles: titles.flatMap(({ facets }) => facets.text), texts: runs.map(({ token }) => token), numbers };
}
