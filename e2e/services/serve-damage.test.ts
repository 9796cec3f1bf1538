import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { query } from "../../scripts/postgres.js";
import { pushed, startGateApp } from "../serve/gate-app.ts";
import { connectOverHttp } from "../serve/http-agent.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller, PREVIEW, png, startTeamServer } from "../serve/team-server.ts";
import { tempDir } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const ownFile = ({ cwd }, ...path) => join(cwd, ".maple", ".server", ...path);
const commentsFile = (server, folder) => ownFile(server, "reviews", "shop", folder, "comments.json");
const errorsIn = ({ logged }) => logged.map(({ error }) => error?.message).join("\n");

function damage(file, change) {
  const text = readFileSync(file, "utf8");
  writeFileSync(file, change(text));
  return () => writeFileSync(file, text);
}

const DAMAGES = [
  ["cut short", (text) => text.slice(0, -20)],
  ["saved as UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["emptied", () => ""],
  ["null", () => "null"],
  ["of another shape", (text) => JSON.stringify({ id: JSON.parse(text).id })],
];

it.each(DAMAGES)("keeps a project's other branches when one's file is %s, and shows no path", async (how, change) => {
  const server = await serveInProcess();
  const { pass, open } = await server.guest();
  const [guest, agent] = [caller(server.origin, pass, PREVIEW), caller(server.origin, server.token)];
  const lost = await guest.comment("Fix/Header", "In the damaged file");
  const { id, attachments } = await guest.comment("feature", "Still here", { picture: png() });
  const file = commentsFile(server, "fix-header");
  const repair = damage(file, change);

  const branches = await server.storage.storeOf({ id: "shop" }).branches();
  const branch = ["cut short", "saved as UTF-16"].includes(how) ? "Fix/Header" : "fix-header";
  expect(branches).toMatchObject([
    { branch: "feature", open: 1 },
    { branch, unreadable: true },
  ]);
  expect((await open("/")).text).toMatch(/Cannot be read.*feature/s);
  const answers = [
    await guest("GET", "/comments?branch=Fix/Header"),
    await guest("POST", "/comments", { branch: "Fix/Header", body: "More" }),
    await guest("DELETE", `/comments/${lost.id}`),
    await agent("GET", "/store?branch=Fix/Header"),
  ];
  expect(answers.map(({ json }) => json.error)).toEqual(answers.map(() => "review_damaged"));
  const gate = await guest("GET", "/gate?branch=Fix/Header");
  expect(gate.json.verdict.reason).toBe("unreadable");
  const pages = [await open("/"), await open(`/inbox/shop?branch=${branch}`)].map(({ text }) => text);
  expect(JSON.stringify([[...answers, gate].map(({ json }) => json), pages])).not.toContain(server.cwd);
  expect(errorsIn(server)).toContain(`${file} cannot be read`);

  expect((await guest("GET", `/media/${attachments[0].key}`)).status).toBe(200);
  // The damaged file may show that picture too, so it stays for now.
  expect((await guest("DELETE", `/comments/${id}`)).json.remains).toMatch(/^A picture could not be deleted[^/]+$/);
  repair();
  expect((await guest("GET", "/comments?branch=Fix/Header")).json.comments).toHaveLength(1);
});

it("tells an agent over MCP of a damaged branch without the path, and serves it the others", async () => {
  const server = await serveInProcess();
  const agent = caller(server.origin, server.token);
  const { id } = await agent.comment("alpha", "In the damaged file");
  await agent.comment("beta", "Still here");
  damage(commentsFile(server, "alpha"), () => "{");
  const { client } = await connectOverHttp(server.origin, server.token);
  const said = async (name, input) => JSON.stringify(await client.callTool({ name, arguments: input }));
  expect(await said("list_comments", { branch: "beta" })).toContain("Still here");
  const refusals = [await said("list_comments", { branch: "alpha" }), await said("get_comment_context", { id })];
  expect(refusals).toEqual([expect.stringContaining("damaged"), expect.stringContaining("damaged")]);
  expect(refusals.join() + (await said("list_comments", { branch: "empty" }))).not.toContain(server.cwd);
});

it("holds the gate of a damaged branch, without the path, until it is repaired", async () => {
  const { github, env, deliver } = await startGateApp();
  const server = await serveInProcess(env, { repo: "acme/shop" });
  const pull = github.openPull();
  const agent = caller(server.origin, server.token);
  await agent("PATCH", `/comments/${(await agent.comment("feature", "Too tight")).id}`, { status: "resolved" });
  await expect.poll(() => github.gate(pull.head).check).toBe("success");
  const repair = damage(commentsFile(server, "feature"), () => "{");
  await deliver(server.origin, "pull_request", pushed(pull));
  await expect.poll(() => github.gate(pull.head).check).toBe("failure");
  expect(JSON.stringify(github.checkRuns)).toContain("damaged");
  expect(JSON.stringify(github.checkRuns)).not.toContain(server.cwd);
  repair();
  await expect.poll(() => github.gate(pull.head).check).toBe("success");
});

it("exports the other branches, and fails with the damaged one's path", async () => {
  const server = await startTeamServer();
  const call = caller(server.origin, await server.addProject("shop"));
  for (const branch of ["alpha", "beta"]) await call.comment(branch, "Too tight");
  damage(commentsFile(server, "alpha"), () => "");
  const folder = tempDir();
  const { code, stderr } = await server.tryAdmin("export", "shop", folder);
  expect([code, stderr]).toEqual([1, expect.stringContaining(commentsFile(server, "alpha"))]);
  expect(existsSync(join(folder, "beta", "comments.json"))).toBe(true);
});

it.each(DAMAGES)("keeps other projects and credentials when a registry file is %s", async (_how, change) => {
  const server = await serveInProcess();
  const blog = await server.addProject("blog");
  const [kept, lost] = [await server.guest(), await server.guest()];
  const both = await server.guest();
  await both.open.accept((await server.invitation("blog", { page: "https://a.blog.example.com" })).link);
  const { session } = await server.registry.get("pass", lost.pass.slice("maple_pass_".length).slice(0, 12));
  const files = [ownFile(server, "project", "blog.json"), ownFile(server, "session", `${session}.json`)];
  for (const file of files) damage(file, change);

  await caller(server.origin, kept.pass, PREVIEW).comment("feature", "Still here");
  for (const { open } of [kept, both]) expect((await open("/")).status).toBe(200);
  const { json } = await caller(server.origin, blog)("GET", "/me");
  expect(json).toEqual({ error: "project_damaged", reason: expect.not.stringContaining(server.cwd) });
  const onItsPreview = await caller(server.origin, undefined, "https://a.blog.example.com")("GET", "/me?project=blog");
  expect(onItsPreview.json).toEqual(json);
  expect((await caller(server.origin, lost.pass, PREVIEW)("GET", "/me")).status).toBe(401);
  expect((await lost.open.accept(lost.link)).pass).toBeDefined();
  for (const file of files) expect(errorsIn(server)).toContain(`${file} cannot be read`);
});

it("contains a damaged row in the same way, and never names the database's address", async () => {
  const url = await cluster.createDatabase();
  const server = await serveInProcess({ DATABASE_URL: url });
  const call = caller(server.origin, server.token);
  for (const branch of ["alpha", "beta"]) await call.comment(branch, "Too tight");
  await query(url, "update maple_records set body = '{' where branch = 'alpha'");
  await query(url, "insert into maple_registry values ('project', 'blog', '{')");
  await server.addProject("docs");
  expect((await server.registry.list("project")).map(({ id }) => id)).toEqual(["docs", "shop"]);
  expect((await call("GET", "/comments?branch=alpha")).json.error).toBe("review_damaged");
  expect((await call("GET", "/comments?branch=beta")).json.comments).toHaveLength(1);

  await cluster.crash();
  const store = server.storage.storeOf({ id: "shop" });
  await expect.poll(() => store.read("beta").catch(() => errorsIn(server))).toContain(new URL(url).port);
  await expect(store.read("beta")).rejects.toThrow(/^The team server cannot reach its storage[^\d]+$/);
});
