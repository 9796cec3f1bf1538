import { mergeReviews } from "../../review/merge.ts";
import type { Database } from "../../stores/postgres/database.ts";
import { insertImage } from "../../stores/postgres/media.ts";
import { updateRecords } from "../../stores/postgres/records.ts";
import { projectStore } from "../../stores/postgres/store.ts";
import type { WatchBranch } from "../../stores/postgres/watch.ts";
import type { Reviews } from "./storage.ts";

export function postgresReviews(database: Database, watch: WatchBranch, project: string): Reviews {
  const store = projectStore(database, watch, project);
  return {
    store,
    media: store.media,

    async branches() {
      const rows = await database.query<{ branch: string; open: number; total: number; changed_at: Date }>(
        "select branch, open, total, changed_at from maple_branches where project = $1",
        [project],
      );
      return rows.map(({ changed_at, ...summary }) => ({ ...summary, changedAt: changed_at.toISOString() }));
    },

    async restore(branch, review) {
      const ids = [...review.comments, ...review.approvals].map(({ id }) => id);
      await updateRecords({ database, project, branch }, ids, (before) => ({ review: mergeReviews([before, review]) }));
    },

    imageOf: (_branch, { key }) => store.media.get(key),

    async restoreImage(_branch, key, image) {
      await insertImage(database, project, key, image);
      return { connector: store.media.connector, key };
    },
  };
}
