import { existsSync } from "node:fs";
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createFolder, homeIn } from "../../stores/file/folder.ts";
import { withLock } from "../../stores/file/lock.ts";
import { hasEnded, newOwnerName } from "../../stores/file/lock-owner.ts";
import type { WorkCheckout } from "../checkout-state.ts";
import { pendingPatch, removeCopy } from "../copy/copy.ts";
import { commentsInPlay } from "./comments.ts";
import { readRun, runFile, type WorkRun } from "./run-file.ts";

const ownFolder = ({ gitFolder }: WorkCheckout) => join(gitFolder, "maple-work");
const runsFolder = (checkout: WorkCheckout) => join(ownFolder(checkout), "runs");

/** Where the output of the last agent that ended is kept. */
export const lastLog = (checkout: WorkCheckout) => join(ownFolder(checkout), "last-run.log");

/** Several `maple work` may share a checkout, and take turns to add and remove their runs. */
async function inTurnOn<T>(checkout: WorkCheckout, work: () => Promise<T>): Promise<T> {
  await mkdir(runsFolder(checkout), { recursive: true, mode: 0o700 });
  return withLock(ownFolder(checkout), work);
}

/**
 * The copy is below the checkout, so that a client trusts it as it trusts the project, and Node finds the packages.
 * A formatter, a linter or a test runner at the project's root passes over a folder named node_modules, and no other.
 * Clients keep a history for each folder that they have run in, so the same few names are used again.
 */
function freeCopyFolder(root: string): string {
  for (let slot = 1; ; slot++) {
    const folder = join(homeIn(root), ".work", "node_modules", String(slot));
    if (!existsSync(folder)) return folder;
  }
}

/** Gives a run its folder, and an empty one for its copy. */
export function openRun(plan: Omit<WorkRun, "folder" | "copy">): Promise<WorkRun> {
  return inTurnOn(plan, async () => {
    const run = { ...plan, folder: join(runsFolder(plan), newOwnerName()), copy: freeCopyFolder(plan.root) };
    await mkdir(run.folder);
    await writeFile(runFile(run.folder), JSON.stringify(run));
    await createFolder(homeIn(run.root), run.copy);
    return run;
  });
}

/** Saves the edits that were not committed, if there are any, and gives where. */
async function saveLeftovers(run: WorkRun): Promise<string[]> {
  const inPlay = commentsInPlay(run);
  const numbers = (inPlay.length > 0 ? inPlay : run.comments).flatMap(({ number }) => number ?? []);
  const which = [numbers.length === 1 ? "comment" : "comments", ...numbers].join("-");
  const name = join(ownFolder(run), `unfinished-${which}-at-${new Date().toISOString().replace(/[:.]/g, "-")}`);
  try {
    const patch = await pendingPatch(run);
    if (!patch) return [];
    await writeFile(`${name}.patch`, patch);
    return [`${name}.patch`];
  } catch {
    // Git cannot read all that an agent may leave, such as a repository with no commit.
    await cp(run.copy, name, { recursive: true, verbatimSymlinks: true });
    return [name];
  }
}

async function clearAway(run: WorkRun): Promise<string[]> {
  const saved = await saveLeftovers(run);
  await removeCopy(run);
  await rm(run.folder, { recursive: true, force: true });
  return saved;
}

/** Removes a run. Edits that were not committed are saved as a patch first, and its path is given. */
export const closeRun = (run: WorkRun) => inTurnOn(run, () => clearAway(run));

/** The same for each run whose `maple work` was killed. */
export function closeAbandonedRuns(checkout: WorkCheckout): Promise<string[]> {
  return inTurnOn(checkout, async () => {
    const patches: string[] = [];
    for (const owner of (await readdir(runsFolder(checkout))).filter(hasEnded)) {
      const folder = join(runsFolder(checkout), owner);
      const run = existsSync(runFile(folder)) ? readRun(folder) : undefined;
      // A checkout that was moved or copied has runs that name the old place, which is not ours to clear.
      if (run?.folder === folder) patches.push(...(await clearAway(run)));
      else await rm(folder, { recursive: true, force: true });
    }
    return patches;
  });
}
