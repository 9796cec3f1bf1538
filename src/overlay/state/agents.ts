import { signal } from "@preact/signals";
import { recall, remember } from "../../mock/tab-storage.ts";
import type { Comment } from "../../review/comment.ts";
import type { AgentActivity, WorkStage } from "../../review/wire.ts";
import { me } from "./session.ts";

const TOLD_KEY = "maple-outlook";

export const STAGES: Record<WorkStage, string> = {
  held: "Waiting for a member",
  waiting: "Waiting for an agent",
  working: "Agent is working",
  checking: "Agent is checking the fix",
};

/** What agents were doing at the last read. */
export const agents = signal<AgentActivity>();
/** Whether the `outlook` is shown beside the dock. */
export const isTellingOutlook = signal<boolean>();

/** A comment that was resolved in this tab has no stage, even before the next read says so. */
export const stageOf = (comment: Comment | undefined) =>
  comment && comment.status !== "resolved" ? agents.value?.progress[comment.id]?.stage : undefined;

export const isUnderWay = (stage: WorkStage | undefined) => stage === "working" || stage === "checking";

export const isGuest = () => !!me.value?.refused?.includes("send-to-agent");

export const nobodyListens = () => agents.value?.state === "none" || agents.value?.state === "open";

/** What becomes of a comment that this reviewer sends now. It is empty where nobody knows. */
export function outlook(): string {
  if (isGuest()) return "A team member decides what goes to the agent";
  if (nobodyListens()) return "No agent is listening";
  return agents.value?.state === "listening" ? `${agents.value.name} is listening` : "";
}

/** Shows the `outlook` after a send, unless it is the same as at this tab's last one. */
export function tellOutlook(): void {
  if (recall(TOLD_KEY) !== outlook()) isTellingOutlook.value = true;
  remember(TOLD_KEY, outlook());
}
