import { appendFile, mkdir, readdir, rename } from "node:fs/promises";
import { join, parse } from "node:path";
import { type Approval, attachmentsOf, type Comment, type Review } from "../../review/comment.ts";
import { isMapleError } from "../../review/error.ts";
import { numbered, numberedBeside } from "../../review/numbers.ts";
import { readDocument } from "./document.ts";
import { branchFolder, COMMENTS_FILE, createFolder, followedRenames, RENAMES_FILE, unwritable } from "./folder.ts";
import { withLock } from "./lock.ts";
import { updateDocument } from "./write.ts";

export interface Rename {
  from: string;
  to: string;
  /** Later records are those of another branch, which took the name. */
  untilMs: number;
  /** Kept once the review has moved, so that it moves only once. */
  key: string;
}

type Item = Comment | Approval;

const timeOf = (item: Item) => Date.parse(String(item.createdAt ?? item.at)) || 0;
const has = (items: readonly Item[], { id, branch }: Item) =>
  items.some((item) => item.id === id && item.branch === branch);

function joined<T extends Item>(present: T[], moved: T[], branch: string): T[] {
  const added = moved.map((item) => ({ ...item, branch })).filter((item) => !has(present, item));
  return [...present, ...added].sort((a, b) => timeOf(a) - timeOf(b));
}

/** Every number is written down, so that none depends on the order of the file. Those that were there stay as they are. */
function withNumbers(all: Comment[], moved: Comment[], branch: string): Comment[] {
  const present = numbered(all.filter((comment) => comment.branch === branch));
  const added = numbered(moved).filter((comment) => !has(present, { ...comment, branch }));
  const others = all.filter((comment) => comment.branch !== branch);
  return joined([...others, ...present], numberedBeside(present, added), branch);
}

/** What each rename takes along. All is read before anything moves, since two branches may have swapped names. */
async function plan(home: string, renames: readonly Rename[]): Promise<(Rename & Review)[]> {
  const moves: (Rename & Review)[] = [];
  const taken: Item[] = [];
  for (const each of renames.toSorted((a, b) => a.untilMs - b.untilMs)) {
    const document = await readDocument(join(branchFolder(home, each.from), COMMENTS_FILE));
    const goes = (item: Item) => item.branch === each.from && timeOf(item) < each.untilMs && !has(taken, item);
    const move = { ...each, comments: document.comments.filter(goes), approvals: document.approvals.filter(goes) };
    taken.push(...move.comments, ...move.approvals);
    if (move.comments.length + move.approvals.length > 0) moves.push(move);
  }
  return moves;
}

async function movePictures(comments: readonly Comment[], from: string, to: string): Promise<void> {
  const keys = new Set(comments.flatMap(attachmentsOf).map(({ key }) => key));
  for (const name of await readdir(from).catch(() => [])) {
    if (!keys.has(parse(name).name)) continue;
    await mkdir(to, { recursive: true });
    await rename(join(from, name), join(to, name));
  }
}

/** Copies before it removes, so a process that is killed in between loses nothing, and the next one finishes. */
async function carryOut(
  home: string,
  { from, to, comments, approvals }: Pick<Rename, "from" | "to"> & Review,
): Promise<void> {
  const [source, target] = [branchFolder(home, from), branchFolder(home, to)];
  await updateDocument(home, target, (before) => ({
    review: {
      comments: withNumbers(before.comments, comments, to),
      approvals: joined(before.approvals, approvals, to),
    },
  }));
  await movePictures(comments, join(source, "media"), join(target, "media"));
  await updateDocument(home, source, (before) => ({
    review: {
      comments: before.comments.filter((comment) => !has(comments, comment)),
      approvals: before.approvals.filter((approval) => !has(approvals, approval)),
    },
  }));
}

async function whileLocked(home: string, move: () => Promise<void>): Promise<void> {
  try {
    await createFolder(home, home);
    await withLock(home, move);
  } catch (error) {
    throw isMapleError(error) ? error : unwritable(home, error);
  }
}

/** Moves each renamed branch's review, with its pictures, to the branch's new name. */
export function moveReviews(home: string, renames: readonly Rename[]): Promise<void> {
  return whileLocked(home, async () => {
    const done = followedRenames(home);
    const due = renames.filter(({ key }) => !done.includes(key));
    for (const move of await plan(home, due)) await carryOut(home, move);
    await appendFile(join(home, RENAMES_FILE), due.map(({ key }) => `${key}\n`).join(""));
  });
}

/** Moves all of one branch's review into another's, for good. */
export function joinReview(home: string, from: string, to: string): Promise<void> {
  return whileLocked(home, async () => {
    const { comments, approvals } = await readDocument(join(branchFolder(home, from), COMMENTS_FILE));
    const goes = ({ branch }: Item) => branch === from;
    await carryOut(home, { from, to, comments: comments.filter(goes), approvals: approvals.filter(goes) });
  });
}
