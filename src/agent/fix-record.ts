import { filesFixedBy, forkPoint, hasPartOf, lastHadOf, originOfCommit, rebasedTree } from "../git/fix-of.ts";
import { containsCommit, expandCommit } from "../git/repository.ts";
import { git } from "../git/run.ts";
import type { Comment } from "../review/comment.ts";
import { type Fix, type FixedFile, unknownFix } from "../review/fix/schema.ts";
import { MAX_FIX_JSON_CHARS } from "../review/limits.ts";
import { parseSource } from "../review/source.ts";
import type { Snapshot } from "../stores/store.ts";
import type { SeenCommit } from "./seen-commits.ts";

/** How far back from the given commit to look for the one with the change. */
const MAX_COMMITS = 50;

/** The files that a comment points at. */
function pathsOf({ anchor = {} }: Comment): string[] {
  const places = [anchor.place, anchor, anchor.definedAt, ...(anchor.usedAt ?? [])];
  return places.flatMap((place) => parseSource(place?.source)?.path ?? []);
}

/** The branch's own commits that came after `excluded` and changed something, newest first. */
async function commitsSince(root: string, sha: string, excluded: string[], paths: string[] = []) {
  const options = [
    "--first-parent",
    "--no-merges",
    `--max-count=${MAX_COMMITS}`,
    "--format=%H %at",
    "--no-show-signature",
  ];
  const log = await git(
    root,
    "log",
    ...options,
    sha,
    "--not",
    ...excluded,
    "--",
    ...(paths.length > 0 ? paths : ["."]),
  );
  return [...(log ?? "").matchAll(/^(\w+) (\d+)$/gm)].map(([, commit = "", at]) => ({ commit, second: Number(at) }));
}

/** Drops spots from the file that has the most, then whole files from the end, until the record is within its limit. */
function fitted(fix: Fix & { files: FixedFile[] }): Fix {
  const count = (file: FixedFile) => file.spots?.length ?? 0;
  while (JSON.stringify(fix).length > MAX_FIX_JSON_CHARS) {
    const fullest = fix.files.reduce((most, file) => (count(file) >= count(most) ? file : most));
    if (count(fullest) > 1) fullest.spots = fullest.spots?.filter((_, index) => index % 2 === 0);
    else if (fix.files.length > 1) fix.files.pop();
    else return { commit: fix.commit, origin: fix.origin };
  }
  return fix;
}

interface Offer {
  sha: string;
  comment: Comment;
  seen: SeenCommit[];
  pullRequest: Snapshot["pullRequest"];
}

/** An agent that commits several fixes often names the last commit for all of them. */
async function fixedEarlier(root: string, { sha, comment }: Offer, excluded: string[], base: string | undefined) {
  const first = pathsOf(comment);
  const postedSecond = Math.floor(Date.parse(comment.createdAt ?? "") / 1000);
  const touching = await commitsSince(root, sha, base ? [...excluded, base] : excluded, first);
  const earlier = touching.find(({ second }) => second >= postedSecond);
  const files = earlier ? await filesFixedBy(root, [earlier.commit], { base, first }) : [];
  return files.filter(({ path }) => first.includes(path));
}

/**
 * After an amend or a squash, a commit also holds work that was there before, and that says nothing about the fix. The
 * fix is then what it adds to its earlier version. Undefined where the commit is all new.
 */
async function foldedIn(root: string, offer: Offer, own: Fix & { files: FixedFile[] }, base: string | undefined) {
  const { sha, comment, seen, pullRequest } = offer;
  const head = await expandCommit(root, pullRequest?.head ?? "");
  for (const version of [...(head ? [head] : []), ...seen.map((each) => each.sha)]) {
    const earlier = await lastHadOf(root, version);
    if ((await containsCommit(root, sha, earlier)) || (await containsCommit(root, earlier, sha))) continue;
    const isRewrite =
      (await originOfCommit(root, earlier)) === own.origin || (await hasPartOf(root, earlier, own.files));
    if (!isRewrite) continue;
    const files = await filesFixedBy(root, [await rebasedTree(root, earlier, base), sha], {
      base,
      first: pathsOf(comment),
    });
    if (files.length > 0) return files;
  }
  return undefined;
}

/** What the gate is to look for. Undefined if the commit changes nothing that the reviewer saw. */
export async function recordFix(root: string, offer: Offer): Promise<Fix | undefined> {
  const { sha, comment, seen, pullRequest } = offer;
  const since = seen.find(({ coversOffer }) => !coversOffer)?.sha;
  if (seen.length > 0 && !since) return undefined;
  const excluded = since ? [since] : [];
  const [[latest], base] = await Promise.all([
    commitsSince(root, sha, excluded),
    forkPoint(root, sha, pullRequest?.base),
  ]);
  if (!latest) return undefined;

  const first = pathsOf(comment);
  const [origin, files] = await Promise.all([
    originOfCommit(root, latest.commit),
    filesFixedBy(root, [latest.commit], { base, first }),
  ]);
  const own = { ...unknownFix(sha), origin, files };
  const folded = await foldedIn(root, offer, own, base);
  // Without the origin, which an amended commit shares with its version that lacks the fix.
  if (folded) return fitted({ ...unknownFix(sha), files: folded });
  const isElsewhere = first.length > 0 && !files.some(({ path }) => first.includes(path));
  return fitted(
    isElsewhere ? { ...own, files: [...(await fixedEarlier(root, offer, excluded, base)), ...files] } : own,
  );
}
