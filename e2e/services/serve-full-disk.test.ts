import { chownSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { account, query } from "../../scripts/postgres.js";
import { serveInProcess } from "../serve/in-process.ts";
import { MB, pictureOf, smallDisk } from "../serve/room.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const NO_MOUNT = "Mounting a tmpfs needs Linux, and root or sudo.";
const FULL = { error: "storage_full", reason: expect.stringMatching(/^The team server's disk is full\. [^/]+$/) };

const health = async ({ origin }) => (await fetch(`${origin}/health`)).status;
const upload = (call) => call("POST", "/media?branch=feature", pictureOf(2 * MB));
const bodiesOf = async (call) => (await call("GET", "/comments?branch=feature")).json.comments.map(({ body }) => body);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));

it("says that its disk is full, leaves no partial file, goes on reading, and recovers", async ({ skip }) => {
  const disk = smallDisk() ?? skip(NO_MOUNT);
  const server = await startTeamServer({ cwd: disk.folder });
  const token = await server.addProject("shop");
  const call = caller(server.origin, token);
  const { attachments } = await call.comment("feature", "Before", { picture: pictureOf(MB) });
  expect(await health(server)).toBe(200);

  disk.fill(MB);
  const before = filesIn(disk.folder);
  expect(await upload(call)).toMatchObject({ status: 507, json: FULL });
  expect(await health(server)).toBe(507);
  await call.comment("feature", "Words still fit");

  disk.fill();
  expect((await call("POST", "/comments", { branch: "feature", body: "Lost" })).json).toEqual(FULL);
  expect((await server.tryAdmin("token", "add", "shop")).stderr).toMatch(/disk that holds .* is full/);
  expect(filesIn(disk.folder)).toEqual(before);
  expect(JSON.stringify(server.logged())).toContain(disk.folder);
  expect((await call("GET", `/media/${attachments[0].key}`)).bytes).toHaveLength(MB);
  expect(await bodiesOf(call)).toEqual(["Before", "Words still fit"]);

  const restarted = await startTeamServer({ cwd: disk.folder });
  expect(await health(restarted)).toBe(507);
  expect(await bodiesOf(caller(restarted.origin, token))).toHaveLength(2);

  disk.makeRoom();
  expect([await health(server), (await upload(call)).status]).toEqual([200, 201]);
  await call.comment("feature", "After");
});

it("keeps a project's file whole when the disk fills up half-way through it", async ({ skip }) => {
  const disk = smallDisk() ?? skip(NO_MOUNT);
  const { registry } = await serveInProcess({}, { cwd: disk.folder });
  const project = await registry.get("project", "shop");
  disk.fill(4_096);
  const origins = Array.from({ length: 500 }, (_, number) => `https://${number}.example.com`);
  await expect(registry.put("project", { ...project, origins })).rejects.toMatchObject({ kind: "full" });
  expect(await registry.get("project", "shop")).toEqual(project);
});

it("does the same when the database's disk is full", async ({ skip }) => {
  const disk = smallDisk() ?? skip(NO_MOUNT);
  const folder = join(disk.folder, "tables");
  mkdirSync(folder);
  const { uid, gid } = account();
  if (uid) chownSync(folder, uid, gid);
  const other = await cluster.createDatabase();
  await query(other, `create tablespace small location '${folder}'`);
  const url = await cluster.createDatabase("tablespace small");
  const server = await serveInProcess({ DATABASE_URL: url });
  const call = caller(server.origin, server.token);
  await call.comment("feature", "Before");
  expect(await health(server)).toBe(200);

  disk.fill();
  expect(await upload(call)).toMatchObject({ status: 507, json: FULL });
  expect(await health(server)).toBe(507);
  expect(await bodiesOf(call)).toEqual(["Before"]);
  expect(await query(url, "select from maple_images")).toEqual([]);

  disk.makeRoom();
  expect([await health(server), (await upload(call)).status]).toEqual([200, 201]);
  await server.stop();
  await query(other, `drop database ${new URL(url).pathname.slice(1)} with (force)`);
});

it("is unhealthy while the database is read-only, and goes on reading", async () => {
  const url = await cluster.createDatabase();
  const server = await serveInProcess({ DATABASE_URL: url });
  const call = caller(server.origin, server.token);
  await call.comment("feature", "Before");
  async function setReadOnly(value) {
    await query(url, `alter system set default_transaction_read_only = ${value}`);
    await query(url, "select pg_reload_conf()");
  }

  await setReadOnly("on");
  await expect.poll(() => health(server), { interval: 250 }).toBe(503);
  const { json } = await call("POST", "/comments", { branch: "feature", body: "Lost" });
  expect([json.error, await bodiesOf(call)]).toEqual(["storage_read_only", ["Before"]]);
  await setReadOnly("off");
  await expect.poll(() => health(server)).toBe(200);
  await call.comment("feature", "After");
});
