import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { broken, type Finding, note, ok } from "../finding.ts";
import { mapleCommand, type ProjectLayout } from "../project.ts";
import { GATE_WORKFLOW_PATH } from "../workflow/gate.ts";
import { isOutdated } from "../workflow/outdated.ts";
import { TRIGGER_WORKFLOW_NAME, TRIGGER_WORKFLOW_PATH } from "../workflow/trigger.ts";
import { type ProgramSettings, storeName } from "./reading.ts";

/** Whether a push would start the gate's workflow, if the project has one. */
export function checkWorkflow(project: ProjectLayout): Finding[] {
  const file = join(project.top, GATE_WORKFLOW_PATH);
  if (!existsSync(file)) return [];
  const workflow = readFileSync(file, "utf8");
  const fix = `Run \`${mapleCommand(project, "init --workflow")}\`, and merge the result into the default branch.`;
  if (isOutdated(workflow)) {
    const message = `${GATE_WORKFLOW_PATH} runs on pull_request_target. GitHub blocks that in public repositories, and elsewhere it can run a stacked pull request's code with the workflow's rights.`;
    return [broken("workflow_outdated", message, fix)];
  }
  if (workflow.includes(TRIGGER_WORKFLOW_NAME) && !existsSync(join(project.top, TRIGGER_WORKFLOW_PATH))) {
    return [broken("no_trigger_workflow", `${TRIGGER_WORKFLOW_PATH} is missing, so no push publishes the gate.`, fix)];
  }
  return [ok("workflow", `${GATE_WORKFLOW_PATH} is started by pushes and comments.`)];
}

/** Whether the agents read the comments that the gate's workflow judges, if the project has one. */
export function checkWorkflowStore(project: ProjectLayout, servers: readonly ProgramSettings[]): Finding[] {
  const other = servers.find(({ settings }) => settings.store.kind !== "github");
  if (!other || !existsSync(join(project.top, GATE_WORKFLOW_PATH))) return [];
  const message = `${GATE_WORKFLOW_PATH} judges the comments on pull requests, but an agent reads ${storeName(other)}. That agent never sees what holds the merge, and its own comments hold nothing there.`;
  const fix = `Run \`${mapleCommand(project, "init --store github")}\`, or delete the workflow if no review is kept on a pull request.`;
  return [note("workflow_store_differs", message, fix)];
}
