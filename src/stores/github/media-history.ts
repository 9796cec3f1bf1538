import type { GitCommit, GitData } from "../../github/git-data.ts";
import { ifMissing } from "../../github/refusal.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";

// 0.1.0 committed each picture to the default branch, where deleting the file leaves it in the history.

export const SHOTS_FOLDER = "shots";
export const COMMIT_MESSAGES = { add: "Add a screenshot", remove: "Delete a screenshot", fold: "Keep the screenshots" };

const MAX_PAGES = 50;
const MAX_ATTEMPTS = 3;

const isOurs = ({ commit, parents }: GitCommit) =>
  parents.length <= 1 && Object.values(COMMIT_MESSAGES).includes(commit.message.trim());

function staysInHistory(file: string, why: string): MapleError {
  return new MapleError("picture_in_history", {
    problem: `${file} is deleted, but stays in the media repository's history: ${why}.`,
    fix: "Remove it from there with git filter-repo.",
  });
}

/** The newest commit that must stay as it is. Undefined where Maple made them all. */
async function findBase(git: GitData, head: GitCommit): Promise<GitCommit | undefined> {
  let oldest = head;
  for (let page = 1; page <= MAX_PAGES; page++) {
    for (const commit of await git.history(head.sha, { page })) {
      if (!isOurs(commit)) return commit;
      if (commit.parents.length === 0) return undefined;
      oldest = commit;
    }
  }
  return oldest;
}

async function filesBesideShots(git: GitData, commit: GitCommit | undefined): Promise<string> {
  const entries = commit ? await git.entriesOf(commit.commit.tree.sha).catch(ifMissing) : [];
  // GitHub does not serve a tree with nothing in it.
  return JSON.stringify((entries ?? []).filter(({ path }) => path !== SHOTS_FOLDER));
}

/**
 * Takes a file that has been deleted out of the default branch's history, by folding Maple's latest commits into one.
 * Nobody else's commit is rewritten, and the branch moves only if nothing was added to it meanwhile.
 */
export async function forgetFile(git: GitData, file: string): Promise<void> {
  const { node_id: repositoryId, default_branch: branch } = await git.about();
  let refusal: string | undefined;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const [head] = await git.history(branch);
    if (!head || (await git.history(head.sha, { file })).length === 0) return;
    const base = await findBase(git, head);
    const isUnderBase = base && (await git.history(base.sha, { file })).length > 0;
    // A person may have used one of Maple's messages.
    if (isUnderBase || (await filesBesideShots(git, head)) !== (await filesBesideShots(git, base))) {
      throw staysInHistory(file, "removing it would rewrite a commit that Maple did not make");
    }
    const folded = await git.createCommit(COMMIT_MESSAGES.fold, head.commit.tree.sha, base ? [base.sha] : []);
    refusal = await git.swapRef(repositoryId, `heads/${branch}`, head.sha, folded);
    if (refusal === undefined) return;
  }
  throw staysInHistory(file, `GitHub would not move the branch ${branch} (${oneLine(refusal ?? "", 200)})`);
}
