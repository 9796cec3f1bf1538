import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { query } from "../../scripts/postgres.js";
import { createAttendance } from "../../src/agent/presence/attendance.ts";
import { boardsOf } from "../../src/agent/presence/boards.ts";
import { claimKey, holderOf } from "../../src/review/presence.ts";
import { LEASE_MS } from "../../src/stores/board.ts";
import { readBoard } from "../../src/stores/file/board-file.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { serverClient } from "../../src/stores/server/client.ts";
import { serverStore } from "../../src/stores/server/store.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller, PREVIEW, startTeamServer } from "../serve/team-server.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const storeAt = ({ origin }, token) => serverStore(serverClient(origin, token));
const presence = (name, ...keys) => {
  return { id: name, agent: name, name, listening: true, claims: keys.map((key) => ({ key, stage: "working" })) };
};

function attend(store, name, home = join(tempDir(), ".maple")) {
  const whereabouts = () => ({ session: name });
  const attendance = createAttendance({ agent: name, name, boards: boardsOf(store, home), whereabouts });
  onTestFinished(attendance.leave);
  return attendance;
}

/** The names on the board, each time that its watcher is told of a change. */
function watching({ agents }, branch = "feature") {
  const lists = [];
  const stop = agents.watch(branch, () => lists.push(agents.list(branch)));
  onTestFinished(async () => {
    stop();
    await Promise.all(lists);
  });
  return async () =>
    (await Promise.all(lists)).map((present) =>
      present
        .map(({ name }) => name)
        .sort()
        .join(),
    );
}

const STORAGES = {
  "a folder": {
    env: async () => ({}),
    lapse() {
      const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + LEASE_MS + 1);
      onTestFinished(() => clock.mockRestore());
    },
  },
  PostgreSQL: {
    env: async () => ({ DATABASE_URL: await cluster.createDatabase() }),
    lapse: ({ DATABASE_URL }) =>
      query(
        DATABASE_URL,
        `update maple_agents
         set entries = regexp_replace(entries, '"untilMs":\\d+', '"untilMs":1', 'g'), written_at = now() - interval '2 minutes'`,
      ),
  },
};

describe.each(Object.keys(STORAGES))("the board of a team server on %s", (name) => {
  const storage = STORAGES[name];

  it("gives each comment to one of two agents on two servers, and the rest to the other when one leaves", async () => {
    const first = await startTeamServer({ env: await storage.env() });
    const second = await startTeamServer({ cwd: first.cwd, env: first.env });
    const token = await first.addProject("shop", "--origin", PREVIEW);
    const call = caller(first.origin, token);
    const comments = [];
    for (let index = 0; index < 20; index++) comments.push(await call.comment("feature", `Number ${index}`));
    const seen = watching(storeAt(second, token));
    const agents = [attend(storeAt(first, token), "One"), attend(storeAt(second, token), "Two")];
    for (const agent of agents) await agent.listen("feature", true);
    await expect.poll(async () => (await seen()).at(-1)).toBe("One,Two");

    for (const comment of comments) {
      const claimed = await Promise.all(agents.map((agent) => agent.claim("feature", [comment])));
      expect(claimed.flat()).toEqual([comment]);
    }
    await agents[0].leave();
    await expect.poll(async () => (await seen()).at(-1)).toBe("Two");
    expect(await agents[1].claim("feature", comments, { stage: "checking" })).toEqual(comments);
    expect(holderOf(comments[0], await storeAt(first, token).agents.list("feature"))).toMatchObject({
      name: "Two",
      stage: "checking",
    });
  });

  it("tells a watcher of a lapse, and not of a renewal", async () => {
    const env = await storage.env();
    const server = await serveInProcess(env);
    const store = storeAt(server, server.token);
    const { agents } = store;
    const seen = watching(server.storage.storeOf({ id: "shop" }));
    await agents.post("feature", presence("One", "a#0"));
    await expect.poll(seen).toContain("One");
    for (let beat = 0; beat < 5; beat++) await agents.post("feature", presence("One", "a#0"));
    await agents.post("feature", presence("Two"));
    await expect.poll(seen).toContain("One,Two");
    // The watch's own first look may also have found the first agent.
    expect((await seen()).filter((names) => names === "One").length).toBeLessThanOrEqual(2);

    const overTheStream = watching(store);
    await expect.poll(overTheStream).toContain("One,Two");
    await storage.lapse(env);
    await expect.poll(overTheStream).toContain("");
    expect(await agents.post("feature", presence("Two", "a#0"))).toEqual([presence("Two", "a#0")]);
  });

  it("keeps projects and branches apart, and answers only tokens", async () => {
    const server = await serveInProcess(await storage.env());
    const { agents } = storeAt(server, server.token);
    await agents.post("feature", presence("One", "a#0"));
    await agents.post("topic", presence("One", "b#0"));
    expect(await storeAt(server, await server.addProject("blog")).agents.list("feature")).toEqual([]);
    expect(await agents.list("feature")).toEqual([presence("One", "a#0")]);
    await agents.remove("feature", "One");
    expect([await agents.list("feature"), await agents.list("topic")]).toEqual([[], [presence("One", "b#0")]]);

    const asGuest = caller(server.origin, (await server.guest({ branch: "feature" })).pass, PREVIEW);
    expect((await asGuest("GET", "/comments")).json.agents).toEqual({ state: "none", progress: {} });
    for (const [method, body] of [["GET"], ["POST", presence("Guest")], ["DELETE"]]) {
      expect((await asGuest(method, "/store/agents?branch=feature&id=One", body)).status).toBe(403);
    }
    const malformed = await caller(server.origin, server.token)("POST", "/store/agents?branch=feature", { id: 1 });
    expect([malformed.status, malformed.json.error]).toEqual([400, "invalid_request"]);
  });
});

