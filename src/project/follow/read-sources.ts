import { type BranchLog, hasRenames, predates } from "../../git/branch-log.ts";
import type { Comment } from "../../review/comment.ts";
import { listed } from "../../review/filters.ts";
import { compare } from "../../review/merge.ts";
import { followedRenames } from "../../stores/file/folder.ts";
import type { Snapshot } from "../../stores/store.ts";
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
  const { inheritedBy, notInherited } = await import("./renames-elsewhere.ts");
  if (heir) {
    const comments = await inheritedBy(repository, heir, branch, snapshot);
    const isAnothers = comments.length === 0 && snapshot.comments.length > 0;
    return { ...source, snapshot: isAnothers ? { comments, approvals: [], hints: [] } : { ...snapshot, comments } };
  }
  // Asked for from anywhere else, the name means what it means in the store.
  if (log?.branch !== branch || setting.checkedOut() !== branch) return { ...source, snapshot };
  return { ...source, snapshot: { ...snapshot, comments: await notInherited(repository, log, snapshot) } };
}

/** On files, moves the reviews of renamed branches, and gives whether there were any. Only a write `creates` the folder. */
export async function moveReviews({ repository, home }: FollowSetting, { creates = false } = {}): Promise<boolean> {
  if (!repository || !home || !hasRenames(repository)) return false;
  const { moveRenamed } = await import("./renames-on-files.ts");
  return moveRenamed(repository, home, creates);
}

/** Reads the files once the reviews of renamed branches have moved. That takes every branch's log, so it needs a sign. */
async function afterMoves(setting: FollowSetting, home: string, leads: Leads, readAll: () => Promise<SourceRead[]>) {
  const log = leads.sources.length === 1 ? leads.log : undefined;
  if (log?.formerNames.length === 0) {
    const reads = await readAll();
    const mayBeAnothers = reads[0]?.snapshot.comments.some(({ createdAt }) => predates(createdAt, log));
    return mayBeAnothers && (await moveReviews(setting)) ? readAll() : reads;
  }
  // Whoever followed this branch's renames also followed the one that freed its name.
  const followed = followedRenames(home);
  if (!log?.formerNames.every(({ key }) => followed.includes(key))) await moveReviews(setting);
  return readAll();
}

/** Reads each source. The one that new comments go to comes first. */
export async function readSources(setting: FollowSetting, leads: Leads): Promise<[SourceRead, ...SourceRead[]]> {
  const readAll = () => Promise.all(leads.sources.map((source) => readSource(setting, source, leads.log)));
  const reads = await (setting.home ? afterMoves(setting, setting.home, leads, readAll) : readAll());
  const candidates = setting.home ? reads.filter(({ joins }) => !joins) : reads;
  const main =
    candidates.find(({ snapshot }) => snapshot.pullRequest || hasComments(snapshot)) ?? (reads[0] as SourceRead);
  const joining = reads.find(
    ({ joins, snapshot }) => joins && snapshot.comments.length + snapshot.approvals.length > 0,
  );
  if (setting.home && joining) {
    const { joinReview } = await import("../../stores/file/move.ts");
    await joinReview(setting.home, joining.branch, main.branch);
    return readSources(setting, leads);
  }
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
