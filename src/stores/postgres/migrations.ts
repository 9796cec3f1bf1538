import type pg from "pg";
import { MapleError } from "../../review/error.ts";

/**
 * Append only: a database records how many of these it has had.
 * Records are text, not jsonb, which refuses \u0000 and reorders keys.
 */
const MIGRATIONS = [
  `create table maple_branches (
     project text collate "C" not null,
     branch text collate "C" not null,
     version integer not null,
     open integer not null,
     total integer not null,
     changed_at timestamptz not null default now(),
     primary key (project, branch)
   );
   create table maple_records (
     project text collate "C" not null,
     branch text collate "C" not null,
     id text collate "C" not null,
     kind text not null check (kind in ('comments', 'approvals')),
     position bigint generated always as identity,
     body text not null,
     primary key (project, branch, id)
   );
   create index maple_records_by_id on maple_records (id);
   create table maple_images (
     project text collate "C" not null,
     key text collate "C" not null,
     bytes bytea not null,
     primary key (project, key)
   );
   alter table maple_images alter bytes set storage external;
   create table maple_registry (
     kind text collate "C" not null,
     id text collate "C" not null,
     body text not null,
     primary key (kind, id)
   );`,
  // Unlogged, so that heartbeats reach neither the write-ahead log nor a replica. After a crash, agents repeat themselves.
  `create unlogged table maple_agents (
     project text collate "C" not null,
     branch text collate "C" not null,
     stamp text not null,
     changes integer not null default 1,
     entries text not null,
     written_at timestamptz not null default now(),
     primary key (project, branch)
   );`,
  `create table maple_leases (
     name text collate "C" primary key,
     holder text not null,
     ends_at timestamptz not null
   );
   create table maple_tallies (
     name text collate "C" primary key,
     bytes bigint not null,
     ends_at timestamptz
   );`,
];

async function versionOf(client: pg.ClientBase): Promise<number> {
  const { rows } = await client.query("select coalesce(max(version), 0) as version from maple_migrations");
  if (rows[0].version <= MIGRATIONS.length) return rows[0].version;
  throw new MapleError("database_too_new", {
    problem: `The database has version ${rows[0].version} of Maple's tables, from a newer Maple than this one. It was left as it is.`,
    fix: "Upgrade maple-loop.",
  });
}

async function assertUnicode(client: pg.ClientBase): Promise<void> {
  const encoding = (await client.query("show server_encoding")).rows[0].server_encoding;
  if (encoding === "UTF8" || encoding === "SQL_ASCII") return;
  throw new MapleError("database_encoding", {
    problem: `The database's encoding is ${encoding}, which cannot hold everything that reviewers write.`,
    fix: "Use one made with: createdb --encoding UTF8 --template template0",
  });
}

/** Brings the tables up to date, all or nothing. After a failure the caller drops the connection, which rolls back. */
export async function migrate(client: pg.ClientBase): Promise<void> {
  // Up to date is the usual case, and needs neither the lock nor the right to create tables.
  const { rows } = await client.query("select to_regclass('maple_migrations') is not null as present");
  if (rows[0].present && (await versionOf(client)) === MIGRATIONS.length) return;

  await assertUnicode(client);
  await client.query("begin isolation level read committed");
  // Before anything is created: two "create table if not exists" at once can both try.
  await client.query("select pg_advisory_xact_lock(hashtext('maple_migrations'))");
  await client.query(
    "create table if not exists maple_migrations (version integer primary key, applied_at timestamptz not null default now())",
  );
  const applied = await versionOf(client);
  for (const [index, migration] of MIGRATIONS.entries()) {
    if (index < applied) continue;
    await client.query(migration);
    await client.query("insert into maple_migrations (version) values ($1)", [index + 1]);
  }
  await client.query("commit");
}
