import pg from "pg";
import { expect, it, onTestFinished } from "vitest";
import { query } from "../../scripts/postgres.js";
import { openDatabase } from "../../src/stores/postgres/database.ts";
import { postgresStore } from "../../src/stores/postgres/index.ts";
import { withLease } from "../../src/stores/postgres/lease.ts";
import { pushed, startGateApp } from "../serve/gate-app.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { connectAgent } from "../support/bins.ts";
import { tempRepo } from "../support/repo.ts";
import { behindPgBouncer, POOL_SIZE } from "./pgbouncer.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const pooledDatabase = async () => behindPgBouncer(await cluster.createDatabase());

/** Started together, on a database that has no tables yet. */
async function twoServers(more = {}, ...projectOptions) {
  const env = { DATABASE_URL: await pooledDatabase(), ...more };
  const servers = await Promise.all([startTeamServer({ env }), startTeamServer({ env })]);
  return { env, servers, token: await servers[0].addProject("shop", ...projectOptions) };
}

/** Asks each of the pooler's connections, by holding all of them at once. */
async function onEveryConnection(url, text) {
  const clients = Array.from({ length: POOL_SIZE }, () => new pg.Client({ connectionString: url }));
  await Promise.all(clients.map((client) => client.connect().then(() => client.query("begin"))));
  const results = await Promise.all(clients.map((client) => client.query(text)));
  await Promise.all(clients.map((client) => client.query("commit").then(() => client.end())));
  return results.flatMap(({ rows }) => rows);
}

it("publishes each of 20 changes of verdict, from either server", async () => {
  const { github, env, deliver } = await startGateApp();
  const { servers, token } = await twoServers(env, "--repo", "acme/shop");
  const pull = github.openPull();
  await deliver(servers[1].origin, "pull_request", pushed(pull));
  const check = () => github.gate(pull.head).check;
  await expect.poll(check).toBe("success");
  const [first, second] = servers.map(({ origin }) => caller(origin, token));
  for (let round = 0; round < 10; round++) {
    const { id } = await first.comment("feature", "Too tight");
    await expect.poll(check).toBe("failure");
    await second("PATCH", `/comments/${id}`, { status: "resolved" });
    await expect.poll(check).toBe("success");
  }
  expect(servers.flatMap((server) => server.logged()).filter(({ level }) => level !== "info")).toEqual([]);
});

it("wakes an agent for another server's comment, and leaves no LISTEN or lock in the pool", async () => {
  const { env, servers, token } = await twoServers();
  const { call } = await connectAgent({ cwd: tempRepo().dir, env: servers[0].agentEnv(token) });
  const waiting = call("wait_for_comments", { timeoutMs: 55_000 });
  await expect.poll(() => servers[0].logged().some(({ path }) => path === "/api/maple/events")).toBe(true);
  expect(await onEveryConnection(env.DATABASE_URL, "select pg_listening_channels()")).toEqual([]);
  await caller(servers[1].origin, token).comment("feature", "Too tight");
  expect((await waiting).json.comments).toMatchObject([{ body: "Too tight" }]);
  expect(await query(env.DATABASE_URL, "select from pg_locks where locktype = 'advisory'")).toEqual([]);
});

it("ends a revoked token at once on both servers, and sees a new project", async () => {
  const { servers, token } = await twoServers();
  const statuses = (secret, from) =>
    Promise.all(servers.map(async ({ origin }) => (await caller(origin, secret, from)("GET", "/me")).status));
  expect(await statuses(token)).toEqual([200, 200]);
  await statuses(token, "https://blog.example.com");
  await servers[0].admin("token", "revoke", token);
  expect(await statuses(token)).toEqual([401, 401]);
  const blog = await servers[0].addProject("blog", "--origin", "https://blog.example.com");
  expect(await statuses(blog, "https://blog.example.com")).toEqual([200, 200]);
});

it("says that a name is wrong, and not that the database is down", async () => {
  const store = postgresStore({ connectionString: (await pooledDatabase()).replace(/\w+$/, "absent") });
  await expect(store.read("feature")).rejects.toMatchObject({ code: "database_refused" });
});

it("lets one hold a lease, renews it, and holds no connection for it", async () => {
  const url = await pooledDatabase();
  const [ours, theirs] = [openDatabase(url), openDatabase(url)];
  onTestFinished(() => Promise.all([ours.close(), theirs.close()]));
  const ran = [];
  const attempt = (name) => withLease(theirs, name, async () => void ran.push(name));
  const endOf = async () => (await query(url, "select ends_at::text from maple_leases where name = '0'"))[0].ends_at;

  // More than the pool has connections.
  const hold = (count, work) => (count < 0 ? work() : withLease(ours, String(count), () => hold(count - 1, work)));
  await hold(12, async () => {
    await Promise.all([attempt("0"), attempt("other")]);
    await expect.poll(endOf).not.toBe(await endOf());
  });
  await expect(withLease(ours, "0", () => Promise.reject(new Error("Failed")))).rejects.toThrow("Failed");
  await attempt("0");
  expect(ran).toEqual(["other", "0"]);
});

it.each([
  ["before its write", "GET"],
  ["during its write", "PATCH"],
])("keeps the newer verdict when a server stalls %s and loses its lease", async (_when, method) => {
  const { github, env, deliver } = await startGateApp();
  const { servers, token, env: both } = await twoServers(env, "--repo", "acme/shop");
  const [stalled, other] = servers;
  onTestFinished(() => servers.forEach(({ child }) => void child.kill("SIGCONT")));
  const pull = github.openPull();
  const check = () => github.gate(pull.head).check;
  const isIdle = async () =>
    (await query(both.DATABASE_URL, "select from maple_registry where kind = 'job' union select from maple_leases"))
      .length === 0;
  const { id } = await caller(stalled.origin, token).comment("feature", "First");
  await deliver(stalled.origin, "pull_request", pushed(pull));
  await expect.poll(check).toBe("failure");
  await expect.poll(isIdle).toBe(true);

  const held = { reached: false, writes: [] };
  github.intercept(async (request, next) => {
    if (request.method === "PATCH") held.writes.push((await request.clone().json()).conclusion);
    if (held.reached || request.method !== method || !request.url.includes("/check-runs")) return next();
    held.reached = true;
    stalled.child.kill("SIGSTOP");
    await new Promise((resolve) => Object.assign(held, { resolve }));
    return next();
  });
  other.child.kill("SIGSTOP");
  const resolving = caller(stalled.origin, token)("PATCH", `/comments/${id}`, { status: "resolved" });
  await expect.poll(() => held.reached).toBe(true);
  other.child.kill("SIGCONT");
  await caller(other.origin, token).comment("feature", "Second");
  await expect.poll(isIdle).toBe(true);

  held.resolve();
  if (method === "PATCH") await expect.poll(check).toBe("success");
  stalled.child.kill("SIGCONT");
  await resolving;
  if (method === "GET") {
    await expect.poll(() => JSON.stringify(stalled.logged())).toContain("another has taken over");
    expect(held.writes).not.toContain("success");
  }
  await expect.poll(check).toBe("failure");
});

it("logs a job that cannot run", async () => {
  const { env } = await startGateApp();
  const url = await pooledDatabase();
  const { origin, token, logged } = await serveInProcess({ ...env, DATABASE_URL: url }, { repo: "acme/shop" });
  await query(url, "alter table maple_leases add check (false) not valid");
  await caller(origin, token).comment("feature", "Too tight");
  await expect.poll(() => logged.map(({ event }) => event)).toContain("gate_jobs_not_run");
});
