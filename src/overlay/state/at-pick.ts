import { shell } from "./shell.ts";

interface PageAtPick {
  id: string;
  lastAct: unknown;
  elements: Iterable<Element>;
  /** All that it showed. That is slow to read, so it is read only when the page is about to be pressed. */
  text?: string;
}

/** How the page stood when the latest draft began, which is as far as a replay of it goes. */
export let atLastPick: PageAtPick | undefined;

export function notePageAtPick(id: string): void {
  atLastPick = { id, lastAct: shell.recorder.acts.at(-1), elements: document.querySelectorAll("*") };
}

export function beforePagePress(id: string): void {
  if (atLastPick?.id !== id || atLastPick.lastAct !== shell.recorder.acts.at(-1)) return;
  // biome-ignore lint/performance/useDomNodeTextContent: words that are hidden must not count
  atLastPick.text = document.body.innerText;
}
