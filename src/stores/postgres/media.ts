import { randomSeed } from "../../review/seed.ts";
import { asImage } from "../image.ts";
import type { Image, MediaStore } from "../store.ts";
import type { Database } from "./database.ts";

export async function insertImage(database: Database, project: string, key: string, { bytes }: Image): Promise<void> {
  const insert = "insert into maple_images (project, key, bytes) values ($1, $2, $3) on conflict do nothing";
  await database.query(insert, [project, key, bytes]);
}

export function postgresMedia(database: Database, project: string): MediaStore {
  return {
    connector: "postgres",

    async put(_branch, image) {
      const key = `shot-${randomSeed()}`;
      await insertImage(database, project, key, image);
      return { connector: "postgres", key, contentType: image.contentType };
    },

    async get(key) {
      const select = "select bytes from maple_images where project = $1 and key = $2";
      const [row] = await database.query<{ bytes: Buffer }>(select, [project, key]);
      return row && asImage(new Uint8Array(row.bytes));
    },
  };
}
