import { isTranslated } from "./evidence.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { holdersOf, type PageEntry, type PageIndex, sameKindAs } from "./page-index.ts";
import { numbersIn, type RecordMarks, type RecordView, recordMarksOf, textOfRuns, viewOf } from "./record.ts";
import { rowOf, wordsIn } from "./row.ts";

// These are matched against text without white space.
/** As in "#1042", "INV-1042" or "Order no. 1042". */
const MARKED_NUMBER = /(?:#|№|\p{Lu}{2}-|(?:ID|[Nn]o\.|[Nn]r\.|[Nn]umber):?)[\p{Lu}-]*(\d[\d-]*)/u;
/** As in "Order 7" or "Order 1042 of Ada", but not "Inbox (3)", "12 orders", "Top 10 products" or "Sales 1,204". */
const NUMBER_AFTER_WORD = /\p{L}-?(\d{3,}(?![\d%]|[.,:/]\d)|\d+$)/u;
const YEAR = /^20[23]\d$/;
const DATE =
  /(Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|(Sept?|Nov|Dec)(ember)?|Oct(ober)?)\d+/g;
/** The label of a field whose value names the record. */
const NAMING_LABEL =
  /^(order|invoice|ticket|booking|ref|reference|sku)[:#]?$|(^id|(order|user|customer)id|no\.|number|#):?$/i;
const NAMED_RECORD = /^(?:order|invoice|ticket|booking|ref|reference|sku):?(\d+)$/i;
const BARE_NUMBER = /^[\p{Lu}-]*(\d+)$/u;
/** A row with a heading cell is a field of one record. */
const LIST_ROW = "li,tr:not(:has(>th))";
const EMAIL = /\w@\w/;
const MIN_REPLACED_TEXTS = 2;

function numberInTitle(text: string): string | undefined {
  const afterWord = NUMBER_AFTER_WORD.exec(text.replace(DATE, ""))?.[1];
  return MARKED_NUMBER.exec(text)?.[1] ?? (YEAR.test(afterWord ?? "") ? undefined : afterWord);
}

/** The number that the view's first texts give as the record's. */
function numberInTexts(page: PageIndex, { view, runs }: RecordView): string | undefined {
  const texts = runs.map((_run, at) => textOfRuns(page, (view?.start ?? 0) + at));
  for (const [at, { owner }] of runs.entries()) {
    const text = texts[at] ?? "";
    const labelled = NAMING_LABEL.test(texts[at - 1] ?? "") ? BARE_NUMBER.exec(text) : null;
    const number = (MARKED_NUMBER.exec(text) ?? NAMED_RECORD.exec(text) ?? labelled)?.[1];
    // A number in a list or in an inner view names that row or view, and not what is around it.
    if (number && !owner.element.closest(LIST_ROW) && viewOf(page, owner).view === view) return number;
  }
}

/** Whether the view is named by a number that it did not have, in place of one that it had. */
function hasOtherNumber(page: PageIndex, then: RecordMarks, now: RecordMarks, view: RecordView): boolean {
  if (then.numbers.every((number) => now.numbers.includes(number))) return false;
  const named = view.titles.flatMap(({ start, end }) => numberInTitle(textOfRuns(page, start, end)) ?? []);
  const isNew = (number?: string) => numbersIn(number ?? "").some((token) => !then.numbers.includes(token));
  return named.length ? named.some(isNew) : isNew(numberInTexts(page, view));
}

/** Whether a list on the page offers both texts, as the list beside a detail view does. */
function areChoices(page: PageIndex, { titles }: RecordView, first: number, second: number): boolean {
  const kindsWith = (token: number) =>
    holdersOf(page, "text", token)
      .filter((entry) => !titles.includes(entry))
      .map((entry) => sameKindAs(page, entry));
  const kinds = kindsWith(first);
  return kindsWith(second).some((kind) => kinds.includes(kind));
}

/** The texts that stand where others stood, apart from the titles and the element, which a fix may reword. */
function replacedTexts(
  page: PageIndex,
  then: RecordMarks,
  { titles, view, runs }: RecordView,
  entry: PageEntry,
): string[] {
  if (!view || runs.length !== then.texts.length) return [];
  return runs.flatMap(({ token }, at) => {
    const run = view.start + at;
    const mayBeReworded = [entry, ...titles].some(({ start, end }) => run >= start && run < end);
    return mayBeReworded || then.texts.includes(token) ? [] : textOfRuns(page, run);
  });
}

/** Whether a dialog now names another row. An edit to one field leaves the same row most of its words. */
function namesOtherRow(page: PageIndex, { row: [own = [], link = []] }: Fingerprint, entry: PageEntry): boolean {
  const { runs, shown } = rowOf(page, entry);
  if (!shown || (link.length && link.every((word) => shown.includes(word)))) return false;
  const words = [...shown, ...wordsIn(runs)];
  return own.filter((word) => words.includes(word)).length * 2 < own.length;
}

/**
 * Whether an entry is in a view of another record than the fingerprint's element was, as a button is in the dialog of
 * another order. A title that was only reworded has no other number, and stands over the same data.
 */
export function isOtherRecord(page: PageIndex, fingerprint: Fingerprint, entry: PageEntry): boolean {
  const then = fingerprint.record;
  const view = viewOf(page, entry);
  const now = recordMarksOf(page, view);
  if (hasOtherNumber(page, then, now, view)) return true;

  const lostTitles = then.titles.filter((title) => !now.titles.includes(title));
  const newTitles = now.titles.filter((title) => !then.titles.includes(title));
  if (lostTitles.some((lost) => newTitles.some((title) => areChoices(page, view, lost, title)))) return true;

  const replaced = replacedTexts(page, then, view, entry);
  const isDetail = view.detail || view.runs.some(({ owner }) => owner.tag === "dt");
  const hasOtherTitle = lostTitles.length > 0 && newTitles.length > 0;
  const hasOtherEmail = replaced.some((text) => EMAIL.test(text));
  const hasOtherData = replaced.length >= MIN_REPLACED_TEXTS;
  const isOther = hasOtherTitle
    ? hasOtherEmail || (isDetail && hasOtherData)
    : isDetail && hasOtherEmail && hasOtherData;
  return (isOther || namesOtherRow(page, fingerprint, entry)) && !isTranslated(page, fingerprint);
}
