import type { BranchLog } from "../../git/branch-log.ts";
import type { Comment } from "../../review/comment.ts";
import { listed } from "../../review/filters.ts";
import { compare } from "../../review/merge.ts";
import type { Snapshot } from "../../stores/store.ts";
import { inheritedBy, notInherited, predates } from "./renames-elsewhere.ts";
import { moveRenamed } from "./renames-on-files.ts";
import type { FollowSetting, Leads, ReviewSource } from "./setting.ts";

export interface SourceRead extends ReviewSource {
  snapshot: Snapshot;
}

export const hasComments = ({ comments }: Snapshot) => listed(comments).length > 0;

async function readSource(setting: FollowSetting, source: ReviewSource, log?: BranchLog): Promise<SourceRead> {
  const { store, repository, home } = setting;
  const { branch, pullRequest, heir } = source;
  const snapshot = await store.read(branch, pullRequest);
  if (home || !repository) return { ...source, snapshot };
  if (heir) {
    const comments = await inheritedBy(repository, heir, branch, snapshot);
    const isAnothers = comments.length === 0 && snapshot.comments.length > 0;
    return { ...source, snapshot: isAnothers ? { comments, approvals: [], hints: [] } : { ...snapshot, comments } };
  }
  // Asked for from anywhere else, the name means what it means in the store.
  if (log?.branch !== branch || setting.checkedOut() !== branch) return { ...source, snapshot };
  return { ...source, snapshot: { ...snapshot, comments: await notInherited(repository, log, snapshot) } };
}

/** Whether the branch has its review to itself, as far as that can be told before reading it. */
const isPlain = ({ log, sources }: Leads) => log?.formerNames.length === 0 && sources.length === 1;

/** Reads the files once the reviews of renamed branches have moved. That takes every branch's log, so it needs a sign. */
async function afterMoves(leads: Leads, move: () => Promise<unknown>, readAll: () => Promise<SourceRead[]>) {
  const { log } = leads;
  if (log && isPlain(leads)) {
    const reads = await readAll();
    if (!reads[0]?.snapshot.comments.some((comment) => predates(comment, log))) return reads;
    if (!(await move())) return reads;
  } else await move();
  return readAll();
}

/** Reads each source. The one that new comments go to comes first. */
export async function readSources(setting: FollowSetting, leads: Leads): Promise<[SourceRead, ...SourceRead[]]> {
  const { repository, home } = setting;
  const readAll = () => Promise.all(leads.sources.map((source) => readSource(setting, source, leads.log)));
  const reads = await (home && repository
    ? afterMoves(leads, () => moveRenamed(repository, home), readAll)
    : readAll());
  const main = reads.find(({ snapshot }) => snapshot.pullRequest || hasComments(snapshot)) ?? (reads[0] as SourceRead);
  return [main, ...reads.filter((read) => read !== main)];
}

/** Each source counts from 1. Counting by age leaves the first one's numbers as they were, and later ones change none. */
function numberedAsOne(comments: Comment[]): Comment[] {
  const oldestFirst = comments.toSorted((a, b) => compare(a.createdAt ?? "", b.createdAt ?? ""));
  return oldestFirst.map((comment, index) => ({ ...comment, number: index + 1 }));
}

/** The sources' reviews as one. Each comment keeps the name that it is filed under. */
export function asOneReview([main, ...others]: [SourceRead, ...SourceRead[]]): Snapshot {
  if (others.length === 0) return main.snapshot;
  const snapshots = [main, ...others].map(({ snapshot }) => snapshot);
  const unreadable = snapshots.find((snapshot) => snapshot.unreadable)?.unreadable;
  const parts = snapshots.map((snapshot) => snapshot.comments).filter((part) => part.length > 0);
  const comments = parts.length > 1 ? numberedAsOne(parts.flat()) : parts.flat();
  const approvals = snapshots.flatMap((snapshot) => snapshot.approvals);
  return { ...main.snapshot, comments, approvals, ...(unreadable && { unreadable }) };
}
