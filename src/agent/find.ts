import { assertBranch } from "../review/branch-name.ts";
import { notFound } from "../review/change.ts";
import type { Comment } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { numberIn } from "../review/numbers.ts";
import type { Snapshot } from "../stores/store.ts";
import { branchOfCall, type ToolSession } from "./session.ts";
import { waitsForMember } from "./waits-for-member.ts";

interface FoundComment {
  /** The comment's whole review. */
  snapshot: Snapshot;
  comment: Comment;
}

/** Throws if a comment is missing from a review only because it is held back. */
export function assertNotHeldBack({ heldBack = [] }: Snapshot, name: string): void {
  const number = numberIn(name);
  const held = heldBack.find((each) => (number ? each.number === number : each.id === name));
  if (held) throw waitsForMember(held);
}

async function findByNumber(session: ToolSession, number: number, named: string | undefined): Promise<FoundComment> {
  const branch = branchOfCall(session, named);
  const snapshot = await session.store.read(branch);
  const comment = snapshot.comments.find((each) => each.number === number);
  if (comment && !comment.withdrawn) return { snapshot, comment };
  assertNotHeldBack(snapshot, String(number));
  throw new MapleError("not_found", {
    kind: "not_found",
    problem: `Comment ${number} of the branch ${JSON.stringify(branch)} ${comment ? "was deleted" : "does not exist"}.`,
    fix: "List the comments again, or give a comment's id.",
  });
}

/** A comment by its number on the branch named or under review, or by its id wherever it is. */
export async function findComment(session: ToolSession, id: string, named?: string): Promise<FoundComment> {
  const number = numberIn(id);
  if (number) return findByNumber(session, number, named);
  const { store } = session;
  const branch = named ? assertBranch(named) : await store.branchOf(id);
  if (branch === undefined) throw notFound(id);
  const snapshot = await store.read(branch);
  const comment = snapshot.comments.find((each) => each.id === id && !each.withdrawn);
  if (comment) return { snapshot, comment };
  assertNotHeldBack(snapshot, id);

  const elsewhere = named && (await store.branchOf(id));
  if (!elsewhere || elsewhere === branch) throw notFound(id);
  throw new MapleError("other_branch", {
    kind: "not_found",
    problem: `Comment ${id} is on the branch ${JSON.stringify(elsewhere)}, not on ${JSON.stringify(branch)}.`,
    fix: "Name that branch, or none.",
  });
}
