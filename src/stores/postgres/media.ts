import { asImage } from "../image.ts";
import type { MediaStore } from "../store.ts";
import type { Database } from "./database.ts";

export const BACKUPS = "Backups of the database are not changed.";

export function postgresMedia(database: Database, project: string): MediaStore {
  return {
    connector: "postgres",
    picturesOutlast: BACKUPS,

    async put(_branch, { bytes, contentType }, key) {
      const insert = "insert into maple_images (project, key, bytes) values ($1, $2, $3) on conflict do nothing";
      await database.query(insert, [project, key, bytes]);
      return { connector: "postgres", key, contentType };
    },

    async get({ key }) {
      const select = "select bytes from maple_images where project = $1 and key = $2";
      const [row] = await database.query<{ bytes: Buffer }>(select, [project, key]);
      return row && asImage(new Uint8Array(row.bytes));
    },

    async remove(_branch, key) {
      await database.query("delete from maple_images where project = $1 and key = $2", [project, key]);
    },

    list(prefix) {
      const select = "select key from maple_images where project = $1 and key like $2";
      return database.query<{ key: string }>(select, [project, `${prefix}%`]);
    },
  };
}
