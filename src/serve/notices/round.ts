import { setTimeout as sleep } from "node:timers/promises";
import type { Lease } from "../../stores/postgres/lease.ts";
import { DAY_MS } from "../access/credentials.ts";
import type { Project } from "../storage/registry.ts";
import type { BranchMark, Happening, Redated, Told } from "./entries.ts";
import { type NoticeParts, warnUnread } from "./parts.ts";
import { deliveriesFor } from "./queue.ts";
import { readBranch } from "./read-branch.ts";
import { recipientsOf } from "./recipients.ts";
import { LONG_AGO, redatedIn, timesOf } from "./redated.ts";

/** A change is dated before it is stored, and by another machine's clock, so the horizon stays this far behind. */
const LATE_MS = 300_000;
/** How long a review that nobody touches is remembered as unfinished. */
const ABANDONED_MS = 90 * DAY_MS;
/** A round that reads more branches than this rests between them, so that requests come first. */
const BRISK_READS = 50;
const REST_MS = 4;

export interface Round {
  project: Project;
  /** The branches that this server has written to. */
  flagged: ReadonlySet<string>;
  /** Whether to ask the store which others have changed. Only such a round moves the horizon. */
  looksAround: boolean;
  /** Until then, a burst that is still going on is left for a later round. */
  patientUntilMs: number;
  lease: Lease;
}

const newMark = (branch: string): BranchMark => ({ branch, keys: [], unfinished: [], latestMs: 0 });

/** A server that dies in here leaves `outgoing` for the next, which queues the same deliveries under the same ids. */
async function queueOutgoing({ storage: { registry } }: NoticeParts, told: Told): Promise<void> {
  if (told.outgoing.length === 0) return;
  for (const delivery of told.outgoing) await registry.put("delivery", delivery);
  await registry.put("told", { ...told, outgoing: [] });
}

/** The branches that may have changed since they were read, with their stamps. Undefined if the store will not say. */
async function changedBranches(parts: NoticeParts, project: Project, marks: Map<string, BranchMark>, fromMs: number) {
  const summaries = await parts.storage
    .storeOf(project)
    .branches()
    .catch(warnUnread(parts, { project: project.id }));
  if (!summaries) return undefined;
  const stamps = new Map<string, string | undefined>();
  for (const { branch, heldAtMs } of marks.values()) if (heldAtMs !== undefined) stamps.set(branch, undefined);
  for (const { branch, changedAt, open, total, unreadable } of summaries) {
    const stamp = `${changedAt} ${open} ${total}`;
    const isUnchanged = Date.parse(changedAt ?? "") < fromMs || stamp === marks.get(branch)?.stamp;
    // On GitHub, what an agent does leaves the time as it was.
    if (!isUnchanged || unreadable || parts.settings.ledger) stamps.set(branch, stamp);
  }
  return stamps;
}

const imports = (entries: Redated[]) => entries.filter(({ at }) => at === LONG_AGO).length;

/**
 * Finds what people have not been told of a project, and queues one message for each of them. All is worked out from
 * what is stored, so a round that is cut short loses nothing. False if it has to be run again.
 */
export async function runRound(parts: NoticeParts, round: Round): Promise<boolean> {
  const { storage, reviews, settings, log, stopping } = parts;
  const { project } = round;
  const recipients = await recipientsOf(parts, project.id);
  if (recipients.length === 0) return true;
  const startedMs = Date.now();
  const told = await storage.registry.get("told", project.id);
  if (told) await queueOutgoing(parts, told);
  const sinceMs = Math.min(...recipients.map(({ since }) => Date.parse(since)));
  const fromMs = Math.max(told?.horizonMs ?? 0, sinceMs);
  // An earlier mark may be from before a time in which nobody listened, and no rounds ran.
  const current = told?.branches.filter(({ latestMs }) => latestMs >= sinceMs);
  const marks = new Map(current?.map((mark) => [mark.branch, mark]));
  // A file's time can be a little behind the clock that dated what is in it.
  const stamps = round.looksAround ? await changedBranches(parts, project, marks, fromMs - 2_000) : undefined;

  const redated = await redatedIn(storage.registry, project);
  const found: Happening[] = [];
  const branches = [...new Set([...round.flagged, ...(stamps?.keys() ?? [])])];
  for (const [index, branch] of branches.entries()) {
    if (stopping.aborted) return false;
    if (index >= BRISK_READS) await sleep(REST_MS);
    const before = { ...(marks.get(branch) ?? newMark(branch)), stamp: stamps?.get(branch) };
    try {
      const reading = { reviews, project, horizonMs: fromMs, redated: timesOf(redated, branch) };
      const { mark, fresh } = await readBranch(reading, before);
      marks.set(branch, mark);
      for (const happening of fresh) found.push(happening);
    } catch (error) {
      if (before.heldAtMs === undefined) log("warn", "notices_unread", { project: project.id, branch, error });
      marks.set(branch, { ...before, latestMs: Date.now(), heldAtMs: before.heldAtMs ?? fromMs });
    }
  }
  // An import notes its keys before it writes, so this notices one whose comments were taken for news.
  if (imports(await redatedIn(storage.registry, project)) > imports(redated)) return false;
  // Other servers may be taking the rest of the burst.
  const isGoingOn = found.some(({ at }) => Date.now() - Date.parse(at) < settings.notices.quietMs);
  if (isGoingOn && Date.now() < round.patientUntilMs) return false;

  const horizonMs = stamps ? Math.max(fromMs, startedMs - LATE_MS) : fromMs;
  const isNeeded = ({ latestMs, heldAtMs, unfinished }: BranchMark) =>
    heldAtMs !== undefined || latestMs >= horizonMs - (unfinished.length > 0 ? ABANDONED_MS : 0);
  const outgoing = await deliveriesFor(parts, recipients, found);
  const next = { id: project.id, horizonMs, branches: [...marks.values()].filter(isNeeded), outgoing };
  if (!(await round.lease.isHeld())) return false;
  await storage.registry.put("told", next);
  await queueOutgoing(parts, next);
  return true;
}
