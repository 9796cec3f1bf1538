import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Anchor } from "../review/anchor.ts";
import type { CommentContext } from "../review/context.ts";
import { hiddenBy } from "../review/suggestion/changes.ts";
import type { Suggestion } from "../review/suggestion/schema.ts";
import { ask } from "./in-page.ts";
import type { Absence, Subject } from "./page/subject.ts";
import { reveal } from "./reveal.ts";

/** The page is already quiet by then, so this is for what a timer brings, as a tab's transition does. */
const FIND_TIMEOUT_MS = 5_000;
/** An entry animation is over by then, and a live chart never will be. */
const MOTION_TIMEOUT_MS = 2_500;
/** Until then, a menu that the last step hovered may still open, and moving the pointer would stop it. */
const REVEAL_AFTER_MS = 1_000;
const POLL_MS = 40;

export function subjectOf(
  anchor: Anchor | undefined,
  { box, steps = [] }: CommentContext,
  suggestions: Suggestion[],
): Subject | undefined {
  const wasOpened = steps.some(({ action }) => action === "click");
  const suggestion = suggestions.find((each) => !each.anchor);
  return anchor && { anchor, box, wasOpened, suggestion, toHide: hiddenBy(suggestions, anchor) };
}

/** Waits until the comment's element is shown, scrolls to it, and hovers it if the reviewer did. */
export async function awaitSubject(
  page: Page,
  subject: Subject | undefined,
  context: CommentContext,
): Promise<{ absence: Absence | undefined; cameLate: boolean; pointer: { x: number; y: number } | undefined }> {
  const startMs = Date.now();
  let movingSinceMs: number | undefined;
  let mayReveal = !!context.hovered;
  for (let looks = 1; ; looks++) {
    const { middle, absence, unfinished } = await ask(page, "bringIntoView", { subject, scroll: context.scroll });
    // This comes before the verdict, since some elements show only under the pointer.
    const pointer = context.hovered ? middle : undefined;
    if (pointer) await page.mouse.move(pointer.x, pointer.y);
    if (unfinished === "moving") movingSinceMs ??= Date.now();
    const deadline =
      movingSinceMs && unfinished === "moving" ? movingSinceMs + MOTION_TIMEOUT_MS : startMs + FIND_TIMEOUT_MS;
    if (!(absence || unfinished) || Date.now() > deadline) return { absence, cameLate: looks > 1 && !absence, pointer };
    if (mayReveal && absence?.problem && Date.now() > startMs + REVEAL_AFTER_MS) {
      mayReveal = false;
      await reveal(page, { next: undefined, anchor: subject?.anchor });
    }
    await sleep(POLL_MS);
  }
}
