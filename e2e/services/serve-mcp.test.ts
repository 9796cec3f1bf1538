import { describe, expect, it } from "vitest";
import { startTeam } from "../github/team.ts";
import { pushed, startGateApp } from "../serve/gate-app.ts";
import { connectOverHttp, postRpc, REVISIONS, toolCall } from "../serve/http-agent.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller, PREVIEW, startTeamServer } from "../serve/team-server.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const SHA = "0123456789abcdef0123456789abcdef01234567";
const ON_FEATURE = { query: "branch=feature" };
const LONG = { timeoutMs: 55_000 };

const cluster = clusterForFile();
const idsOf = ({ json }) => json.comments.map(({ id }) => id);
const activityAt = (member) => async () => (await member("GET", "/comments?branch=feature")).json.agents;

async function twoServers() {
  const env = { DATABASE_URL: await cluster.createDatabase() };
  const first = await startTeamServer({ env });
  const [second, token] = await Promise.all([startTeamServer({ env }), first.addProject("shop", "--origin", PREVIEW)]);
  return { first, second, token, member: caller(second.origin, token) };
}

describe.each(Object.keys(REVISIONS))("on %s", (revision) => {
  const options = { ...ON_FEATURE, revision };

  it("delivers each comment once and refuses a resolve once, though each request reaches the other server", async () => {
    const { first, second, token, member } = await twoServers();
    let requests = 0;
    const { call } = await connectOverHttp(() => [first, second][requests++ % 2].origin, token, options);
    let cursor;
    async function next(input = LONG) {
      const answer = await call("wait_for_comments", { cursor, ...input });
      cursor = answer.json.cursor;
      return idsOf(answer);
    }

    const posting = Promise.all(Array.from({ length: 30 }, (_, index) => member.comment("feature", `Fault ${index}`)));
    const delivered = [];
    while (delivered.length < 30) delivered.push(...(await next()));
    expect(delivered.toSorted()).toEqual((await posting).map(({ id }) => id).sort());

    const by = { id: "slow", name: "A slow clock", provenance: "server" };
    const late = { type: "post", by, at: "2020-01-01T00:00:00.000Z", seed: "a".repeat(12), draft: { body: "Late" } };
    const [{ id }] = (await member("POST", "/store?branch=feature", { changes: [late] })).json.comments;
    const before = cursor;
    expect(await next()).toEqual([id]);
    // As when that answer was lost.
    expect(idsOf(await call("wait_for_comments", { cursor: before }))).toEqual([id]);
    expect(await next({ timeoutMs: 1_000 })).toEqual([]);

    for (const each of delivered.slice(0, 6)) {
      await member("POST", `/comments/${each}/replies`, { body: "And make it blue" });
      expect((await call("resolve_comment", { id: each, sha: SHA })).error).toContain("And make it blue");
      expect((await call("resolve_comment", { id: each, sha: SHA })).json.status).toBe("resolved");
    }
  });

  it("answers an open wait at SIGTERM, with a cursor that the next server takes up", async () => {
    const { first, second, token, member } = await twoServers();
    await member.comment("feature", "Before");
    let server = first;
    const { call } = await connectOverHttp(() => server.origin, token, options);
    const { cursor } = (await call("wait_for_comments")).json;
    // Another agent, so that the board shows when its wait is open.
    const other = await connectOverHttp(first.origin, token, { ...options, name: "other" });
    const waiting = other.call("wait_for_comments", { cursor, ...LONG });
    const listeners = async () =>
      (await member("GET", "/store/agents?branch=feature")).json.agents.map(({ name }) => name);
    await expect.poll(listeners).toContain("other");

    first.child.kill("SIGTERM");
    const stopped = await waiting;
    expect(stopped).toMatchObject({ json: { status: "timeout" }, hints: [expect.stringContaining("restarting")] });
    expect(await first.exited).toMatchObject({ code: 0 });
    expect(first.logged().filter(({ level }) => level !== "info")).toEqual([]);
    expect(await listeners()).not.toContain("other");

    const { id } = await member.comment("feature", "After");
    server = second;
    expect(idsOf(await call("wait_for_comments", { cursor: stopped.json.cursor }))).toEqual([id]);
  });

  it("stops watching when the connection drops", async () => {
    const { origin, token, storage, registry } = await serveInProcess();
    const store = storage.storeOf(await registry.get("project", "shop"));
    let watchers = 0;
    for (const watched of [store, store.agents]) {
      const { watch } = watched;
      watched.watch = (...given) => {
        const stop = watch(...given);
        watchers++;
        return () => {
          watchers--;
          stop();
        };
      };
    }
    const { call, client } = await connectOverHttp(origin, token, options);
    const waiting = call("wait_for_comments", LONG).catch(() => {});
    await expect.poll(() => watchers).toBe(2);
    await client.close();
    await waiting;
    await expect.poll(() => watchers).toBe(0);
    await expect.poll(activityAt(caller(origin, token))).toMatchObject({ state: "none" });
  });
});