it("clears lapsed rows from the database when another agent comes", async () => {
  const env = await STORAGES.PostgreSQL.env();
  const server = await serveInProcess(env);
  const { agents } = storeAt(server, server.token);
  await agents.post("topic", presence("One"));
  await STORAGES.PostgreSQL.lapse(env);
  await agents.post("feature", presence("Two"));
  expect(await query(env.DATABASE_URL, "select branch from maple_agents")).toEqual([{ branch: "feature" }]);
});

it("logs no heartbeat, and takes comments from a token whose heartbeats are refused", async () => {
  const { origin, token, logged } = await serveInProcess();
  const call = caller(origin, token);
  await call("POST", "/store/agents?branch=feature", presence("One"));
  expect(logged.filter(({ event }) => event === "request")).toEqual([]);
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  while ((await call("GET", "/store/agents?branch=feature")).status !== 429);
  await call.comment("feature", "Still taken");
});

it("opens one stream for a branch's comments and agents, until the last watcher stops", async () => {
  const server = await serveInProcess();
  const store = storeAt(server, server.token);
  const stopComments = store.watch("feature", () => {});
  const seen = watching(store);
  await expect.poll(seen).toContain("");
  stopComments();
  await store.agents.post("feature", presence("One"));
  await expect.poll(seen).toContain("One");
  expect(server.logged.filter(({ path }) => path?.endsWith("/events"))).toHaveLength(1);
});

it("leaves an agent's own entry alone when the server keeps its files in that agent's checkout", async () => {
  const server = await startTeamServer();
  const token = await server.admin("token", "add", "default");
  const home = join(server.cwd, ".maple");
  const store = storeAt(server, token);
  await attend(store, "One", home).listen("feature", true);
  expect(readBoard(home).map(({ whereabouts }) => whereabouts)).toContainEqual({ session: "One" });
  expect(await store.agents.list("feature")).toMatchObject([{ name: "One", listening: true }]);
});

it("writes nothing to GitHub for its agents where the comments are there, and lists a ledger's claims", async () => {
  const github = await startFakeGitHub();
  github.openPull();
  const env = { ...github.env(github.addUser("server")), MAPLE_STORE: "github" };
  const server = await serveInProcess(env, { repo: "acme/shop" });
  const call = caller(server.origin, server.token);
  const comments = [await call.comment("feature", "Theirs"), await call.comment("feature", "Ours")];
  const direct = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token: github.addUser("dev") });
  await direct.agents.post("feature", presence("Direct", claimKey(comments[0])));
  github.requests.length = 0;
  expect(await attend(storeAt(server, server.token), "One").claim("feature", comments)).toEqual([comments[1]]);
  expect(github.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});
