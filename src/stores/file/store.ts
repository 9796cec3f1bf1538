import { promises as fs } from "node:fs";
import { join } from "node:path";
import { applyChanges, localNaming } from "../../review/change.ts";
import type { Review } from "../../review/comment.ts";
import { oneLine } from "../../review/describe.ts";
import { listed } from "../../review/filters.ts";
import { mergeReviews } from "../../review/merge.ts";
import { withPictures } from "../pictures.ts";
import type { BranchSummary, Records, Store } from "../store.ts";
import { countComments } from "../store.ts";
import { fileBoard } from "./board.ts";
import { damagedBranches } from "./damage.ts";
import { readDocument, readEveryFolder } from "./document.ts";
import { branchFolder, branchFolders, COMMENTS_FILE } from "./folder.ts";
import { ownMedia, pictureUseIn } from "./picture-use.ts";
import { watchFile } from "./watch.ts";

const MAX_BRANCHES_NAMED = 10;

async function explainEmpty(home: string): Promise<string> {
  const branches = [...new Set(listed((await readEveryFolder(home)).comments).map(({ branch }) => branch))];
  if (branches.length === 0) {
    return `${home} holds none for any branch. If reviewers comment on a pull request, set MAPLE_STORE=github with MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO and GITHUB_TOKEN.`;
  }
  const named = branches.slice(0, MAX_BRANCHES_NAMED).map((branch) => JSON.stringify(oneLine(branch, 100)));
  return `Check the branch's name. These have comments in ${home}: ${named.join(", ")}${branches.length > named.length ? ", …" : "."}`;
}

async function listBranches(home: string): Promise<BranchSummary[]> {
  const summaries: BranchSummary[] = [];
  for (const folder of await branchFolders(home)) {
    const file = join(folder, COMMENTS_FILE);
    const document = await readDocument(file).catch(() => undefined);
    const changedAt = (await fs.stat(file).catch(() => undefined))?.mtime.toISOString();
    if (!document) {
      const damaged = { open: 0, total: 0, changedAt, unreadable: true } as const;
      for (const branch of await damagedBranches(folder)) summaries.push({ branch, ...damaged });
      continue;
    }
    const { comments, approvals } = document;
    // Two branches can share a folder.
    for (const branch of new Set([...comments, ...approvals].map((record) => record.branch))) {
      const ours = comments.filter((comment) => comment.branch === branch);
      summaries.push({ branch, ...countComments(ours), changedAt });
    }
  }
  return summaries;
}

async function update<T extends { review: Review }>(home: string, branch: string, change: (before: Review) => T) {
  // Loaded late: the Stop hook only reads, and runs at the end of every turn.
  const { updateDocument } = await import("./write.ts");
  return updateDocument(home, branchFolder(home, branch), change);
}

/** The file store in `home`, a `.maple` folder that need not exist yet. */
export function fileStoreAt(home: string): Store {
  const fileOf = (branch: string) => join(branchFolder(home, branch), COMMENTS_FILE);
  const records: Records = {
    isOnThisMachine: true,
    isPublic: async () => false,
    pictureUse: pictureUseIn(home),
    agents: fileBoard(home),

    async read(branch) {
      const { comments, approvals } = await readDocument(fileOf(branch));
      const ours = (record: { branch: string }) => record.branch === branch;
      return { comments: comments.filter(ours), approvals: approvals.filter(ours), hints: [] };
    },

    async branchOf(commentId) {
      const { comments, failure } = await readEveryFolder(home);
      const branch = comments.find(({ id }) => id === commentId)?.branch;
      // The comment may be in the file that could not be read.
      if (branch === undefined && failure) throw failure.reason;
      return branch;
    },

    async apply(branch, changes) {
      const naming = localNaming(branch);
      const { review, ...saved } = await update(home, branch, (before) => applyChanges(before, changes, naming));
      return saved;
    },

    async restore(branch, review) {
      await update(home, branch, (before) => ({ review: mergeReviews([before, review]) }));
    },

    watch: (branch, onChange) => watchFile(fileOf(branch), onChange),
    branches: () => listBranches(home),
    explainEmpty: () => explainEmpty(home),
  };
  return withPictures(records, [ownMedia(home)]);
}
