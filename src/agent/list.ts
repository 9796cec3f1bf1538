import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { isAdvice, listed } from "../review/filters.ts";
import { numberIn } from "../review/numbers.ts";
import type { Status } from "../review/status.ts";
import type { Snapshot, Store } from "../stores/store.ts";
import { type Answer, hintsOf } from "./answer.ts";
import { brief } from "./brief.ts";
import { assertNotHeldBack } from "./find.ts";
import { takenFrom, takenHints } from "./presence/claims.ts";
import type { ToolSession } from "./session.ts";
import { branchOfCall } from "./session.ts";
import { isForAgent } from "./work.ts";

export function newestFirst(comments: readonly Comment[]): Comment[] {
  const time = ({ createdAt = "" }: Comment) => Date.parse(createdAt) || 0;
  return comments.toReversed().sort((a, b) => time(b) - time(a));
}

/** A wrong branch or store looks just like a review that nobody has begun, so an empty one says what to check. */
export async function explainReview(store: Store, branch: string, snapshot: Snapshot): Promise<string[]> {
  const hints = hintsOf(snapshot);
  if (snapshot.comments.length > 0 || snapshot.heldBack?.length) return hints;
  const causes = [
    `There are no comments on the branch ${JSON.stringify(branch)}.`,
    /^#?\d+$/.test(branch) && "That looks like a pull request's number; give its branch's name.",
    ...hints,
    await store.explainEmpty(),
  ];
  return [causes.filter(Boolean).join(" ")];
}

/** Looks among all of a branch's comments, so that a page's last one still marks the place once resolved or deleted. */
function following(comments: Comment[], id: string): Comment[] {
  const index = comments.findIndex((comment) => comment.id === id || comment.number === numberIn(id));
  if (index >= 0) return comments.slice(index + 1);
  throw new MapleError("bad_cursor", {
    kind: "invalid",
    problem: `This branch has no comment ${JSON.stringify(oneLine(id, 80))} to list after.`,
    fix: "Pass the id of the last comment on the page before, or leave `after` out to start again.",
  });
}

function adviceHints(comments: Comment[]): string[] {
  const numbers = comments.flatMap((comment) =>
    isAdvice(comment) && comment.status !== "resolved" ? `${comment.number}` : [],
  );
  const hint = `These are findings of a check that nobody has asked to have fixed, and they hold nothing: ${oneLine(numbers.join(", "), 600)}.`;
  return numbers.length > 0 ? [hint] : [];
}

interface Request {
  branch?: string | undefined;
  statuses?: readonly Status[] | undefined;
  after?: string | undefined;
}

export async function listComments(
  session: ToolSession,
  { branch: named, statuses = [], after }: Request,
): Promise<Answer<Comment[]>> {
  const branch = branchOfCall(session, named);
  const snapshot = await session.store.read(branch);
  if (after) assertNotHeldBack(snapshot, after);
  const all = newestFirst(snapshot.comments);
  const wanted = listed(after ? following(all, after) : all).filter(
    ({ status }) => statuses.length === 0 || statuses.includes(status),
  );
  const taken = takenHints(await takenFrom(session, branch, snapshot, wanted.filter(isForAgent)));
  return {
    json: wanted.map(brief),
    hints: [...taken, ...adviceHints(wanted), ...(await explainReview(session.store, branch, snapshot))],
  };
}
