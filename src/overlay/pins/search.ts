import { DOUBTFUL_BELOW, locateIn } from "../../anchor/locate.ts";
import { indexInSlices } from "../../anchor/page.ts";
import type { PageIndex } from "../../anchor/page-index.ts";
import { runInSlices } from "../../anchor/slices.ts";
import type { Anchor } from "../../review/anchor.ts";
import { isWholePage } from "../pick/target.ts";
import { anchorsHere, found, type PinnedElement, pickStands, rangeIn } from "./places.ts";

const SETTLE_MS = 80;
/** On a page that never stops changing, searching gets a tenth of the time at most. */
const REST_FACTOR = 10;

function search(page: PageIndex, anchor: Anchor, old: PinnedElement | null | undefined): PinnedElement | null {
  const match = locateIn(page, anchor);
  // A search cannot tell identical elements apart, so the picked one is kept while it is there and unchanged.
  if (pickStands(old, anchor) && match?.confidence !== 1) return old;
  if (!match) return null;
  const { element, confidence } = match;
  const range = rangeIn(anchor, element);
  const doubtful = confidence < DOUBTFUL_BELOW || (anchor.selection && !range);
  const known = element === old?.element ? { covered: old.covered, pickedText: old.pickedText } : {};
  return { ...known, anchor, element, range, doubtful };
}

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

  const waiting = () =>
    [...anchorsHere.peek()].flatMap(([id, anchor]) =>
      anchor && !isWholePage(anchor) && !(searched.has(anchor) && found.has(id)) ? { id, anchor } : [],
    );

  function* searchWaiting(page: PageIndex) {
    for (const root of page.innerRoots.values()) if (root) watch(root);
    for (const { id, anchor } of waiting()) {
      searched.add(anchor);
      if (anchorsHere.peek().get(id) === anchor) found.set(id, search(page, anchor, found.get(id)));
      onFound();
      yield;
    }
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
        await runInSlices(searchWaiting(await indexInSlices(document, signal)), signal);
      }
    } finally {
      isRunning = false;
      tookMs = performance.now() - start;
    }
    if (isOutOfDate) runAfterRest();
  }

  function runAfterRest() {
    if (!isRunning) timer ||= window.setTimeout(run, Math.max(SETTLE_MS, tookMs * REST_FACTOR));
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  return (hasPageChanged) => {
    isOutOfDate ||= hasPageChanged;
    if (hasPageChanged) runAfterRest();
    else run();
  };
}
