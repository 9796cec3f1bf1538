import { existsSync } from "node:fs";
import { everyBranchLog } from "../../git/branch-log.ts";
import type { Repository } from "../../git/repository.ts";
import { followedRenames } from "../../stores/file/folder.ts";

/**
 * Moves the reviews of branches that were renamed since Maple last looked, and gives whether there were any. It runs
 * before every write, so a new branch never has comments under a name that still holds another's.
 */
export async function moveRenamed(repository: Repository, home: string, creates: boolean): Promise<boolean> {
  if (!creates && !existsSync(home)) return false;
  const logs = everyBranchLog(repository);
  const done = followedRenames(home);
  const renames = logs.flatMap(({ branch, formerNames }) => formerNames.map((former) => ({ ...former, to: branch })));
  const due = renames
    .filter(({ key }) => !done.includes(key))
    .map(({ name, to, key, untilMs }) => {
      const isReused =
        logs.some(({ branch }) => branch === name) ||
        renames.some((other) => other.name === name && other.untilMs > untilMs);
      // A tab that was open during the rename may have gone on posting under the old name.
      return { from: name, to, key, untilMs: isReused ? untilMs : Number.POSITIVE_INFINITY };
    });
  if (due.length === 0) return false;
  const { moveReviews } = await import("../../stores/file/move.ts");
  await moveReviews(home, due);
  return true;
}
