import { expect, it, onTestFinished, vi } from "vitest";
import { query } from "../../scripts/postgres.js";
import { randomSeed } from "../../src/review/seed.ts";
import { storeContract } from "../../src/stores/contract.test-suite.ts";
import { postgresStore } from "../../src/stores/postgres/index.ts";
import { act } from "../../src/stores/store.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller, png } from "../serve/team-server.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const reviewer = { id: "reviewer", name: "Reviewer", provenance: "server" };
const post = async (store, body, branch = "feature") =>
  (await act(store, branch, reviewer, [{ type: "post", seed: randomSeed(), draft: { body } }])).comments[0];

let shared;
const sharedDatabase = () => (shared ??= cluster.createDatabase());
const storeIn = (connectionString, project = randomSeed()) => postgresStore({ connectionString, project });
/** As another process would be: one's writers queue by the address. */
const secondStoreIn = (url, project) => storeIn(`${url}?application_name=${randomSeed()}`, project);

function watching(store) {
  const seen = { bodies: [], calls: 0 };
  const stop = store.watch("feature", async () => {
    seen.calls++;
    const review = await store.read("feature").catch(() => undefined);
    if (review) seen.bodies = review.comments.map(({ body }) => body);
  });
  onTestFinished(stop);
  return seen;
}

storeContract(async () => storeIn(await sharedDatabase()));

it("migrates once when six start together", async () => {
  const url = await cluster.createDatabase();
  await Promise.all(Array.from({ length: 6 }, (_, index) => post(secondStoreIn(url, "shop"), `From ${index}`)));
  expect((await storeIn(url, "shop").read("feature")).comments).toHaveLength(6);
  expect(await query(url, "select version from maple_migrations")).toEqual([1, 2, 3].map((version) => ({ version })));
});

it("loses no reply when several processes answer one comment, and counts what is open", async () => {
  const url = await sharedDatabase();
  const stores = [1, 2, 3].map(() => secondStoreIn(url, "busy"));
  const { id } = await post(stores[0], "Too tight");
  await post(stores[1], "Too loose");
  const reply = (store) => act(store, "feature", reviewer, [{ type: "reply", id, seed: randomSeed(), body: "Yes" }]);
  await Promise.all(stores.flatMap((store) => Array.from({ length: 20 }, () => reply(store))));
  await act(stores[2], "feature", reviewer, [{ type: "resolve", id, resolution: { sha: "abc1234" } }]);
  expect((await stores[0].read("feature")).comments[0].replies).toHaveLength(60);
  const counts = await query(url, "select open, total from maple_branches where project = 'busy'");
  expect(counts).toEqual([{ open: 1, total: 2 }]);
});

it("keeps projects apart, and finds nothing for an id or key that text cannot hold", async () => {
  const [ours, theirs] = [storeIn(await sharedDatabase()), storeIn(await sharedDatabase())];
  const { id } = await post(ours, "Ours");
  const image = { bytes: new Uint8Array([0xff, 0xd8, 0xff, 0, 1]), contentType: "image/jpeg" };
  const { key } = await ours.putPicture("feature", image);
  expect(await ours.getPicture({ key })).toEqual(image);
  expect([await theirs.branchOf(id), await theirs.getPicture({ key })]).toEqual([undefined, undefined]);
  expect((await theirs.read("feature")).comments).toEqual([]);
  expect([await ours.branchOf("a\0"), await ours.getPicture({ key: "a\0" })]).toEqual([undefined, undefined]);
  await expect(act(ours, "feature", reviewer, [{ type: "withdraw", id: "a\0" }])).rejects.toThrow("There is no");
});

it("catches up on a change whose notice never came", async () => {
  const url = await sharedDatabase();
  const store = storeIn(url, "quiet");
  await post(store, "Before");
  const seen = watching(store);
  await expect.poll(() => seen.bodies).toEqual(["Before"]);
  await query(
    url,
    `update maple_records set body = replace(body, 'Before', 'After') where project = 'quiet';
     update maple_branches set version = version + 1 where project = 'quiet'`,
  );
  await expect.poll(() => seen.bodies).toEqual(["After"]);
});

