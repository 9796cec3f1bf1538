import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addDestination } from "../../src/serve/notices/destinations.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { AGENT, ANN, noticeRules, post, resolve, writer } from "../serve/notices-suite.ts";
import { PROMPTLY, webhookReceiver } from "../serve/receivers.ts";
import { startTeamServer } from "../serve/team-server.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { behindPgBouncer } from "./pgbouncer.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const onPostgres = async () => ({ DATABASE_URL: await cluster.createDatabase() });

async function hook(registry, answer) {
  const receiver = await webhookReceiver(answer);
  const { secret } = await addDestination(registry, "shop", { kind: "webhook", url: receiver.url });
  const said = () => receiver.events(secret).map(({ type, comment }) => `${type} ${comment?.body ?? ""}`.trim());
  return Object.assign(receiver, { secret, said });
}

describe.each([
  ["on files", async () => ({})],
  ["on PostgreSQL", onPostgres],
])("%s", (_name, newEnv) => {
  noticeRules(newEnv);

  it("tells of a write whose server was killed before it could", async () => {
    const env = await newEnv();
    const { cwd, registry, token, stop } = await serveInProcess(env);
    const webhook = await hook(registry);
    await stop();
    const doomed = await startTeamServer({ cwd, env: { ...env, MAPLE_NOTIFY_QUIET_SECONDS: "600" } });
    await writer(doomed.origin, token)("cart", ANN, [post("Last words")]);
    doomed.child.kill("SIGKILL");
    await doomed.exited;
    expect(webhook.requests).toEqual([]);
    await startTeamServer({ cwd, env: { ...env, ...PROMPTLY } });
    await expect.poll(webhook.said).toEqual(["comment.created Last words"]);
  });
});

it.each([
  ["on PostgreSQL", onPostgres],
  ["behind PgBouncer", async () => ({ DATABASE_URL: await behindPgBouncer(await cluster.createDatabase()) })],
])("sends each event once, and one message at a time, from three servers %s", async (_name, newEnv) => {
  const env = { ...PROMPTLY, ...(await newEnv()) };
  const servers = [await serveInProcess(env), await serveInProcess(env), await serveInProcess(env)];
  const sending = { now: 0, most: 0 };
  const webhook = await hook(servers[0].registry, async () => {
    sending.most = Math.max(sending.most, ++sending.now);
    // A slow receiver gives the other servers time to try the same message.
    await new Promise((done) => setTimeout(done, 300));
    sending.now--;
    return new Response();
  });
  const expected = [];
  for (let round = 0; round < 8; round++) {
    const writes = servers.map(({ origin, token }, index) => {
      expected.push(`comment.created ${round} ${index}`);
      return writer(origin, token)(`branch-${index % 2}`, ANN, [post(`${round} ${index}`)]);
    });
    await Promise.all(writes);
    await expect.poll(webhook.said).toContain(`comment.created ${round} 0`);
  }
  await expect.poll(() => webhook.said().sort()).toEqual(expected);
  await expect.poll(() => servers[0].registry.list("delivery")).toEqual([]);
  expect([webhook.said().length, sending.most]).toEqual([24, 1]);
});

it("takes over a message from a server that was killed while sending it", async () => {
  const env = { ...PROMPTLY, ...(await onPostgres()) };
  const { registry, token, stop } = await serveInProcess(env);
  const webhook = await hook(registry, () => new Promise(() => {}));
  await stop();
  const doomed = await startTeamServer({ env });
  await writer(doomed.origin, token)("cart", ANN, [post("Too wide")]);
  await expect.poll(() => webhook.requests).toHaveLength(1);
  doomed.child.kill("SIGKILL");
  webhook.answer = () => new Response();
  await serveInProcess(env);
  await expect.poll(webhook.said, { timeout: 60_000 }).toEqual(["comment.created Too wide"]);
  expect(new Set(webhook.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});

it("goes on beside a damaged file, and tells of that branch once it is repaired", async () => {
  const { cwd, storage, registry, token, stop } = await serveInProcess();
  const webhook = await hook(registry);
  await stop();
  const store = storage.storeOf({ id: "shop" });
  const [{ id }] = (await act(store, "cart", ANN, [post("Hidden")])).comments;
  await act(store, "cart", AGENT, [resolve(id)]);
  const file = join(
    cwd,
    readdirSync(cwd, { recursive: true }).find((path) => path.endsWith("comments.json")),
  );
  const whole = readFileSync(file);
  writeFileSync(file, whole.subarray(0, 100));
  const { origin } = await serveInProcess(PROMPTLY, { cwd });
  await writer(origin, token)("menu", ANN, [post("Beside")]);
  await expect.poll(webhook.said).toEqual(["comment.created Beside"]);
  writeFileSync(file, whole);
  await expect
    .poll(() => webhook.said().slice(1))
    .toEqual(["comment.created Hidden", "comment.resolved Hidden", "review.resolved"]);
});

it("tells of a resolve that went straight to GitHub, where the comments are kept there", async () => {
  const github = await startFakeGitHub();
  github.openPull();
  const env = { ...PROMPTLY, ...github.env(github.addUser("server")), MAPLE_STORE: "github" };
  const { origin, token, registry } = await serveInProcess(env, { repo: "acme/shop" });
  const webhook = await hook(registry);
  const [id] = await writer(origin, token)("feature", ANN, [post("Too wide")]);
  await expect.poll(webhook.said).toEqual(["comment.created Too wide"]);
  const direct = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token: github.addUser("dev") });
  await act(direct, "feature", AGENT, [resolve(id)]);
  await expect
    .poll(() => webhook.said().slice(1), { timeout: 60_000 })
    .toEqual(["comment.resolved Too wide", "review.resolved"]);
});

it("tells apart two forks' branches of one name, where the comments are kept on GitHub", async () => {
  const github = await startFakeGitHub();
  const [ann, bob] = [github.openPull({ fork: "ann" }), github.openPull({ fork: "bob" })];
  const env = { ...PROMPTLY, ...github.env(github.addUser("server")), MAPLE_STORE: "github" };
  const { origin, token, registry } = await serveInProcess(env, { repo: "acme/shop" });
  const webhook = await hook(registry);
  const write = writer(origin, token);
  await write("feature", ANN, [post("Ann's")], { pullRequest: ann.number });
  const [id] = await write("feature", ANN, [post("Bob's")], { pullRequest: bob.number });
  await write("feature", AGENT, [resolve(id)], { pullRequest: bob.number });
  await expect
    .poll(() => webhook.events(webhook.secret).map(({ type, pullRequest }) => [type, pullRequest]))
    .toEqual([
      ["comment.created", ann.number],
      ["comment.created", bob.number],
      ["comment.resolved", bob.number],
      ["review.resolved", bob.number],
    ]);
});
