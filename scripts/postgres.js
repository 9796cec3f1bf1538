// A throwaway PostgreSQL cluster on loopback, for the tests and the benchmark.
import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import which from "which";
import { freePort } from "./free-port.js";

/** Debian keeps the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql";

function findPrograms() {
  const onPath = which.sync("pg_ctl", { nothrow: true });
  if (onPath) return dirname(onPath);
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const found = versions.map((version) => join(DEBIAN, version, "bin")).find((bin) => existsSync(join(bin, "pg_ctl")));
  if (found) return found;
  throw new Error("PostgreSQL is not installed. Install it (apt-get install postgresql), or put pg_ctl on PATH.");
}

/** PostgreSQL refuses to run as root. */
export function account() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function query(connectionString, text, values) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/**
 * Starts a cluster with PostgreSQL's own defaults for durability. `remove` stops and deletes it.
 * `files` are written to its data folder first, by name, such as `postgresql.auto.conf`.
 */
export async function startCluster({ files = {} } = {}) {
  const programs = findPrograms();
  const owner = account();
  const folder = mkdtempSync(join(tmpdir(), "maple-postgres-"));
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const data = join(folder, "data");
  const port = await freePort();
  const run = (program, ...args) => promisify(execFile)(join(programs, program), args, { ...owner, cwd: folder });
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  const start = () => run("pg_ctl", "start", "-w", "-D", data, "-l", join(folder, "log"), "-o", settings);
  // As a crash would: no checkpoint, so the next start replays the log.
  const crash = () => run("pg_ctl", "stop", "-w", "-D", data, "-m", "immediate");
  const urlOf = (name) => `postgres://maple@127.0.0.1:${port}/${name}`;
  let databases = 0;

  await run("initdb", "-D", data, "-U", "maple", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(data, name), text, { mode: 0o600 });
    if (owner.uid) chownSync(join(data, name), owner.uid, owner.gid);
  }
  await start();
  return {
    start,
    crash,
    /** Gives the address of a new, empty database. */
    async createDatabase(options = "") {
      const name = `maple_${++databases}`;
      await query(urlOf("postgres"), `create database ${name} ${options}`);
      return urlOf(name);
    },
    async remove() {
      await crash().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
