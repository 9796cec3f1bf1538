import { spawn } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import which from "which";
import { freePort } from "../../scripts/free-port.js";
import { account, query } from "../../scripts/postgres.js";
import { tempDir } from "../support/repo.ts";

export const POOL_SIZE = 4;

/** PgBouncer in transaction mode before a database, until the test ends. Gives the address to use in its place. */
export async function behindPgBouncer(databaseUrl) {
  const program = which.sync("pgbouncer", { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
  if (!program) throw new Error("PgBouncer is not installed. Install it: apt-get install pgbouncer");
  const url = new URL(databaseUrl);
  const folder = tempDir();
  const port = await freePort();
  const name = url.pathname.slice(1);
  const settings = [
    "[databases]",
    `${name} = host=127.0.0.1 port=${url.port} user=maple`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = trust",
    "auth_file = users.txt",
    "pool_mode = transaction",
    `default_pool_size = ${POOL_SIZE}`,
    // Each transaction then gets another connection than the last, as it does under load.
    "server_round_robin = 1",
  ];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "pgbouncer.ini"), `${settings.join("\n")}\n`);
  writeFileSync(join(folder, "users.txt"), '"maple" ""\n');
  const child = spawn(program, ["pgbouncer.ini"], { cwd: folder, stdio: "ignore", ...account() });
  onTestFinished(() => child.kill("SIGKILL"));
  url.port = String(port);
  await expect.poll(() => query(url.href, "select 1").catch(() => undefined)).toBeDefined();
  await Promise.all(Array.from({ length: POOL_SIZE }, () => query(url.href, "select pg_sleep(0.1)")));
  return url.href;
}
