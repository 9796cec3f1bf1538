import type { Page } from "playwright-core";
import { ask } from "../replay/in-page.ts";
import { takeSteps } from "../replay/steps.ts";
import type { Step } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";
import { askCheck } from "./in-page.ts";

type Around = Pick<Parameters<typeof takeSteps>[2], "beforeStep" | "afterEach">;

const MAX_STEPS = 30;
/** The page has settled, and with mocked data a step's element is often not there at all. */
const SIGHT_MS = 300;

async function repeat(page: Page, steps: Step[], around: Around): Promise<string | undefined> {
  const { failedStep } = await takeSteps(page, steps, { ...around, anchor: undefined, progress() {} });
  return failedStep && `${failedStep.step} (${failedStep.problem})`;
}

/** Repeats a comment's steps, and names the first that fails, if one does. */
export async function repeatSteps(
  page: Page,
  all: Step[],
  isMocked: boolean,
  around: Around,
): Promise<string | undefined> {
  const steps = all.slice(0, MAX_STEPS);
  if (!isMocked) return repeat(page, steps, around);
  for (const step of steps.filter(({ action }) => action !== "navigate")) {
    const { problem } = await ask(page, "sightStep", { step, timeoutMs: SIGHT_MS });
    const taken = problem ? await askCheck(page, "standInFor", step) : step;
    if (!taken && step.action === "hover") continue;
    if (!taken) return `${oneLine(`${step.action} ${JSON.stringify(step.label ?? "")}`, 100)} (${problem})`;
    const failed = await repeat(page, [taken], around);
    await askCheck(page, "releaseStandIn", undefined);
    if (failed) return failed;
  }
  return undefined;
}
