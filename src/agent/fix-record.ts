import {
  type FixFocus,
  filesEdited,
  filesFixedBy,
  forkPoint,
  lastHadOf,
  originOfCommit,
  presenceAt,
  rebasedTree,
} from "../git/fix-of.ts";
import { containsCommit, expandCommit } from "../git/repository.ts";
import { git } from "../git/run.ts";
import type { Comment } from "../review/comment.ts";
import { type Fix, type FixedFile, unknownFix } from "../review/fix/schema.ts";
import { MAX_FIX_JSON_CHARS } from "../review/limits.ts";
import { parseSource } from "../review/source.ts";
import type { Snapshot } from "../stores/store.ts";
import { keptOfLastAttempt, undoneOfShared } from "./fix-attempts.ts";
import type { SeenCommit } from "./seen-commits.ts";

/** How far back from the given commit to look for the one with the change. */
const MAX_COMMITS = 50;

/** The commit that a comment is resolved with. */
export interface Offer {
  root: string;
  sha: string;
  comment: Comment;
  /** All of its review's comments. */
  review: readonly Comment[];
  seen: SeenCommit[];
  pullRequest: Snapshot["pullRequest"];
}

type KnownFix = Fix & { files: FixedFile[] };

const isPointedAt = ({ places }: FixFocus, { path }: FixedFile) => places.some((place) => place.path === path);

async function focusOf({ root, sha, comment: { anchor = {} }, pullRequest }: Offer): Promise<FixFocus> {
  const named = [anchor.place, anchor, anchor.definedAt, ...(anchor.usedAt ?? [])];
  const places = named.flatMap((place) => parseSource(place?.source) ?? []);
  return { places, base: await forkPoint(root, sha, pullRequest?.base) };
}

/** The branch's own commits that came after `excluded` and changed something, newest first. */
async function commitsSince({ root, sha }: Offer, excluded: string[], paths = ["."]) {
  const options = ["--first-parent", "--no-merges", `--max-count=${MAX_COMMITS}`, "--no-show-signature"];
  const log = await git(root, "log", ...options, "--format=%H %at", sha, "--not", ...excluded, "--", ...paths);
  return [...(log ?? "").matchAll(/^(\w+) (\d+)$/gm)].map(([, commit = "", at]) => ({ commit, second: Number(at) }));
}

/** Drops the last spots of the file that has the most, then the last files, until the record is within its limit. */
function fitted(fix: KnownFix): Fix {
  const count = (file: FixedFile) => file.spots?.length ?? 0;
  while (JSON.stringify(fix).length > MAX_FIX_JSON_CHARS) {
    const fullest = fix.files.reduce((most, file) => (count(file) >= count(most) ? file : most));
    if (count(fullest) > 2) fullest.spots?.pop();
    else if (fix.files.length > 1) fix.files.pop();
    else return { commit: fix.commit, origin: fix.origin };
  }
  return fix;
}

/** An agent that commits several fixes often names the last commit for all of them. */
async function fixedEarlier(offer: Offer, focus: FixFocus, excluded: string[]): Promise<FixedFile[]> {
  const postedSecond = Math.floor(Date.parse(offer.comment.createdAt ?? "") / 1000);
  const paths = focus.places.map(({ path }) => path);
  const touching = await commitsSince(offer, focus.base ? [...excluded, focus.base] : excluded, paths);
  const earlier = touching.find(({ second }) => second >= postedSecond);
  const files = earlier ? await filesFixedBy(offer.root, [earlier.commit], focus) : [];
  return files.filter((file) => isPointedAt(focus, file));
}

/**
 * After an amend or a squash, a commit also holds work that was there before, and that says nothing about the fix. The
 * fix is then what it adds to its earlier version. Undefined where the commit is all new.
 */
async function foldedIn({ root, sha, seen, pullRequest }: Offer, focus: FixFocus, own: KnownFix) {
  const head = await expandCommit(root, pullRequest?.head ?? "");
  for (const version of [...(head ? [head] : []), ...seen.map((each) => each.sha)]) {
    const earlier = await lastHadOf(root, version);
    if ((await containsCommit(root, sha, earlier)) || (await containsCommit(root, earlier, sha))) continue;
    const hasSameOrigin = (await originOfCommit(root, earlier)) === own.origin;
    if (!hasSameOrigin && !(await presenceAt(root, earlier, own.files)).includes("kept")) continue;
    const files = await filesFixedBy(root, [await rebasedTree(root, earlier, focus.base), sha], focus);
    if (files.length > 0) return files;
  }
  return undefined;
}

/** What the gate is to look for. Undefined if the commit changes nothing that the reviewer saw. */
export async function recordFix(offer: Offer): Promise<Fix | undefined> {
  const { root, sha, seen, comment } = offer;
  const since = seen.find(({ coversOffer }) => !coversOffer)?.sha;
  if (seen.length > 0 && !since) return undefined;
  const excluded = since ? [since] : [];
  const [[latest], focus] = await Promise.all([commitsSince(offer, excluded), focusOf(offer)]);
  if (!latest) return undefined;

  const [origin, files] = await Promise.all([
    originOfCommit(root, latest.commit),
    filesFixedBy(root, [latest.commit], focus),
  ]);
  const folded = await foldedIn(offer, focus, { ...unknownFix(sha), origin, files });
  const undoes = await undoneOfShared(root, sha, comment, offer.review);
  const known = { ...unknownFix(sha), ...(undoes.length > 0 && { undoes }) };
  // Without the origin, which an amended commit shares with its version that lacks the fix.
  if (folded) return fitted({ ...known, files: folded });
  const isElsewhere = focus.places.length > 0 && !files.some((file) => isPointedAt(focus, file));
  const earlier = isElsewhere ? await fixedEarlier(offer, focus, excluded) : [];
  const completed = await keptOfLastAttempt(root, sha, comment);
  return fitted({ ...known, origin, files: [...earlier, ...completed, ...files] });
}

/**
 * The uncommitted edits as a fix. With `onlyPointedAt`, just those in the files that the comment points at. Undefined
 * if there are none.
 */
export async function recordEdits(offer: Offer, onlyPointedAt: boolean): Promise<Fix | undefined> {
  const focus = await focusOf(offer);
  const edited = await filesEdited(offer.root, focus);
  const files = edited.filter((file) => !onlyPointedAt || isPointedAt(focus, file));
  return files.length > 0 ? fitted({ ...unknownFix(offer.sha), files }) : undefined;
}
