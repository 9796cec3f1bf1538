import type { Attempt } from "../review/change-comment.ts";
import type { Comment } from "../review/comment.ts";
import { isMapleError } from "../review/error.ts";
import { numberIn } from "../review/numbers.ts";
import { readingOf, versionOf } from "../review/version.ts";
import { act } from "../stores/store.ts";
import { afterPicture, checkOfCommit } from "./after.ts";
import type { Answer } from "./answer.ts";
import { authorFor } from "./author.ts";
import { brief } from "./brief.ts";
import { findComment } from "./find.ts";
import { checkFixCommit, checkNamedCommit } from "./fix-commit.ts";
import { forgetViews } from "./kept-views.ts";
import { forgetLogin } from "./logins/folder.ts";
import type { Receipts } from "./receipts.ts";
import { refuseOnce } from "./refusal.ts";
import type { ToolSession } from "./session.ts";
import { missHints } from "./suggested.ts";
import { inWritersTurn } from "./turns.ts";

interface Request {
  id: string;
  branch?: string | undefined;
  sha: string;
  note?: string | undefined;
}

/** An agent comes with what it has read. A person is never refused, and `byHand` leaves the gate nothing to look for. */
export type Resolver = { actor: "agent"; receipts: Receipts } | { actor: "person"; byHand?: boolean | undefined };

async function examine(session: ToolSession, resolver: Resolver, request: Request) {
  const { snapshot, comment } = await findComment(session, request.id, request.branch);
  const root = await session.checkout?.worktreeOf(comment.branch);
  const mayBeGated = session.store.pullRequests !== undefined;
  // A team server may not know of the pull request, though a workflow publishes its gate.
  const isQuestioned = resolver.actor === "agent" && (snapshot.pullRequest !== undefined || !session.checkout);
  const setting = { root, snapshot, mayBeGated, isQuestioned, editsACopy: session.editsACopy };
  const { attempt, doubts, hints } = session.checkout
    ? await checkFixCommit(request.sha, comment, setting)
    : checkNamedCommit(request.sha, comment, snapshot);

  if (resolver.actor === "agent") {
    // After a switch of branch, a number may mean a comment that this agent has never seen.
    const mustHaveRead = numberIn(request.id) !== undefined;
    await refuseOnce(resolver.receipts, comment, { doubts: isQuestioned ? doubts : [], mustHaveRead });
  } else if (resolver.byHand) return { comment, root, attempt: { sha: attempt.sha }, hints: [] };
  return { comment, root, attempt, hints };
}

export async function resolveComment(
  session: ToolSession,
  resolver: Resolver,
  request: Request,
): Promise<Answer<Comment>> {
  const { store, checkout } = session;
  const { comment, root, attempt, hints } = await examine(session, resolver, request);
  const { id, branch } = comment;
  const receipts = resolver.actor === "agent" ? resolver.receipts : undefined;

  const [by, after, check] = await Promise.all([
    authorFor(session, resolver.actor),
    afterPicture(session, root, comment, attempt.sha),
    checkOfCommit(root, comment, attempt.sha),
  ]);
  const { attachments } = after;
  const { note } = request;
  const resolution: Attempt = {
    ...attempt,
    ...(note?.trim() ? { note } : {}),
    ...(attachments && { attachments }),
    ...(check && { check }),
  };
  const save = () =>
    act(store, branch, by, [{ type: "resolve", id, resolution, ifStill: receipts && versionOf(comment) }]);
  const saving = root && !store.isOnThisMachine ? inWritersTurn(root, save) : save();
  const { comments, warnings = [] } = await saving.catch(async (error) => {
    if (receipts && isMapleError(error) && error.code === "changed_meanwhile") {
      await refuseOnce(receipts, (await findComment(session, id, branch)).comment, {});
    }
    throw error;
  });

  const [resolved = comment] = comments;
  await receipts?.set(id, { ...readingOf(comment), status: readingOf(resolved).status });
  for (const warning of warnings) session.warn?.(warning);
  const at = resolved.resolution?.at;
  if (after.comesLater && at) session.attachLater?.({ id, branch, at });
  else await Promise.all([forgetViews(root, [id]), checkout && forgetLogin(checkout.folder, id)]);
  return { json: brief(resolved), hints: [...hints, ...after.hints, ...missHints(comment, check), ...warnings] };
}
