import type { ToolSession } from "../../agent/session.ts";
import type { Comment } from "../../review/comment.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { numberIn } from "../../review/numbers.ts";
import { eventsOf, noteEvent } from "./events.ts";
import type { RunComment, WorkRun } from "./run-file.ts";

export const shortLabel = ({ number, id }: RunComment) => `#${number ?? oneLine(id, 40)}`;

/** Whether the agent meant this comment by an id or a number. */
export const isNamed = ({ id, number }: RunComment, name: string | undefined) =>
  !!name && (id === name || (number !== undefined && number === numberIn(name)));

/**
 * The comments that the edits in a run's copy may be for. The prompt quotes each, so the agent need not have read one to
 * have begun it. Only a resolve rules one out, since it commits all that waits.
 */
export function commentsInPlay(run: WorkRun): RunComment[] {
  const events = eventsOf(run);
  return run.comments.filter(
    (comment) => events.findLast((event) => "id" in event && isNamed(comment, event.id))?.type !== "resolved",
  );
}

/** Says which of those have been taken from the agent, if any. `shown` is the review without what is held. */
export function takenBack(run: WorkRun, shown: readonly Comment[]): string | undefined {
  const clauses = commentsInPlay(run).flatMap((comment) => {
    const now = shown.find(({ id }) => id === comment.id);
    if (!now) return `${shortLabel(comment)} is held again or was removed`;
    return now.withdrawn ? `${shortLabel(comment)} was deleted` : [];
  });
  return clauses.join(", and ") || undefined;
}

/** Nobody can tell which edit was for which comment, so none is committed once a comment has been taken back. */
export async function assertStillWanted(run: WorkRun, { store }: ToolSession): Promise<void> {
  const what = takenBack(run, (await store.read(run.review)).comments);
  if (!what) return;
  noteEvent(run, { type: "taken back", what });
  throw new MapleError("taken_back", {
    kind: "conflict",
    problem: `Nothing was committed, because ${what}.`,
    fix: "Stop here. Maple starts the other comments again.",
  });
}
