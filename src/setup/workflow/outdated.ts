import { createHash } from "node:crypto";

/** Whether a gate's workflow has the trigger that GitHub blocks in public repositories. */
export const isOutdated = (workflow: string) => /^[^#\n]*\bpull_request_target\b/m.test(workflow);

/** Of the workflow that `init` wrote with that trigger, after `withoutVariants`. */
const UNEDITED_SHA256 = "610987cfe4bfe2e055fa4a0fa027c29514082f8850a9a10a02438d572293b4ee";

/** Takes out what differs between projects and package managers, and the versions that a bot may have raised. */
function withoutVariants(workflow: string): string {
  return workflow
    .replaceAll("\r\n", "\n")
    .replace(/^ +defaults:\n +run:\n +working-directory: .*\n/m, "")
    .replace(/^ +- uses: oven-sh\/setup-bun@.*\n/m, "")
    .replace(/(uses: .*)@.*/g, "$1")
    .replace(/- run: .*/g, "- run:");
}

/** Whether an outdated workflow can be replaced without losing anything that the user added to it. */
export function isUnedited(workflow: string): boolean {
  return createHash("sha256").update(withoutVariants(workflow)).digest("hex") === UNEDITED_SHA256;
}
