import { describe, expect, it, onTestFinished, vi } from "vitest";
import { query } from "../../scripts/postgres.js";
import { usageOf } from "../../src/serve/quota/usage.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { MB, pictureOf, uploadUntilRefused } from "../serve/room.ts";
import { caller, PREVIEW, visitor } from "../serve/team-server.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const onPostgres = async () => ({ DATABASE_URL: await cluster.createDatabase() });

async function setQuota({ registry }, quotaMb) {
  await registry.put("project", { ...(await registry.get("project", "shop")), quotaMb });
}

/** Somebody new who follows the link. Gives their caller on each of the servers. */
async function follow(link, ...servers) {
  const { pass } = await visitor(servers[0].origin).accept(link);
  return servers.map(({ origin }) => caller(origin, pass, PREVIEW));
}

const upload = (call, bytes) => call("POST", "/media?branch=feature", pictureOf(bytes));
const countTaken = (answers) => answers.filter(({ status }) => status === 201).length;

/** Posts batches of long comments until one is refused. */
async function writeUntilRefused(call) {
  for (let taken = 0; taken < 60; taken++) {
    const batch = Array.from({ length: 100 }, () => ({ branch: `words-${taken}`, body: "x".repeat(7_800) }));
    const { status, json } = await call("POST", "/comments", batch);
    if (status !== 201) return { taken, status, ...json };
  }
  throw new Error("No comment was refused.");
}

describe.each([
  ["files", async () => ({})],
  ["PostgreSQL", onPostgres],
])("on %s", (_storage, envOf) => {
  it("allows a guest 100 MB a day, after a restart too, and still takes their words", async () => {
    const env = await envOf();
    const first = await serveInProcess(env);
    const { pass } = await first.guest({ days: "2" });
    expect(await uploadUntilRefused(caller(first.origin, pass, PREVIEW), 5 * MB)).toMatchObject({
      taken: 20,
      status: 507,
      reason: expect.stringMatching(/100 MB of pictures.*in 24 hours/),
    });
    await first.stop();
    const { origin } = await serveInProcess(env, { cwd: first.cwd });
    const call = caller(origin, pass, PREVIEW);
    expect((await upload(call, MB)).json.error).toBe("guest_quota");
    await call.comment("feature", "Words alone");

    if (env.DATABASE_URL)
      await query(env.DATABASE_URL, "update maple_tallies set ends_at = ends_at - interval '1 day'");
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 86_400_000);
    onTestFinished(() => clock.mockRestore());
    expect((await upload(call, MB)).status).toBe(201);
  });

  it("stops an invitation that is followed again, and keeps room on it for a newcomer", async () => {
    const server = await serveInProcess(await envOf());
    const { link } = await server.invitation("shop", { page: PREVIEW });
    const taken = [];
    for (let guest = 0; guest < 10; guest++) {
      taken.push((await uploadUntilRefused((await follow(link, server))[0], 8 * MB)).taken);
    }
    expect(taken).toEqual([12, 12, 1, 1, 1, 1, 1, 1, 1, 0]);
    expect((await upload(caller(server.origin, (await server.guest()).pass, PREVIEW), 8 * MB)).status).toBe(201);
  });

  it("stops a guest's comments and replies at 10 MB, and lets them delete", async () => {
    const server = await serveInProcess(await envOf());
    const call = caller(server.origin, (await server.guest()).pass, PREVIEW);
    const { id } = await call.comment("feature", "First");
    expect(await writeUntilRefused(call)).toMatchObject({ taken: 12, status: 507, error: "guest_quota" });
    const reply = () => call("POST", `/comments/${id}/replies?branch=feature`, { body: "x".repeat(7_800) });
    await expect.poll(async () => (await reply()).json.error, { interval: 1 }).toBe("guest_quota");
    expect((await call("DELETE", `/comments/${id}`)).status).toBe(200);
  });

  it("holds a project to its quota, with what it had before, and frees what is deleted", async () => {
    const server = await serveInProcess(await envOf());
    const project = await server.registry.get("project", "shop");
    await server.storage.storeOf(project).putPicture("old", { bytes: pictureOf(4 * MB), contentType: "image/png" });
    await setQuota(server, 10);
    const agent = caller(server.origin, server.token);
    const { id } = await agent.comment("feature", "Too tight", { picture: pictureOf(2 * MB) });
    expect(countTaken(await Promise.all(Array.from({ length: 8 }, () => upload(agent, MB))))).toBeLessThanOrEqual(3);
    expect(await uploadUntilRefused(agent, MB)).toMatchObject({
      status: 507,
      reason: expect.stringMatching(/shop has no room.*10 MB\. An owner can raise/),
    });
    const usage = await usageOf(server.storage, { ...project, quotaMb: 10 });
    expect(usage).toMatchObject({ pictureBytes: 9 * MB, quotaBytes: 10 * MB, usedBytes: 9 * MB + usage.wordBytes });
    expect(usage.wordBytes).toBeGreaterThan(100);
    expect((await (await server.owner())("/projects/shop")).text).toContain("It stores 9 MB of its 10 MB");
    expect((await upload(caller(server.origin, await server.addProject("blog")), MB)).status).toBe(201);

    await agent("DELETE", `/comments/${id}`);
    expect((await uploadUntilRefused(agent, MB)).taken).toBe(2);
    await setQuota(server, 11);
    expect((await uploadUntilRefused(agent, MB)).taken).toBe(1);
  });

  it("takes words a tenth past the quota, and a resolve at any time", async () => {
    const server = await serveInProcess(await envOf());
    await setQuota(server, 10);
    const agent = caller(server.origin, server.token);
    expect((await uploadUntilRefused(agent, 5 * MB)).taken).toBe(2);
    const { id } = await agent.comment("feature", "Words alone");
    expect(await writeUntilRefused(agent)).toMatchObject({ taken: 1, error: "project_quota" });
    await setQuota(server, 1);
    expect((await agent("POST", `/comments/${id}/replies`, { body: "More" })).status).toBe(507);
    expect((await agent("PATCH", `/comments/${id}`, { status: "resolved" })).status).toBe(200);
  });
});

it("holds both limits for parallel uploads to two servers", async () => {
  const env = await onPostgres();
  const servers = [await serveInProcess(env), await serveInProcess(env)];
  const atOnce = (calls, count, bytes) =>
    Promise.all(calls.flatMap((call) => Array.from({ length: count }, () => upload(call, bytes))));
  const guest = await follow((await servers[0].invitation("shop", { page: PREVIEW })).link, ...servers);
  expect(countTaken(await atOnce(guest, 10, 8 * MB))).toBe(12);

  await setQuota(servers[0], 116);
  await expect.poll(async () => (await servers[1].registry.get("project", "shop")).quotaMb).toBe(116);
  const agents = servers.map(({ origin, token }) => caller(origin, token));
  const taken = countTaken(await atOnce(agents, 30, MB));
  // Near the limit, uploads that are under way at once can turn each other away.
  expect(taken + (await uploadUntilRefused(agents[0], MB)).taken).toBe(20);
});

it("makes no query for most comments", async () => {
  const env = await onPostgres();
  const server = await serveInProcess(env);
  const call = caller(server.origin, (await server.guest()).pass, PREVIEW);
  await call.comment("feature", "First");
  const versions = () => query(env.DATABASE_URL, "select xmin::text from maple_tallies order by name");
  const before = await versions();
  for (let count = 0; count < 50; count++) await call.comment("feature", "Too tight");
  expect([before.length, await versions()]).toEqual([4, before]);
});
