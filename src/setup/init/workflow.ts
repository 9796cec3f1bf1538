import { join } from "node:path";
import { CannotEdit } from "../edit/text.ts";
import type { ProjectLayout } from "../project.ts";
import { GATE_WORKFLOW_PATH, gateWorkflow } from "../workflow/gate.ts";
import { isOutdated, isUnedited } from "../workflow/outdated.ts";
import { TRIGGER_WORKFLOW, TRIGGER_WORKFLOW_PATH } from "../workflow/trigger.ts";
import { type InitPlan, planEdit, planFile } from "./plan.ts";

/** Plans the gate's two workflows. One that is there already stays, unless it is outdated and has no edits. */
export function planWorkflows(plan: InitPlan, { top, installedIn }: ProjectLayout): void {
  const workflow = gateWorkflow(installedIn);
  function edit(existing: string): string {
    if (!isOutdated(existing)) return existing || workflow;
    if (isUnedited(existing)) return workflow;
    throw new CannotEdit("runs on pull_request_target, but has edits. Empty it first, and repeat them afterwards");
  }
  planEdit(plan, { file: join(top, GATE_WORKFLOW_PATH), purpose: "the merge gate's workflow", edit });
  planFile(plan, join(top, TRIGGER_WORKFLOW_PATH), "the workflow that starts it on a push", TRIGGER_WORKFLOW);
}
