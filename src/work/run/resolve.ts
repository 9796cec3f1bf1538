import { findComment } from "../../agent/find.ts";
import { createReceipts } from "../../agent/receipts.ts";
import { resolveComment } from "../../agent/resolve.ts";
import type { ToolSession } from "../../agent/session.ts";
import { containsCommit, expandCommit } from "../../git/repository.ts";
import { oneLine } from "../../review/describe.ts";
import { landFix } from "../copy/land.ts";
import { gitText, MAPLES_IDENTITY } from "../git.ts";
import { noteEvent } from "./events.ts";
import type { WorkRun } from "./run-file.ts";

interface RunResolve {
  id: string;
  sha: string;
  note?: string | undefined;
  /** For the commit of the edits that wait. */
  message?: string | undefined;
  branch?: string | undefined;
}

/** The message of the last commit in the copy, if the agent has made one there itself. */
async function ownMessage({ copy }: WorkRun): Promise<string | undefined> {
  const last = await gitText({ cwd: copy }, "log", "-1", "--no-show-signature", "--format=%ce%n%B").catch(() => "");
  const [committer, ...message] = last.split("\n");
  return committer === MAPLES_IDENTITY.GIT_COMMITTER_EMAIL ? undefined : message.join("\n");
}

/** The commit on the checkout's branch that a resolve in a run stands for. Edits that wait are committed first. */
async function fixToResolve(
  run: WorkRun,
  session: ToolSession,
  { sha, note, message: given }: RunResolve,
): Promise<string> {
  const message = given?.trim() || (await ownMessage(run)) || oneLine(note ?? "", 200) || "Fix a review comment";
  const landed = await landFix(run, session, message);
  if (landed) return landed.sha;
  const branch = `refs/heads/${run.branch}`;
  const named = await expandCommit(run.root, sha);
  // A commit that the agent made in its copy is on no branch. What it holds has reached the branch by now.
  return named && (await containsCommit(run.root, branch, named)) ? named : branch;
}

/** A resolve by the agent of a run, through a tool or a command. */
export async function resolveInRun(
  run: WorkRun,
  session: ToolSession,
  request: RunResolve,
  receipts = createReceipts(run.root),
) {
  // Nothing is committed for a comment that does not exist.
  const { comment } = await findComment(session, request.id, request.branch);
  noteEvent(run, { type: "called", action: "other", id: comment.id });
  const sha = await fixToResolve(run, session, request);
  const answer = await resolveComment(
    { ...session, editsACopy: true },
    { actor: "agent", receipts },
    { ...request, id: comment.id, sha },
  );
  noteEvent(run, { type: "resolved", id: comment.id });
  return answer;
}
