import type { Workspace } from "../local/workspace.ts";
import type { Comment } from "../review/comment.ts";
import { listed, type Status } from "../review/status.ts";
import type { Snapshot } from "../stores/store.ts";
import { type Answer, hintsOf } from "./answer.ts";
import { brief } from "./brief.ts";

export function newestFirst(comments: readonly Comment[]): Comment[] {
  const time = ({ createdAt = "" }: Comment) => Date.parse(createdAt) || 0;
  return comments.toReversed().sort((a, b) => time(b) - time(a));
}

/** A wrong branch or store looks just like a review that nobody has begun, so an empty one says what to check. */
export async function explainReview(workspace: Workspace, branch: string, snapshot: Snapshot): Promise<string[]> {
  const hints = hintsOf(snapshot);
  if (snapshot.comments.length > 0) return hints;
  const causes = [
    `There are no comments on the branch ${JSON.stringify(branch)}.`,
    /^#?\d+$/.test(branch) && "That looks like a pull request's number; give its branch's name.",
    ...hints,
    await (await workspace.backend()).explainEmpty(branch),
  ];
  return [causes.filter(Boolean).join(" ")];
}

export async function listComments(
  workspace: Workspace,
  { branch: named, statuses = [] }: { branch?: string | undefined; statuses?: readonly Status[] | undefined },
): Promise<Answer<Comment[]>> {
  const branch = workspace.branch(named);
  const snapshot = await (await workspace.backend()).store.read(branch);
  const wanted = listed(snapshot.comments).filter(({ status }) => statuses.length === 0 || statuses.includes(status));
  return { json: newestFirst(wanted).map(brief), hints: await explainReview(workspace, branch, snapshot) };
}
