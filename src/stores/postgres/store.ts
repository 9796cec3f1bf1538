import { applyChanges, type Change, localNaming, type Naming } from "../../review/change.ts";
import { mergeReviews } from "../../review/merge.ts";
import { numbered } from "../../review/numbers.ts";
import { withPictures } from "../pictures.ts";
import type { Records, Store } from "../store.ts";
import { postgresBoard } from "./board.ts";
import type { Database } from "./database.ts";
import { BACKUPS, postgresMedia } from "./media.ts";
import { pictureUseIn } from "./picture-use.ts";
import { readRecords, updateRecords } from "./records.ts";
import type { BranchWatcher } from "./watch.ts";

function recordIdOf(change: Change, naming: Naming): string {
  if (change.type === "post") return naming.commentId(change.seed);
  return change.type === "approve" ? naming.approvalId(change.seed) : change.id;
}

/** One project's part of a database. */
export function projectStore(database: Database, watch: BranchWatcher, project: string): Store {
  const records: Records = {
    isOnThisMachine: false,
    isPublic: async () => false,
    pictureUse: pictureUseIn(database, project),
    agents: postgresBoard(database, watch.agents, project),
    wordsOutlast: BACKUPS,

    read: async (branch) => ({ ...(await readRecords({ database, project, branch })), hints: [] }),

    async branchOf(commentId) {
      const select = "select branch from maple_records where id = $1 and project = $2 and kind = 'comments' limit 1";
      return (await database.query<{ branch: string }>(select, [commentId, project]))[0]?.branch;
    },

    async apply(branch, changes) {
      const naming = localNaming(branch);
      const place = { database, project, branch };
      const ids = changes.map((change) => recordIdOf(change, naming));
      const counted = changes.some(({ type }) => type === "post");
      const { review, ...saved } = await updateRecords(place, { ids, counted }, (before, commentCount) =>
        applyChanges(before, changes, { ...naming, commentCount }),
      );
      if (review.comments.every(({ id, number }) => number || !ids.includes(id))) return saved;
      // A comment that was stored without a number gets it from its place among all the others.
      const numbers = new Map(numbered((await readRecords(place)).comments).map(({ id, number }) => [id, number]));
      return { ...saved, comments: saved.comments.map((comment) => ({ ...comment, number: numbers.get(comment.id) })) };
    },

    async restore(branch, review) {
      const ids = [...review.comments, ...review.approvals].map(({ id }) => id);
      await updateRecords({ database, project, branch }, { ids }, (before) => ({
        review: mergeReviews([before, review]),
      }));
    },

    async branches() {
      const rows = await database.query<{ branch: string; open: number; total: number; changed_at: Date }>(
        "select branch, open, total, changed_at from maple_branches where project = $1",
        [project],
      );
      return rows.map(({ changed_at, ...summary }) => ({ ...summary, changedAt: changed_at.toISOString() }));
    },

    watch: (branch, onChange) => watch.comments(project, branch, onChange),
    explainEmpty: async () => `Check the branch's name, and that the project ${project} is the one that is meant.`,
  };
  return withPictures(records, [postgresMedia(database, project)]);
}
