import { applyChanges, type Change, type Naming } from "../../review/change.ts";
import type { StoreWithMedia } from "../store.ts";
import type { Database } from "./database.ts";
import { postgresMedia } from "./media.ts";
import { readRecords, updateRecords } from "./records.ts";
import type { WatchBranch } from "./watch.ts";

function subjectOf(change: Change, naming: Naming): string {
  if (change.type === "post") return naming.commentId(change.seed);
  return change.type === "approve" ? naming.approvalId(change.seed) : change.id;
}

/** One project's part of a database. Ids are the file store's, so a review can move between the two. */
export function projectStore(database: Database, watch: WatchBranch, project: string): StoreWithMedia {
  return {
    kind: "postgres",
    media: postgresMedia(database, project),

    read: async (branch) => ({ ...(await readRecords({ database, project, branch })), hints: [] }),

    async branchOf(commentId) {
      const select = "select branch from maple_records where id = $1 and project = $2 and kind = 'comments' limit 1";
      return (await database.query<{ branch: string }>(select, [commentId, project]))[0]?.branch;
    },

    async apply(branch, changes) {
      const naming: Naming = { branch, commentId: (seed) => `loc_${seed}`, approvalId: (seed) => `app_${seed}` };
      const { comments, approvals } = await updateRecords(
        { database, project, branch },
        changes.map((change) => subjectOf(change, naming)),
        (before) => applyChanges(before, changes, naming),
      );
      return { comments, approvals };
    },

    watch: (branch, onChange) => watch(project, branch, onChange),
  };
}
