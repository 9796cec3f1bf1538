import { fieldMemory } from "./field-memory.ts";
import { heldBy } from "./field-names.ts";
import { ROWS } from "./item.ts";
import { holdersOf, type PageEntry, type PageIndex, type TextRun } from "./page-index.ts";
import { isPrivate } from "./private.ts";
import { DIALOG } from "./record.ts";
import { visibleText } from "./text.ts";
import { addDistinct, wordsOf } from "./tokens.ts";

const MAX_ROW_WORDS = 8;
const MAX_DIALOG_CHARS = 2_000;
/** A short number is a count, as in "Delete 3 users". */
const NAME = /\p{L}|\d{3}/u;

/** The row of a list that an element stands for. */
export interface RecordRow {
  runs: TextRun[];
  /** The runs of the page, without those of the element's dialog. */
  outside: TextRun[];
  /** For an element in a dialog, the dialog's words, and those of the row's text that it repeats. */
  shown?: number[];
  link?: number[];
}

function runsOfRow(page: PageIndex, entry: PageEntry): TextRun[] {
  // All that is in a card shares the card's own list of texts, and the card comes first.
  const { item } = entry.facets;
  const card = holdersOf(page, "item", item[0] ?? 0).find(({ facets }) => facets.item === item);
  const row = page.entries.get(entry.element.closest(ROWS) as Element) ?? card;
  return row ? page.runs.slice(row.start, row.end) : [];
}

/**
 * An element's own row, or for one in a dialog, the only row with a text that the dialog shows. Fields only choose the
 * row, so nothing is stored of them that the list does not say, and one that was typed into has no say.
 */
export function rowOf(page: PageIndex, entry: PageEntry): RecordRow {
  const dialog = page.entries.get(entry.element.closest(DIALOG) as Element);
  if (!dialog) return { runs: runsOfRow(page, entry), outside: page.runs };
  const { element, start, end } = dialog;
  const outside = page.runs.toSpliced(start, end - start);
  const fields = [...element.querySelectorAll("input")];
  const values = fields.filter((field) => !fieldMemory().has(field) && !isPrivate(field)).map(heldBy);
  const shown = [visibleText(element, MAX_DIALOG_CHARS), ...values].join(" ").toLowerCase().split(" ").flatMap(wordsOf);
  const repeated = outside.filter(({ words }) => words.every((word) => shown.includes(word)));
  for (const run of repeated.sort((a, b) => b.words.length - a.words.length)) {
    // A text that the page has twice names no row, and a row of one text is an entry of a menu.
    const isOnly = !repeated.some((other) => other !== run && other.token === run.token);
    const runs = isOnly && NAME.test(run.owner.element.textContent) ? runsOfRow(page, run.owner) : [];
    if (runs.length > 1) return { runs, outside, shown, link: run.words };
  }
  return { runs: [], outside };
}

export const wordsIn = (runs: TextRun[]) => runs.flatMap(({ words }) => words);

/** What a fingerprint keeps of a row: the first words that no other has, singly so that a blurred one can be taken out. */
export function rowMarksOf(page: PageIndex, entry: PageEntry): number[][] {
  const { runs, outside, link = [] } = rowOf(page, entry);
  if (!runs.length) return [];
  const own = new Set(runs);
  const elsewhere = new Set(wordsIn(outside.filter((run) => !own.has(run))));
  const words = wordsIn(runs).filter((word) => !elsewhere.has(word));
  return [addDistinct([], words, MAX_ROW_WORDS), link];
}
