import { batch, effect, untracked } from "@preact/signals";
import { isWholePage } from "../pick/target.ts";
import { noticeNavigation } from "../state/page.ts";
import { isCovered, lineage, measure, PIN_PX } from "./measure.ts";
import { anchorsHere, found, layouts, type Place, places, search } from "./places.ts";

/** What searching, and then hit testing, may each take of one frame. The rest waits for the next. */
const SLICE_MS = 4;
const SETTLE_MS = 80;
/** On a page that never stops changing, searching gets a tenth of the time at most. */
const REST_FACTOR = 10;
const MOVES = "scroll resize load toggle close transitionend animationend popstate hashchange".split(" ");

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
  const [toSearch, toCheck] = [new Set<string>(), new Set<string>()];
  const watched = new WeakSet<object>();
  let [frame, timer, searchedMs] = [0, 0, 0];

  function update() {
    frame = 0;
    const anchors = anchorsHere.peek();
    for (const id of found.keys()) if (!anchors.has(id)) found.delete(id);
    searchedMs += drain(toSearch, (id) => {
      if (anchors.has(id)) search(id, anchors.get(id));
      toCheck.add(id);
      for (const element of lineage(found.get(id)?.element)) watch(element.getRootNode());
      const element = found.get(id)?.element;
      if (element && !watched.has(element) && watched.add(element)) sizes.observe(element);
    });
    const next = new Map<string, Place | null>();
    const screen = { x: 0, y: 0, width: anchors.size && document.documentElement.clientWidth, height: 0 };
    if (anchors.size) screen.height = innerHeight;
    for (const [id, anchor] of anchors) {
      const subject = found.get(id);
      if (isWholePage(anchor)) next.set(id, { tip: { x: screen.width / 2, y: PIN_PX + 8 } });
      else if (subject !== undefined) next.set(id, subject && measure(subject, screen));
    }
    drain(toCheck, (id) => {
      const [subject, box] = [found.get(id), next.get(id)?.box];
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
      timer = searchedMs = 0;
      for (const id of anchorsHere.peek().keys()) toSearch.add(id);
      moved();
    };
    timer ||= window.setTimeout(searchAll, Math.max(SETTLE_MS, searchedMs * REST_FACTOR));
  }

  const sizes = new ResizeObserver(moved);
  const mutations = new MutationObserver((records) =>
    records.every(({ attributeName }) => attributeName === "style") ? moved() : changed(),
  );

  // Neither mutations nor scroll events leave a shadow root or a frame.
  function watch(root: Node) {
    if (watched.has(root)) return;
    watched.add(root);
    mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    const view = (root as Document).defaultView;
    for (const type of MOVES) {
      // A frame that has loaded may hold what was missing. No element's load reaches the window.
      const [on, listener] = type === "load" ? [root, changed] : [view ?? root, moved];
      on.addEventListener(type, listener, { capture: true, signal });
    }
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
    // Every letter typed makes a new draft, with the anchor that it had.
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
