import { join } from "node:path";
import { applyChanges } from "../../review/change.ts";
import { oneLine } from "../../review/describe.ts";
import { listed } from "../../review/status.ts";
import type { StoreWithMedia } from "../store.ts";
import { readDocument } from "./document.ts";
import { branchFolder, branchFolders, COMMENTS_FILE } from "./folder.ts";
import { fileMedia } from "./media.ts";
import { watchFile } from "./watch.ts";

const MAX_BRANCHES_NAMED = 10;

async function readEveryFolder(home: string) {
  const folders = await branchFolders(home);
  const results = await Promise.allSettled(folders.map((folder) => readDocument(join(folder, COMMENTS_FILE))));
  return {
    comments: results.flatMap((result) => (result.status === "fulfilled" ? result.value.comments : [])),
    failure: results.find((result) => result.status === "rejected"),
  };
}

/** The likely cause of an empty review. */
export async function explainEmpty(home: string): Promise<string> {
  const branches = [...new Set(listed((await readEveryFolder(home)).comments).map(({ branch }) => branch))];
  if (branches.length === 0) {
    return `${home} holds none for any branch. If reviewers comment on a pull request, set MAPLE_STORE=github with MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO and GITHUB_TOKEN.`;
  }
  const named = branches.slice(0, MAX_BRANCHES_NAMED).map((branch) => JSON.stringify(oneLine(branch, 100)));
  return `Check the branch's name. These have comments in ${home}: ${named.join(", ")}${branches.length > named.length ? ", …" : "."}`;
}

/** The file store in `home`, a `.maple` folder that need not exist yet. */
export function fileStoreAt(home: string): StoreWithMedia {
  const fileOf = (branch: string) => join(branchFolder(home, branch), COMMENTS_FILE);
  return {
    kind: "file",
    media: fileMedia(home),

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
      // Loaded late: the Stop hook only reads, and runs at the end of every turn.
      const { updateDocument } = await import("./write.ts");
      const naming = {
        branch,
        commentId: (seed: string) => `loc_${seed}`,
        approvalId: (seed: string) => `app_${seed}`,
      };
      const { comments, approvals } = await updateDocument(home, branchFolder(home, branch), (review) =>
        applyChanges(review, changes, naming),
      );
      return { comments, approvals };
    },

    watch: (branch, onChange) => watchFile(fileOf(branch), onChange),
  };
}
