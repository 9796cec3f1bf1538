import type { Page } from "playwright-core";
import type { Step } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";
import { messageOf } from "../review/error.ts";
import { ask } from "./in-page.ts";

const FIND_TIMEOUT_MS = 3_000;
const ENTERS_VALUE = ["type", "select", "check", "press"];

const nameOfStep = ({ action, label }: Step) => oneLine(label ? `${action} ${JSON.stringify(label)}` : action, 100);

/** Why a step is passed over, if it is. */
function reasonToSkip({ action, value }: Step): string | undefined {
  if (ENTERS_VALUE.includes(action)) return value === undefined ? "its value was private" : undefined;
  return action === "click" || action === "hover" ? undefined : "this version does not know it";
}

/** Waits until the page has the element of the first step that will be taken. If it never does, that step says why. */
export async function awaitFirstStep(page: Page, steps: Step[]): Promise<void> {
  const step = steps.find((step) => !reasonToSkip(step));
  if (step) await ask(page, "awaitStep", { step, timeoutMs: FIND_TIMEOUT_MS }).catch(() => {});
}

/** Repeats a step with the real mouse and keyboard. Gives the reason if it cannot. */
async function takeStep(page: Page, step: Step): Promise<string | undefined> {
  try {
    const { problem, point, text, key } = await ask(page, "prepareStep", { step, timeoutMs: FIND_TIMEOUT_MS });
    if (point && step.action === "click") await page.mouse.click(point.x, point.y);
    else if (point) await page.mouse.move(point.x, point.y);
    if (text) await page.keyboard.insertText(text);
    if (key) await page.keyboard.press(key);
    return problem;
  } catch (error) {
    return oneLine(messageOf(error), 150);
  }
}

interface StepHooks {
  progress(message: string): void;
  afterEach(): Promise<void>;
}

/** Repeats the steps in order, up to the first that fails. */
export async function takeSteps(page: Page, steps: Step[], { progress, afterEach }: StepHooks) {
  const skippedSteps: string[] = [];
  for (const [index, step] of steps.entries()) {
    const number = index + 1;
    const skipped = reasonToSkip(step);
    if (skipped) {
      skippedSteps.push(`Step ${number} (${nameOfStep(step)}) was skipped: ${skipped}.`);
      continue;
    }
    progress(`Step ${number} of ${steps.length}`);
    const problem = await takeStep(page, step);
    if (problem) return { skippedSteps, failedStep: { number, step: nameOfStep(step), problem } };
    await afterEach();
  }
  return { skippedSteps };
}