it("says that the database is down, then carries on with all it had", async () => {
  const url = await sharedDatabase();
  const store = storeIn(url, "crash");
  const seen = watching(store);
  await post(store, "Before");
  await cluster.crash();
  await expect(post(store, "During")).rejects.toMatchObject({ kind: "unavailable" });
  await cluster.start();
  await post(secondStoreIn(url, "crash"), "After");
  await expect.poll(() => seen.bodies).toEqual(["Before", "After"]);
});

it("leaves alone a database from a newer release, or one that cannot hold all text", async () => {
  const url = await cluster.createDatabase();
  await post(storeIn(url), "Hello");
  await query(url, "insert into maple_migrations (version) values (99)");
  await expect(storeIn(url).read("feature")).rejects.toThrow(/version 99 .* Upgrade maple-loop/);
  const latin = await cluster.createDatabase("encoding 'LATIN1' template template0");
  await expect(storeIn(latin).read("feature")).rejects.toThrow("LATIN1");
});

it("names a wrong database without its password", async () => {
  const url = (await sharedDatabase()).replace("maple@", "maple:hunter2@").replace(/\w+$/, "absent");
  const error = await storeIn(url)
    .read("feature")
    .catch((error) => error);
  expect(error.message).toMatch(/"absent" does not exist.*DATABASE_URL/);
  expect(error.message).not.toContain("hunter2");
});

it("deletes only a branch's own pictures where the comments are on GitHub", async () => {
  const github = await startFakeGitHub();
  for (const branch of ["feature", "topic"]) github.openPull({ branch });
  const env = { ...github.env(github.addUser("server")), MAPLE_STORE: "github", DATABASE_URL: await sharedDatabase() };
  const { origin, token } = await serveInProcess(env, { repo: "acme/shop" });
  const call = caller(origin, token);
  const [theirs] = (await call.comment("topic", "Theirs", { picture: png() })).attachments;
  const own = (await call("POST", "/media?branch=feature", png())).json;
  const { id } = await call.comment("feature", "Ours", { attachments: [own, theirs] });
  await call("DELETE", `/comments/${id}`);
  const statusOf = async ({ key }) => (await call("GET", `/media/${key}`)).status;
  expect([await statusOf(own), await statusOf(theirs)]).toEqual([404, 200]);
});

it("leaves a deleted comment's words and picture in no table and no log of a team server", async () => {
  const url = await cluster.createDatabase();
  const { origin, token, logged } = await serveInProcess({ DATABASE_URL: url });
  const call = caller(origin, token);
  const { id } = await call.comment("feature", "HUSH", { picture: png(), anchor: { quote: { exact: "HUSH" } } });
  await call("POST", `/comments/${id}/replies`, { body: "HUSH" });
  await call("DELETE", `/comments/${id}`);
  const tables = await query(url, "select tablename from pg_tables where tablename like 'maple%'");
  const rows = await Promise.all(tables.map(({ tablename }) => query(url, `select * from ${tablename}`)));
  expect(JSON.stringify([rows, logged])).toContain(id);
  expect(JSON.stringify([rows, logged])).not.toMatch(/HUSH|shot-/);
});

it("sweeps a project's unused pictures after a day, and none that any branch shows", async () => {
  const url = await sharedDatabase();
  const [store, other] = [storeIn(url), storeIn(url)];
  const image = { bytes: new Uint8Array(png()), contentType: "image/png" };
  const [shown, ...unused] = await Promise.all(Array.from({ length: 12 }, () => store.putPicture("feature", image)));
  const theirs = await other.putPicture("feature", image);
  await act(store, "topic", reviewer, [
    { type: "post", seed: randomSeed(), draft: { body: "Fix", attachments: [shown] } },
  ]);
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 25 * 3_600_000);
  onTestFinished(() => clock.mockRestore());
  const fresh = await store.putPicture("feature", image);
  expect(await store.sweepPictures("feature")).toEqual([]);
  expect((await Promise.all(unused.map(store.getPicture))).filter(Boolean)).toEqual([]);
  expect(await Promise.all([store.getPicture(shown), store.getPicture(fresh), other.getPicture(theirs)])).toEqual([
    image,
    image,
    image,
  ]);
});
