import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { uncommittedCode } from "../git/not-code.ts";
import { containsCommit, expandCommit } from "../git/repository.ts";
import { gitLine } from "../git/run.ts";
import type { Attempt } from "../review/change-comment.ts";
import type { Comment } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { unknownFix } from "../review/fix/schema.ts";
import type { Snapshot } from "../stores/store.ts";
import { recordEdits, recordFix } from "./fix-record.ts";
import { namedIn, type SeenCommit, seenCommits } from "./seen-commits.ts";

/** The comment's time is from another machine's clock. */
const CLOCK_SLACK_MS = 300_000;
const MAX_PATHS_NAMED = 10;

export interface FixCommit {
  attempt: Attempt;
  /** The facts that suggest that the commit does not hold the fix, a sentence each. */
  doubts: string[];
  hints: string[];
}

async function isPushed(root: string, sha: string, head: string | undefined): Promise<boolean> {
  if (head && (await expandCommit(root, head))) return containsCommit(root, head, sha);
  // The head is unknown here, as when somebody else has pushed since the last fetch.
  if (await gitLine(root, "for-each-ref", "--count=1", "--contains", sha, "refs/remotes")) return true;
  return !head && !(await gitLine(root, "remote"));
}

/** The uncommitted files that may hold the fix. One that was last edited before the comment cannot. */
async function editsSince(root: string, { createdAt = "" }: Comment): Promise<string[]> {
  const sinceMs = Math.min(Date.parse(createdAt) || 0, Date.now()) - CLOCK_SLACK_MS;
  const paths = uncommittedCode(root);
  const stats = await Promise.all(paths.map((path) => lstat(join(root, path)).catch(() => undefined)));
  return paths.filter((_, index) => (stats[index]?.ctimeMs ?? sinceMs) >= sinceMs);
}

function seenDoubt(sha: string, seen: Pick<SeenCommit, "sha" | "what">): string {
  const relation = seen.sha === sha ? "is" : `adds nothing to ${seen.sha.slice(0, 7)}, which is`;
  return `The reviewer has already seen that code: ${sha.slice(0, 7)} ${relation} ${seen.what}.`;
}

function editsDoubt(paths: string[]): string {
  const named = paths.slice(0, MAX_PATHS_NAMED).map((path) => JSON.stringify(oneLine(path, 200)));
  const more = paths.length > named.length ? ` and ${paths.length - named.length} more` : "";
  return `There are uncommitted edits in ${named.join(", ")}${more}.`;
}

/** As after a switch of branch in the middle of a fix. On a pull request, the gate finds that out. */
async function otherBranchHint(root: string, sha: string, { branch }: Comment): Promise<string[]> {
  const tip = await expandCommit(root, `refs/heads/${branch}`);
  if (!tip || (await containsCommit(root, tip, sha))) return [];
  return [
    `Warning: the comment's branch, ${JSON.stringify(oneLine(branch, 100))}, does not have ${sha.slice(0, 7)}. Bring the fix to that branch, or say so with reply_to_comment.`,
  ];
}

/** What can be said of a commit with no checkout to look it up in. The gate then looks for that very commit. */
export function checkNamedCommit(given: string, comment: Comment, { pullRequest }: Snapshot): FixCommit {
  const sha = given.toLowerCase();
  if (!/^[0-9a-f]{7,64}$/.test(sha)) {
    throw new MapleError("not_a_hash", {
      kind: "invalid",
      problem: `Nothing was resolved: this server has no checkout, so it cannot tell which commit ${JSON.stringify(oneLine(given, 80))} is.`,
      fix: "Pass the hash of the fix's commit, as `git rev-parse HEAD` prints it.",
    });
  }
  const seen = namedIn(comment).findLast((each) => sameCommit(each.sha, sha));
  const held = `${pullRequest ? "The" : "Any"} gate holds until the pull request has ${sha.slice(0, 7)}, so push it. If you amend or rebase it, resolve again with the new hash.`;
  return {
    attempt: { sha, fix: unknownFix(sha) },
    doubts: seen ? [seenDoubt(sha, { ...seen, sha })] : [],
    hints: sameCommit(pullRequest?.head, sha) ? [] : [held],
  };
}

interface Setting {
  root: string | undefined;
  snapshot: Snapshot;
  /** False on a store whose reviews no pull request is ever held for. */
  mayBeGated: boolean;
  /** Whether the resolve is refused once for its doubts. To call again is then to say that other edits are not the fix. */
  isQuestioned: boolean;
  editsACopy: boolean | undefined;
}

/** What git knows about the commit that is said to fix a comment. */
export async function checkFixCommit(given: string, comment: Comment, setting: Setting): Promise<FixCommit> {
  const { root, snapshot, mayBeGated, isQuestioned } = setting;
  const { pullRequest, comments: review } = snapshot;
  const sha = root && (await expandCommit(root, given));
  if (!sha) {
    const held = pullRequest ? " The gate holds until the pull request has that commit." : "";
    const hint = `Warning: git does not know the commit ${JSON.stringify(oneLine(given, 80))} here, so it is recorded as given.${held}`;
    const attempt = { sha: given, ...(mayBeGated && { fix: unknownFix(given) }) };
    return { attempt, doubts: [], hints: [hint] };
  }

  const head = pullRequest?.head;
  const seen = await seenCommits(root, comment, sha);
  const offer = { root, sha, comment, review, seen, pullRequest };
  const [edits, pushed] = await Promise.all([
    setting.editsACopy ? [] : editsSince(root, comment),
    isPushed(root, sha, head),
  ]);
  const covering = seen.find(({ coversOffer }) => coversOffer);
  const doubts = [...(covering ? [seenDoubt(sha, covering)] : []), ...(edits.length > 0 ? [editsDoubt(edits)] : [])];

  // Where the commit brings something new, edits elsewhere are more likely the next comment's.
  const takesAnyEdit = !isQuestioned && (!!covering || !pullRequest);
  const inEdits = edits.length > 0 ? await recordEdits(offer, !takesAnyEdit) : undefined;
  if (inEdits || (edits.length > 0 && takesAnyEdit)) {
    const held = inEdits && pullRequest ? ", and the gate holds until they are pushed" : "";
    const hint = `${editsDoubt(edits)} The thread says "not committed yet"${held}. If they are not the fix, set them aside and resolve again.`;
    const fix = inEdits ?? (mayBeGated ? await recordFix(offer) : undefined);
    return { attempt: { sha, uncommitted: true, ...(fix && { fix }) }, doubts, hints: [hint] };
  }
  const fix = mayBeGated ? await recordFix(offer) : undefined;
  const unpushed = `${sha.slice(0, 7)} is not pushed yet. ${head ? "The" : "No preview shows the fix, and any"} gate holds until it is.`;
  const attempt = { sha, ...(fix && { fix }), ...(head && !pushed && { unpushedAt: head }) };
  const elsewhere = pullRequest ? [] : await otherBranchHint(root, sha, comment);
  return { attempt, doubts, hints: [...elsewhere, ...(pushed ? [] : [unpushed])] };
}
