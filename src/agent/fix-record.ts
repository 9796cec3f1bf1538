import { filesFixedBy, forkPoint, originsFrom, rebasedTree, type Span } from "../git/fix-of.ts";
import { containsCommit } from "../git/repository.ts";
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

  const [[origin, ...before], [seenOrigin = ""]] = await Promise.all([
    originsFrom(root, latest.commit, MAX_COMMITS),
    since ? originsFrom(root, since, 1) : [],
  ]);
  // After an amend or a squash, the commit also holds the work that was reviewed, which says nothing about the fix.
  const isFolded = since && !before.includes(seenOrigin) && !(await containsCommit(root, sha, since));
  const span: Span = isFolded ? [await rebasedTree(root, since, base), sha] : [latest.commit];
  const first = pathsOf(comment);
  const files = await filesFixedBy(root, span, { base, first });
  if (!isFolded && first.length > 0 && !files.some(({ path }) => first.includes(path))) {
    files.unshift(...(await fixedEarlier(root, offer, excluded, base)));
  }
  // An amended commit has the same origin as its version without the fix.
  return fitted({ ...unknownFix(sha), ...(!isFolded && { origin }), files });
}