it("gives each comment to one of two agents on two servers, and leaves it out of the other's wait", async () => {
  const { first, second, token, member } = await twoServers();
  const agents = await Promise.all([first, second].map(({ origin }) => connectOverHttp(origin, token, ON_FEATURE)));
  const won = [[], []];
  for (let count = 0; count < 8; count++) {
    const { id } = await member.comment("feature", "Too tight");
    const answers = await Promise.all(agents.map(({ call }) => call("get_comment_context", { id })));
    const lost = answers.map(({ hints }) => hints.join().includes("Another agent"));
    expect(lost.toSorted()).toEqual([false, true]);
    won[lost.indexOf(false)].push(id);
  }
  const waits = await Promise.all(agents.map(({ call }) => call("wait_for_comments", { timeoutMs: 3_000 })));
  expect(waits.map((answer) => idsOf(answer).sort())).toEqual(won.map((ids) => ids.sort()));
});

it("ends a wait when its token is revoked", async () => {
  const { first, token, member } = await twoServers();
  const own = await first.admin("token", "add", "shop");
  const { call } = await connectOverHttp(first.origin, own, ON_FEATURE);
  const waiting = call("wait_for_comments", LONG, { timeout: 30_000 });
  await expect.poll(activityAt(member)).toMatchObject({ state: "listening" });
  await first.admin("token", "revoke", /^maple_token_(\w{12})/.exec(own)[1]);
  expect((await waiting).error).toContain("revoked");
  await expect.poll(activityAt(member)).toMatchObject({ state: "none" });
  expect((await postRpc(first.origin, own, toolCall("list_comments", {}))).status).toBe(401);
  expect((await postRpc(first.origin, token, toolCall("list_comments", {}))).status).toBe(200);
});

it("keeps a quiet wait's connection busy, for a proxy's sake", async () => {
  const { origin, token } = await serveInProcess();
  const response = await postRpc(origin, token, toolCall("wait_for_comments", LONG), ON_FEATURE);
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    expect(text).toMatch(/^:/);
    break;
  }
});

it("holds the gate until the pull request has the commit that a resolve named", async () => {
  const team = await startTeam({ onMain: { "a.css": "a {}\n" }, onFeature: { "a.css": "a { color: red }\n" } });
  const { github, env, deliver } = await startGateApp(team.github);
  const { origin, token, registry } = await serveInProcess(env, { repo: "acme/shop" });
  const { dev, pull } = team;
  const { id } = await caller(origin, token).comment("feature", "Make it blue");
  const { call } = await connectOverHttp(origin, token, { query: `branch=feature&pullRequest=${pull.number}` });
  dev.write({ "a.css": "a { color: blue }\n" });
  const sha = dev.commit();
  expect((await call("resolve_comment", { id, sha })).hints[0]).toContain("The gate holds");
  await expect.poll(() => registry.list("job")).toEqual([]);
  expect(github.gate(pull.head).check).toBe("failure");

  dev.push();
  await deliver(origin, "pull_request", pushed(pull));
  await expect.poll(() => github.gate(sha).check).toBe("success");
});
