import { findInPlace } from "../../anchor/in-place.ts";
import { indexInSlices } from "../../anchor/page.ts";
import type { PageIndex } from "../../anchor/page-index.ts";
import { runInSlices } from "../../anchor/slices.ts";
import type { Anchor } from "../../review/anchor.ts";
import { isWholePage } from "../../review/whole-page.ts";
import { address, namesOtherRecord } from "../state/page.ts";
import { recordParameterOf } from "../state/record-address.ts";
import { findAgain, pinnedOn } from "./find-again.ts";
import { anchorsHere, found, type PinnedElement, wordsAround } from "./places.ts";

/** A smaller page is indexed in about a tenth of a second. */
const LARGE_PAGE_ELEMENTS = 8_000;
const SETTLE_MS = 80;
/** On a page that never stops changing, searching gets a tenth of the time at most. */
const REST_FACTOR = 10;
/** It gets half while a pin may be on the wrong thing. */
const URGENT_REST_FACTOR = 1;

const isLargePage = () => !!document.getElementsByTagName("*")[LARGE_PAGE_ELEMENTS];

interface SearchHooks {
  signal: AbortSignal;
  /** Called when `found` has changed. */
  onFound(): void;
  /** Called for each shadow root and frame, in which a missing element may yet appear. */
  watch(root: Node): void;
}

/** Gives a function that has this page's anchors looked for: all of them after a change, and otherwise the new ones. */
export function startSearching({ signal, onFound, watch }: SearchHooks): (hasPageChanged: boolean) => void {
  /** The anchors that have been looked for since the page last changed. */
  let searched = new WeakSet<Anchor>();
  let isOutOfDate = false;
  let isRunning = false;
  let timer = 0;
  let tookMs = 0;
  let endedAt = 0;
  const wordsWhenSearched = new WeakMap<Element, string>();

  const waiting = () =>
    [...anchorsHere.peek()].flatMap(([id, anchor]) =>
      anchor && !isWholePage(anchor) && !(searched.has(anchor) && found.has(id)) ? { id, anchor } : [],
    );

  const wordsWhenFound = new WeakMap<PinnedElement, string>();
  let isHidingSoon = false;

  function settle(id: string, subject: PinnedElement | null) {
    found.set(id, subject);
    if (!subject) return;
    const now = wordsAround(subject.element);
    // A search that a change has overtaken speaks of the words as they were when it began.
    const then = (isOutOfDate && wordsWhenSearched.get(subject.element)) || now;
    wordsWhenFound.set(subject, then);
    subject.unconfirmed = then !== now && isLargePage();
  }

  /** A large page takes seconds to search, and a pin must not spend those on a row that now shows something else. */
  function hideChanged() {
    isHidingSoon = false;
    if (!isLargePage()) return;
    for (const subject of found.values()) {
      const then = subject && wordsWhenFound.get(subject);
      if (subject && then) subject.unconfirmed = then !== wordsAround(subject.element);
    }
    onFound();
  }

  function* searchWaiting(page: PageIndex) {
    for (const root of page.innerRoots.values()) if (root) watch(root);
    for (const { id, anchor } of waiting()) {
      searched.add(anchor);
      if (anchorsHere.peek().get(id) === anchor) settle(id, findAgain(page, id, anchor));
      onFound();
      yield;
    }
  }

  /** Places the pins whose elements have not changed at all, which the search then confirms. */
  function* placeUnchanged() {
    const unplaced = waiting().filter(({ id }) => !found.has(id));
    const elements = yield* findInPlace(
      unplaced.map(({ anchor }) => anchor),
      document,
    );
    for (const { id, anchor } of unplaced) {
      const element = elements.get(anchor);
      if (element) settle(id, pinnedOn(anchor, element));
    }
    onFound();
  }

  async function run() {
    if (isRunning) return;
    clearTimeout(timer);
    timer = 0;
    if (isOutOfDate) searched = new WeakSet();
    isOutOfDate = false;
    isRunning = true;
    const start = performance.now();
    try {
      while (waiting().length && !signal.aborted) {
        if (waiting().some(({ id }) => !found.has(id)) && isLargePage()) {
          await runInSlices(placeUnchanged(), signal);
          // They are painted before the index takes the main thread.
          await new Promise(requestAnimationFrame);
        }
        // The page may change while it is indexed, and the search then says nothing about the new words.
        for (const subject of found.values()) {
          if (subject) wordsWhenSearched.set(subject.element, wordsAround(subject.element));
        }
        await runInSlices(searchWaiting(await indexInSlices(document, signal)), signal);
      }
    } finally {
      isRunning = false;
      endedAt = performance.now();
      tookMs = endedAt - start;
    }
    if (isOutOfDate) runAfterRest();
  }

  const isDisturbed = (element: Element) =>
    !element.isConnected || wordsWhenSearched.get(element) !== wordsAround(element);

  function runIfRested() {
    timer = 0;
    const isUrgent = [...found.values()].some((subject) => subject && isDisturbed(subject.element));
    const restMs = tookMs * (isUrgent ? URGENT_REST_FACTOR : REST_FACTOR);
    if (performance.now() - endedAt >= restMs) run();
    else runAfterRest();
  }

  function runAfterRest() {
    if (!isRunning && !signal.aborted) timer ||= window.setTimeout(runIfRested, SETTLE_MS);
  }

  namesOtherRecord.value = (url) => !!recordParameterOf(url, address.value);
  signal.addEventListener("abort", () => clearTimeout(timer));
  return (hasPageChanged) => {
    isOutOfDate ||= hasPageChanged;
    if (!hasPageChanged) return void run();
    if (!isHidingSoon) setTimeout(hideChanged, SETTLE_MS);
    isHidingSoon = true;
    runAfterRest();
  };
}
