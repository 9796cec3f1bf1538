import { setTimeout as sleep } from "node:timers/promises";
import { type BranchPull, pullsOfBranch, RecentMap } from "../../github/index.ts";
import { sharedWork } from "../../queue/shared-work.ts";
import type { WithRepository } from "../gate-jobs/app-repositories.ts";
import { noteExpiry, noteId } from "../gate-jobs/notes.ts";
import type { Log } from "../log.ts";
import type { Project, Registry } from "../storage/registry.ts";

/** A review is read and written even while GitHub is down, so a request waits no longer for it than this. */
const PATIENCE_MS = 3_000;
/** After a failure, and before a number that GitHub did not know for the branch is asked about again. */
const PAUSE_MS = 30_000;

interface KnownPullsOptions {
  registry: Registry;
  withRepository: WithRepository;
  /** How long a note is believed. With webhooks that is for good, since each of them has it renewed. */
  believeMs: number;
  log: Log;
}

/** What a team's servers know of the pull requests of each branch's name. All of it is newest first. */
export function knownPulls({ registry, withRepository, believeMs, log }: KnownPullsOptions) {
  const pausedUntilMs = new RecentMap<string, number>(1_000);
  const share = sharedWork<BranchPull[] | undefined>();
  const isPaused = (key: string) => Date.now() < (pausedUntilMs.get(key) ?? 0);
  const pause = (key: string) => pausedUntilMs.set(key, Date.now() + PAUSE_MS);
  const noteOf = (project: Project, branch: string) => registry.get("branch", noteId(project.repository, branch));

  /** Asks GitHub, and throws if it will not say. */
  async function renew(project: Project, branch: string, named?: number): Promise<BranchPull[]> {
    const before = (await noteOf(project, branch))?.pulls ?? [];
    const numbers = before.filter(({ state }) => state === "open").map(({ number }) => number);
    const found = await withRepository(project, (repository) =>
      pullsOfBranch(repository, branch, named ? [named, ...numbers] : numbers),
    );
    // GitHub lists a fork's closed pull requests only to somebody who knows the fork.
    const past = before.filter(({ number, state }) => state !== "open" && !found.some((now) => now.number === number));
    const pulls = [...found, ...past].sort((a, b) => b.number - a.number);
    const id = noteId(project.repository, branch);
    await registry.put("branch", { id, pulls, notedAt: new Date().toISOString(), expiresAt: noteExpiry() });
    return pulls;
  }

  /** The same for a request, which gets undefined if GitHub fails or is slow. */
  async function current(project: Project, branch: string, named?: number): Promise<BranchPull[] | undefined> {
    if (isPaused(project.id)) return undefined;
    const asking = renew(project, branch, named).catch((error) => {
      log("warn", "pull_requests_unread", { project: project.id, error });
      return undefined;
    });
    const pulls = await Promise.race([asking, sleep(PATIENCE_MS, undefined, { ref: false })]);
    if (!pulls) pause(project.id);
    return pulls;
  }

  /** From the note, where that will do. Undefined if nothing is known, or GitHub could not be asked about `named`. */
  async function recall(project: Project, branch: string, named?: number): Promise<BranchPull[] | undefined> {
    const note = await noteOf(project, branch);
    const key = JSON.stringify([project.id, branch, named]);
    const covers = (pulls: BranchPull[] = []) => !named || pulls.some(({ number }) => number === named);
    const usable = covers(note?.pulls) || isPaused(key) ? note : undefined;
    if (usable && Date.now() - Date.parse(usable.notedAt) < believeMs) return usable.pulls;
    const pulls = await share(key, () => current(project, branch, named));
    if (pulls && !covers(pulls)) pause(key);
    return pulls ?? usable?.pulls;
  }

  return {
    renew,
    current,
    recall,
    noted: async (project: Project, branch: string) => (await noteOf(project, branch))?.pulls,
  };
}

export type KnownPulls = ReturnType<typeof knownPulls>;
