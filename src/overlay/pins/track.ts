import { batch, effect, untracked } from "@preact/signals";
import { ALL_CHANGES, changesContent } from "../../anchor/page.ts";
import type { Anchor } from "../../review/anchor.ts";
import { isWholePage } from "../../review/whole-page.ts";
import { noticeNavigation } from "../state/page.ts";
import { sending } from "../state/send.ts";
import { notify } from "../state/view.ts";
import { isCovered, lineage, measure, PIN_PX } from "./measure.ts";
import { anchorsHere, found, layouts, type PinPlace, pickStands, places } from "./places.ts";

/** What hit testing may take of one frame. The rest waits for the next. */
const SLICE_MS = 4;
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

/** Keeps `places` true as the page changes. It works only when something has happened: there is no loop. */
export function trackPlaces(signal: AbortSignal): void {
  /** The ids to test for something that covers their element. */
  const toCheck = new Set<string>();
  const watched = new WeakSet<object>();
  let frame = 0;
  let searching: Promise<(hasPageChanged: boolean) => void> | undefined;

  /** Without the code that searches, a pin lasts only as long as the element that was picked for it. */
  function withoutSearch() {
    notify("Maple cannot reach its server to place the pins.", { label: "Reload", run: () => location.reload() });
    return () => {
      for (const [id, anchor = {}] of anchorsHere.peek()) if (!pickStands(found.get(id), anchor)) found.delete(id);
      moved();
    };
  }

  function search(hasPageChanged: boolean) {
    searching ??= import("./search.ts").then(
      ({ startSearching }) => startSearching({ signal, onFound: moved, watch }),
      withoutSearch,
    );
    searching.then((ask) => ask(hasPageChanged));
  }

  function update() {
    frame = 0;
    const anchors = anchorsHere.peek();
    for (const [id, subject] of found) {
      if (!anchors.has(id)) found.delete(id);
      else if (subject) watchElement(subject.element);
    }
    const next = measureAll(anchors);
    const end = performance.now() + SLICE_MS;
    for (const id of toCheck) {
      toCheck.delete(id);
      const subject = found.get(id);
      const box = next.get(id)?.box;
      if (subject && box) subject.covered = isCovered(subject, box);
      if (performance.now() > end) break;
    }
    for (const [id, place] of next) {
      const { covered, unconfirmed } = found.get(id) ?? {};
      if (place && (covered || unconfirmed)) next.set(id, { doubtful: place.doubtful });
    }
    batch(() => {
      places.value = next;
      layouts.value++;
    });
    if (toCheck.size) frame = requestAnimationFrame(update);
  }

  function moved() {
    if (signal.aborted) return;
    noticeNavigation();
    for (const id of anchorsHere.peek().keys()) toCheck.add(id);
    frame ||= requestAnimationFrame(update);
  }

  function changed() {
    moved();
    if (anchorsHere.peek().size) search(true);
  }

  const sizes = new ResizeObserver(moved);
  const mutations = new MutationObserver((records) => (records.some(changesContent) ? changed() : moved()));

  function watchElement(element: Element) {
    if (watched.has(element)) return;
    watched.add(element);
    sizes.observe(element);
    for (const ancestor of lineage(element)) watch(ancestor.getRootNode());
  }

  // Neither mutations nor scroll events leave a shadow root or a frame.
  function watch(root: Node) {
    if (watched.has(root)) return;
    watched.add(root);
    mutations.observe(root, ALL_CHANGES);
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
    // The live stream may bring a comment before its send is answered, and so before it has its draft's element.
    const beingSent = sending.peek().map((id) => found.get(id));
    for (const [id, anchor = {}] of fresh) {
      const picked = beingSent.find((subject) => pickStands(subject, anchor));
      if (picked && !found.has(id)) found.set(id, picked);
    }
    const isPlaced = ([id, anchor = {}]: [string, Anchor | undefined]) =>
      isWholePage(anchor) || (!anchor.region && !anchor.selection && pickStands(found.get(id), anchor));
    if (!fresh.every(isPlaced)) search(false);
    for (const [id] of fresh) toCheck.add(id);
    cancelAnimationFrame(frame);
    untracked(update);
  });
  signal.addEventListener("abort", () => {
    stop();
    sizes.disconnect();
    mutations.disconnect();
    cancelAnimationFrame(frame);
    found.clear();
  });
}
