import type { PictureUse } from "../store.ts";
import type { Database } from "./database.ts";

const BIRTH = `
  select extract(epoch from applied_at)::text as made, (select oid from pg_database where datname = current_database())
  from maple_migrations where version = 1`;

// Records are JSON as JSON.stringify writes it, and a deleted comment's names no picture.
const FEW_UNSHOWN = `
  select key from unnest($2::text[]) as key where not exists (
    select from maple_records where project = $1 and strpos(body, '"key":"' || key || '"') > 0
  )`;

/** Beyond this, one slower pass over the records beats a quick one for each key. */
const FEW_KEYS = 10;
const MANY_UNSHOWN = `
  select key from unnest($2::text[]) as key
  except
  select (regexp_matches(body, '"key":"([^"]+)"', 'g'))[1] from maple_records where project = $1 and kind = 'comments'`;

/** Without the credentials, which change. A copy of the database has the same rows, but another address. */
function addressOf({ connectionString }: Database): string {
  return connectionString.replace(/\/\/.*@/, "//").replace(/\?.*/, "");
}

export function pictureUseIn(database: Database, project: string): PictureUse {
  let id: string | undefined;
  return {
    async storeId() {
      id ??= JSON.stringify([addressOf(database), await database.query(BIRTH), project]);
      return id;
    },

    async unshown(keys) {
      const select = keys.length > FEW_KEYS ? MANY_UNSHOWN : FEW_UNSHOWN;
      return (await database.query<{ key: string }>(select, [project, keys])).map(({ key }) => key);
    },
  };
}
