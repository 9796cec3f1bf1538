import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { query } from "../../scripts/postgres.js";
import { pushed, startGateApp } from "../serve/gate-app.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { tempRepo } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();

/** Started together, on a database that has no tables yet. */
async function twoServers(more = {}, ...projectOptions) {
  const env = { DATABASE_URL: await cluster.createDatabase(), ...more };
  const servers = await Promise.all([startTeamServer({ env }), startTeamServer({ env })]);
  return { env, servers, token: await servers[0].addProject("shop", ...projectOptions) };
}

/** Writers on one branch that, as behind a load balancer, send the same draft to the next server until one takes it. */
function startWriting(origins, token, thread) {
  const load = { acknowledged: [], unanswered: 0, stopped: false };
  async function keepWriting(writer) {
    for (let number = 0, turn = writer; !load.stopped; number++) {
      const body = `${writer}-${number}`;
      const path = number % 2 ? `/comments/${thread}/replies` : "/comments";
      const send = () =>
        caller(origins[turn++ % origins.length], token)("POST", `${path}?branch=feature`, { body, draftId: body });
      for (let answer = await send().catch(() => {}); answer?.status !== 201; answer = await send().catch(() => {})) {
        expect([undefined, 429, 503]).toContain(answer?.status);
        if (answer?.status !== 429) load.unanswered++;
        await sleep(50);
      }
      load.acknowledged.push(body);
    }
  }
  const writers = Promise.all([0, 1, 2, 3, 4, 5].map(keepWriting));
  load.grows = () => expect.poll(() => load.acknowledged.length).toBeGreaterThan(load.acknowledged.length + 60);
  load.stop = () => Object.assign(load, { stopped: true }) && writers;
  return load;
}

it("loses and repeats no write when a server is killed and PostgreSQL crashes under load", async () => {
  const { servers, token } = await twoServers();
  const [doomed, survivor] = servers;
  const { id } = await caller(doomed.origin, token).comment("feature", "Thread");
  const load = startWriting([doomed.origin, survivor.origin], token, id);
  await load.grows();
  doomed.child.kill("SIGKILL");
  await load.grows();
  expect(load.unanswered).toBeGreaterThan(0);

  await cluster.crash();
  const health = async () => (await fetch(`${survivor.origin}/health`)).status;
  expect(await health()).toBe(503);
  const refused = await caller(survivor.origin, token)("GET", "/comments?branch=feature");
  expect([refused.status, refused.json.reason]).toEqual([503, expect.not.stringContaining("127.0.0.1")]);
  await cluster.start();
  await load.grows();
  await load.stop();

  expect(await health()).toBe(200);
  const read = () => caller(survivor.origin, token)("GET", "/comments?branch=feature");
  await expect.poll(async () => (await read()).status).toBe(200);
  const [thread, ...comments] = JSON.parse(
    (await runBin("maple", ["list", "--branch", "feature", "--json"], { env: survivor.agentEnv(token) })).stdout,
  ).reverse();
  expect([...thread.replies, ...comments].map(({ body }) => body).sort()).toEqual(load.acknowledged.sort());
});

it("wakes a waiting agent for a comment made while its server was dead, or just after PostgreSQL was", async () => {
  const { env, servers, token } = await twoServers();
  const [own, other] = servers;
  const { call } = await connectAgent({ cwd: tempRepo().dir, env: own.agentEnv(token) });
  const reviewer = caller(other.origin, token);
  const streamsOpened = (server) => server.logged().filter(({ path }) => path === "/api/maple/events").length;

  let waiting = call("wait_for_comments", { timeoutMs: 55_000 });
  await expect.poll(() => streamsOpened(own)).toBe(1);
  own.child.kill("SIGKILL");
  await own.exited;
  await reviewer.comment("feature", "While it was dead");
  const successor = await startTeamServer({ env, port: new URL(own.origin).port });
  const { json } = await waiting;
  expect(json.comments).toMatchObject([{ body: "While it was dead" }]);

  const before = streamsOpened(successor);
  waiting = call("wait_for_comments", { cursor: json.cursor, timeoutMs: 55_000 });
  await expect.poll(() => streamsOpened(successor)).toBeGreaterThan(before);
  await cluster.crash();
  await cluster.start();
  await reviewer.comment("feature", "After the crash");
  expect((await waiting).json.comments).toMatchObject([{ body: "After the crash" }]);
});

it("ends a revoked token on every server, even one that could not hear of it", async () => {
  const { env, servers, token } = await twoServers();
  const second = await servers[0].admin("token", "add", "shop");
  const statuses = (each) =>
    Promise.all(servers.map(async ({ origin }) => (await caller(origin, each)("GET", "/me")).status));
  expect([await statuses(token), await statuses(second)]).toEqual([
    [200, 200],
    [200, 200],
  ]);
  await servers[0].admin("token", "revoke", token);
  expect([await statuses(token), await statuses(second)]).toEqual([
    [401, 401],
    [200, 200],
  ]);

  await query(
    env.DATABASE_URL,
    `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and application_name = 'maple';
     delete from maple_registry where kind = 'token'`,
  );
  await expect.poll(() => statuses(second), { timeout: 5_000 }).toEqual([401, 401]);
});

it("has the other server publish a gate that a killed one owed", async () => {
  const { github, env, deliver } = await startGateApp();
  const { servers, token } = await twoServers(env, "--repo", "acme/shop");
  const pull = github.openPull();
  await Promise.all(servers.map(({ origin }) => deliver(origin, "pull_request", pushed(pull))));
  await expect.poll(() => github.gate(pull.head).check).toBe("success");

  const recover = github.intercept(() => new Response("Down", { status: 502 }));
  await caller(servers[0].origin, token).comment("feature", "Too tight");
  servers[0].child.kill("SIGKILL");
  await servers[0].exited;
  recover();
  await expect.poll(() => github.gate(pull.head).check).toBe("failure");
  expect(github.checkRuns).toHaveLength(1);
});
