import { randomSeed } from "../../review/seed.ts";
import { asImage } from "../image.ts";
import { isKeyOfBranch, keyOf } from "../image-key.ts";
import type { MediaStore } from "../store.ts";
import type { Database } from "./database.ts";

// A comment can name any key, so a picture stays while a record of another branch names it.
const DELETE_UNLESS_SHOWN = `
  delete from maple_images where project = $1 and key = $2 and not exists (
    select from maple_records where project = $1 and branch <> $3 and strpos(body, to_json($2::text)::text) > 0
  )`;

export function postgresMedia(database: Database, project: string): MediaStore {
  return {
    connector: "postgres",

    async put(_branch, { bytes, contentType }, key = `shot-${randomSeed()}`) {
      const insert = "insert into maple_images (project, key, bytes) values ($1, $2, $3) on conflict do nothing";
      await database.query(insert, [project, key, bytes]);
      return { connector: "postgres", key, contentType };
    },

    async get({ key }) {
      const select = "select bytes from maple_images where project = $1 and key = $2";
      const [row] = await database.query<{ bytes: Buffer }>(select, [project, key]);
      return row && asImage(new Uint8Array(row.bytes));
    },

    async remove(branch, key) {
      await database.query(DELETE_UNLESS_SHOWN, [project, key, branch]);
    },
  };
}

/** The same for comments that are kept elsewhere. No record here says whose a picture is, so its key has to. */
export function postgresMediaAlone(database: Database, project: string): MediaStore {
  const media = postgresMedia(database, project);
  return {
    ...media,
    put: async (branch, image) => media.put(branch, image, await keyOf(branch, image)),
    async remove(branch, key) {
      if (await isKeyOfBranch(key, branch)) await media.remove(branch, key);
    },
  };
}
