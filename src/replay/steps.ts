import type { Page } from "playwright-core";
import type { Anchor } from "../review/anchor.ts";
import type { Step } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";
import { messageOf } from "../review/error.ts";
import { ask } from "./in-page.ts";
import { reveal } from "./reveal.ts";
import { withoutWordsOf } from "./reworded.ts";

const FIND_TIMEOUT_MS = 3_000;
/** A quiet page may still be starting. */
const FIRST_FIND_TIMEOUT_MS = 6_000;
/** How often to aim at an element that moves away before it is pressed. */
const MAX_TRIES = 3;
const ENTERS_VALUE = ["type", "select", "check", "press"];

function nameOfStep({ action, label, identity }: Step): string {
  // An icon has no label but its tag's name.
  const near = label === identity?.tag && identity?.words[0];
  if (near) return oneLine(`${action} the ${label} near ${JSON.stringify(near)}`, 100);
  return oneLine(label ? `${action} ${JSON.stringify(label)}` : action, 100);
}

/** Why a step is passed over, if it is. */
function reasonToSkip({ action, value }: Step): string | undefined {
  if (ENTERS_VALUE.includes(action)) return value === undefined ? "its value was private" : undefined;
  return action === "click" || action === "hover" ? undefined : "this version does not know it";
}

/** Repeats a step with the real mouse and keyboard. Gives the reason if it cannot. */
async function takeStep(page: Page, step: Step): Promise<string | undefined> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const { problem, point, text, key } = await ask(page, "prepareStep", { step, timeoutMs: FIND_TIMEOUT_MS });
    if (point && step.action === "click") await page.mouse.click(point.x, point.y);
    else if (point) await page.mouse.move(point.x, point.y);
    if (text) await page.keyboard.insertText(text);
    if (key) await page.keyboard.press(key);
    if (!(await ask(page, "endAim", undefined))) return problem;
  }
  return "something else kept taking its place, and was not touched";
}

interface StepOptions {
  /** The comment's element, to which the steps lead. */
  anchor: Anchor | undefined;
  progress(message: string): void;
  beforeStep(isAction: boolean): Promise<void>;
  afterEach(): Promise<void>;
}

/** Repeats the steps in order, up to the first that fails. */
export async function takeSteps(page: Page, steps: Step[], { anchor, progress, beforeStep, afterEach }: StepOptions) {
  const skippedSteps: string[] = [];
  const skip = (number: number, step: Step, reason: string) =>
    skippedSteps.push(`Step ${number} (${nameOfStep(step)}) was skipped: ${reason}.`);
  let timeoutMs = FIRST_FIND_TIMEOUT_MS;
  let inAction = false;

  async function attempt({ identity, ...rest }: Step): Promise<string | undefined> {
    const step = { ...rest, ...(identity && { identity: withoutWordsOf(anchor, identity) }) };
    const { problem, acts = false, mayConfirm = false } = await ask(page, "sightStep", { step, timeoutMs });
    timeoutMs = FIND_TIMEOUT_MS;
    if (problem) return problem;
    inAction = acts || (inAction && mayConfirm);
    await beforeStep(inAction);
    const untaken = await takeStep(page, step);
    // The hover that opened its menu may have gone unrecorded.
    const isRevealed = untaken && (await reveal(page, { next: step, anchor })) === "revealed";
    return isRevealed ? takeStep(page, step) : untaken;
  }

  for (const [index, step] of steps.entries()) {
    const number = index + 1;
    const skipped = reasonToSkip(step);
    if (skipped) {
      skip(number, step, skipped);
      continue;
    }
    progress(`Step ${number} of ${steps.length}`);
    const problem = await attempt(step).catch((error) => oneLine(messageOf(error), 150));
    if (problem) {
      const next = steps.slice(number).find((later) => !reasonToSkip(later));
      const goesOn = step.action === "hover" && (await reveal(page, { next, anchor })) !== "gone";
      if (!goesOn) return { skippedSteps, failedStep: { number, step: nameOfStep(step), problem } };
      skip(number, step, `${problem}, and what it revealed was reached without it`);
    }
    await afterEach();
  }
  return { skippedSteps };
}
