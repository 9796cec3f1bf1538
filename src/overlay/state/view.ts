import { batch, signal } from "@preact/signals";
import { recall } from "../../mock/tab-storage.ts";
import { load, save } from "../launcher/storage.ts";

export interface Toast {
  text: string;
  action?: { label: string; run(): void };
}

export type SuggestingTool = "words" | "styles";

type SideView = "panel" | "mock";

export const threadId = signal<string>();
/** The comment or draft under the pointer, whose element is outlined. */
export const hoveredId = signal<string>();
/** The comments of a cluster that has been opened. */
export const clusterIds = signal<string[]>();
/** The picture that is being drawn on. */
export const drawingOn = signal<string>();
/** Whether the composer shows all that its draft will send. */
export const showingOutgoing = signal<boolean>();
/** The comment whose pin is being moved. The tab stores it, since the new place may be a page load away. */
export const movingId = signal<string>();
export const MOVING_KEY = "maple-moving";
/** The tool with which the composer's draft is being given a suggestion. */
export const tool = signal<SuggestingTool>();
/** The element under the pointer while Alt is held over the page. */
export const measuredTo = signal<Element>();
export const side = signal<SideView>();
/** Set while the sign-in dialog shows, with what to do once that succeeds, and the drafts that wait for it. */
export const signingIn = signal<{ resume?: () => void; draftIds?: string[] }>();
export const toast = signal<Toast>();
export const announcement = signal("");
/** The dock's classes: any of `left`, `top` and `away`. */
export const dockPlace = signal(load<string>("dock") ?? "");
export const hideResolved = signal(load<boolean>("hide-resolved") ?? false);

export const dockIs = (name: "left" | "top" | "away") => dockPlace.value.includes(name);

export const isNarrow = () => matchMedia("(max-width: 560px)").matches;

/** Tells a screen reader, and nobody else. */
export function announce(text: string): void {
  // A screen reader speaks only when the text changes, so a repeat gets a no-break space added.
  announcement.value = announcement.peek() === text ? `${text}\u00a0` : text;
}

export function notify(text: string, action?: Toast["action"]): void {
  toast.value = action ? { text, action } : { text };
  announce(text);
}

export function openThread(id: string | undefined): void {
  batch(() => {
    clusterIds.value = undefined;
    threadId.value = id;
  });
}

/** Takes up the move that this tab began on an earlier page, if there is one. */
export function resumeMove(): void {
  movingId.value = recall(MOVING_KEY) ?? undefined;
}

export function showSide(view: SideView | undefined): void {
  side.value = view;
}

export function drawOn(pictureId: string | undefined): void {
  drawingOn.value = pictureId;
}

export function takeTool(next: SuggestingTool | undefined): void {
  tool.value = next;
}

export function showOutgoing(shown: boolean): void {
  showingOutgoing.value = shown;
}

/** Opens the sign-in dialog. `resume` runs once the reviewer has signed in. */
export function askToSignIn(resume?: () => void, draftIds?: string[]): void {
  signingIn.value = { resume, draftIds };
}

export function placeDock(changes: { left?: boolean; top?: boolean; away?: boolean }): void {
  const names = (["left", "top", "away"] as const).filter((name) => changes[name] ?? dockPlace.peek().includes(name));
  dockPlace.value = names.join(" ");
  save("dock", dockPlace.peek());
}

export function closeViews(): void {
  batch(() => {
    for (const view of [
      threadId,
      hoveredId,
      clusterIds,
      drawingOn,
      showingOutgoing,
      tool,
      movingId,
      side,
      signingIn,
      toast,
    ])
      view.value = undefined;
  });
}
