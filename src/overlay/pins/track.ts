import { batch, effect, untracked } from "@preact/signals";
import type { Anchor } from "../../review/anchor.ts";
import { isWholePage } from "../pick/target.ts";
import { noticeNavigation } from "../state/page.ts";
import { isCovered, lineage, measure, PIN_PX } from "./measure.ts";
import { anchorsHere, found, layouts, type PinPlace, places, search } from "./places.ts";

/** What searching, and then hit testing, may each take of one frame. The rest waits for the next. */
const SLICE_MS = 4;
const SETTLE_MS = 80;
/** On a page that never stops changing, searching gets a tenth of the time at most. */
const REST_FACTOR = 10;
/** After any of these events, an element may be somewhere else on the screen. */
const LAYOUT_EVENTS = [
  "scroll",
  "resize",
  "toggle",
  "close",
  "transitionend",
  "animationend",
  "popstate",
  "hashchange",
];
/** The pin of a comment on the whole page hangs this far below the top of the screen. */
const PAGE_PIN_MARGIN_PX = 8;

function measureAll(anchors: Map<string, Anchor | undefined>): Map<string, PinPlace | null> {
  const measured = new Map<string, PinPlace | null>();
  // Reading the screen's size forces a layout, which a page with no pins should not pay for.
  if (!anchors.size) return measured;
  const screen = { x: 0, y: 0, width: document.documentElement.clientWidth, height: innerHeight };
  for (const [id, anchor] of anchors) {
    const subject = found.get(id);
    if (isWholePage(anchor)) measured.set(id, { tip: { x: screen.width / 2, y: PIN_PX + PAGE_PIN_MARGIN_PX } });
    else if (subject !== undefined) measured.set(id, subject && measure(subject, screen));
  }
  return measured;
}

/** Works through a queue for one slice of time, and returns the milliseconds that it took. */
function drain(queue: Set<string>, work: (id: string) => void): number {
  const start = performance.now();
  for (const id of queue) {
    queue.delete(id);
    work(id);
    if (performance.now() - start > SLICE_MS) break;
  }
  return performance.now() - start;
}

/** Keeps `places` true as the page changes. It works only when something has happened: there is no loop. */
export function trackPlaces(signal: AbortSignal): void {
  const toSearch = new Set<string>();
  /** The ids to test for something that covers their element. */
  const toCheck = new Set<string>();
  const watched = new WeakSet<object>();
  let frame = 0;
  let timer = 0;
  let searchedMs = 0;

  function update() {
    frame = 0;
    const anchors = anchorsHere.peek();
    for (const id of found.keys()) if (!anchors.has(id)) found.delete(id);
    searchedMs += drain(toSearch, (id) => {
      if (anchors.has(id)) search(id, anchors.get(id));
      toCheck.add(id);
      const element = found.get(id)?.element;
      if (element) watchElement(element);
    });
    const next = measureAll(anchors);
    drain(toCheck, (id) => {
      const subject = found.get(id);
      const box = next.get(id)?.box;
      if (subject && box) subject.covered = isCovered(subject, box);
    });
    for (const [id, place] of next) if (found.get(id)?.covered && place) next.set(id, { doubtful: place.doubtful });
    batch(() => {
      places.value = next;
      layouts.value++;
    });
    if (toSearch.size || toCheck.size) frame = requestAnimationFrame(update);
  }

  function moved() {
    if (signal.aborted) return;
    noticeNavigation();
    for (const id of anchorsHere.peek().keys()) toCheck.add(id);
    frame ||= requestAnimationFrame(update);
  }

  function changed() {
    moved();
    if (!anchorsHere.peek().size) return;
    const searchAll = () => {
      timer = 0;
      searchedMs = 0;
      for (const id of anchorsHere.peek().keys()) toSearch.add(id);
      moved();
    };
    timer ||= window.setTimeout(searchAll, Math.max(SETTLE_MS, searchedMs * REST_FACTOR));
  }

  const sizes = new ResizeObserver(moved);
  const mutations = new MutationObserver((records) => {
    const onlyStyles = records.every(({ attributeName }) => attributeName === "style");
    if (onlyStyles) moved();
    else changed();
  });

  function watchElement(element: Element) {
    for (const ancestor of lineage(element)) watch(ancestor.getRootNode());
    if (watched.has(element)) return;
    watched.add(element);
    sizes.observe(element);
  }

  // Neither mutations nor scroll events leave a shadow root or a frame.
  function watch(root: Node) {
    if (watched.has(root)) return;
    watched.add(root);
    mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    const options = { capture: true, signal };
    const windowOrRoot = (root as Document).defaultView ?? root;
    for (const type of LAYOUT_EVENTS) windowOrRoot.addEventListener(type, moved, options);
    // A frame that has loaded may hold what was missing. An element's load event never reaches the window.
    root.addEventListener("load", changed, options);
  }

  watch(document);
  sizes.observe(document.documentElement);
  (window as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", moved, { signal });
  let before = new Map<string, unknown>();
  const stop = effect(() => {
    const anchors = anchorsHere.value;
    const fresh = [...anchors].filter(([id, anchor]) => !before.has(id) || before.get(id) !== anchor);
    const same = !fresh.length && anchors.size === before.size;
    before = anchors;
    // Each letter typed replaces the draft and runs this effect, though no anchor has changed.
    if (same) return;
    for (const [id] of fresh) toSearch.add(id);
    cancelAnimationFrame(frame);
    untracked(update);
  });
  signal.addEventListener("abort", () => {
    stop();
    sizes.disconnect();
    mutations.disconnect();
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    found.clear();
  });
}
