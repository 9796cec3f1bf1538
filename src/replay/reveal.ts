import type { Page } from "playwright-core";
import type { Anchor } from "../review/anchor.ts";
import type { Step } from "../review/context.ts";
import { ask } from "./in-page.ts";

/** How many menus inside one another are opened. */
const MAX_LEVELS = 3;
const MAX_TRANSITION_MS = 500;

/**
 * Hovers what holds a hidden element, which opens a menu that CSS shows under the pointer. The element is the step's, or
 * without a step the comment's.
 */
export async function reveal(
  page: Page,
  sought: { next: Step | undefined; anchor: Anchor | undefined },
): Promise<"gone" | "in view" | "revealed" | "hidden"> {
  for (let level = 0; ; level++) {
    const reached = await ask(page, "reachRevealed", sought);
    if (!reached) return "gone";
    if (!reached.point) return level === 0 ? "in view" : "revealed";
    if (level === MAX_LEVELS) return "hidden";
    await page.mouse.move(reached.point.x, reached.point.y);
    await ask(page, "stillness", MAX_TRANSITION_MS);
  }
}
