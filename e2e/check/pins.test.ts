import { expect, it } from "vitest";
import { PNG, reviewedRepo } from "../core/review.ts";
import { startTeam } from "../github/team.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { MB, pictureOf } from "../serve/room.ts";
import { startTeamServer } from "../serve/team-server.ts";
import { connectAgent } from "../support/bins.ts";
import { checkerIn, listPage, serve } from "./site.ts";

const SUM = '<p id="sum" data-maple-src="app.html:1:1">Sum: NaN</p>';
const FIELD = '<p><input name="city"></p>';
const NO_CHANGE = { added: 0, reopened: 0, resolved: 0 };

async function start(pages) {
  const repo = await reviewedRepo({ "app.html": SUM });
  const site = await serve(pages);
  const checker = checkerIn(repo.dir);
  const post = async (...args) => (await checker.check(site.url, ...args, "--comment")).pins;
  const comments = async () => (await repo.send("GET", "/comments")).comments;
  return { ...site, ...checker, repo, post, comments };
}

it("posts each finding once, resolves what has gone and reopens what is back", async () => {
  const { post, comments, pages } = await start({
    "/": SUM + FIELD,
    "/other": "<h1>Other</h1><p id=name>undefined</p>",
  });
  await Promise.all([post("/other"), post("/other")]);
  expect(await comments()).toMatchObject(
    Array(3).fill({ status: "open", author: { id: "maple-lint" }, attachments: [{ source: "capture" }] }),
  );

  // The line, the id, the words and the place in the page have all changed, but one after the other.
  pages["/"] = `<h1>Shop</h1>${SUM.replace(":1:1", ":7:1").replace("Sum", "Total")}${FIELD}`;
  expect(await post()).toEqual(NO_CHANGE);
  pages["/"] = `<div>${SUM.replace("sum", "tried")}</div>${FIELD}`;
  expect(await post()).toEqual(NO_CHANGE);

  pages["/"] = `<h1>Shop</h1>${FIELD}`;
  expect(await post()).toEqual({ ...NO_CHANGE, resolved: 1 });
  expect((await comments()).filter(({ status }) => status === "resolved")).toMatchObject([
    { anchor: { selector: "#sum" } },
  ]);
  pages["/"] = SUM + FIELD;
  expect(await post()).toEqual({ ...NO_CHANGE, reopened: 1 });
  expect((await comments()).map(({ status }) => status)).toEqual(["open", "open", "open"]);
});

it("keeps a pin open while a part of the page is missing, and takes only Dismiss for a dismissal", async () => {
  const rows = '<ul><li class="row"><b>NaN</b></li><li class="row"><b>NaN</b></li></ul>';
  const calls = '<script>fetch("/api/items"); fetch("/api/tags")</script>';
  const { post, pages, check, url, maple } = await start({
    "/": `<h1>Shop</h1>${rows}${SUM}${calls}`,
    "/api/tags": () => Response.json([]),
  });
  expect((await post()).added).toBe(2);

  pages["/"] = `<h1>Shop</h1><ul></ul>${SUM}`;
  expect(await check(url, "--comment")).toMatchObject({
    pins: NO_CHANGE,
    stderr: expect.stringContaining("Pin 1 stays open"),
  });
  pages["/"] = `<h1>Shop</h1>${rows}<script>try { null.sum } catch (error) { console.error(error) }</script>`;
  expect(await post()).toEqual({ ...NO_CHANGE, added: 1 });
  pages["/"] = `<h1>Shop</h1>${rows}${calls}`;
  pages["/api/tags"] = () => new Response("", { status: 500 });
  expect(await check(url, "--comment")).toMatchObject({ code: 2, errors: [{ code: "data_down" }], pins: NO_CHANGE });

  await maple("resolve", "1");
  pages["/"] = `<h1>Shop</h1>${rows}`;
  expect(await post()).toEqual({ added: 0, reopened: 1, resolved: 2 });
});

it("resolves no pin that was found with a login in a run that has none", async () => {
  const { repo, url, post, pages } = await start({ "/": SUM });
  repo.commit({ "state.json": JSON.stringify({ cookies: [{ name: "sid", value: "1", domain: "127.0.0.1" }] }) });
  await checkerIn(repo.dir, { MAPLE_STORAGE_STATE: "state.json" }).check(url, "--comment");
  pages["/"] = SUM.replace("NaN", "for members");
  expect(await post()).toEqual(NO_CHANGE);
});

it("resolves no pin from a check of production, or of a build from before it", async () => {
  const stamp = (commit) => `<script data-route="/api/maple" data-commit="${commit}"></script>`;
  const { repo, post, check } = await start({ "/": SUM });
  const later = repo.commit();
  await post();
  const other = await serve({ "/": '<p id="sum">Sum: 0</p>' });
  const postOther = async () => (await check(other.url, "--comment")).pins;
  expect(await postOther()).toEqual(NO_CHANGE);
  other.pages["/"] = `<p id="sum">Sum: 0</p>${stamp(repo.head)}`;
  expect(await postOther()).toEqual(NO_CHANGE);
  other.pages["/"] = `<p id="sum">Sum: 0</p>${stamp(later)}`;
  expect(await postOther()).toEqual({ ...NO_CHANGE, resolved: 1 });
});

it("resolves a pin on a page that the checked address redirects to", async () => {
  const toHome = () => new Response(null, { status: 302, headers: { location: "/home" } });
  const { post, pages } = await start({ "/": toHome, "/home": SUM });
  await post();
  pages["/home"] = "<p>Sum: 0</p>";
  expect(await post()).toEqual({ ...NO_CHANGE, resolved: 1 });
});

it("resolves no pin whose fault was only out of sight", async () => {
  const list = listPage("'<p>' + item.name + ' undefined</p>'");
  const { post, pages, url } = await start({ "/": list + FIELD });
  expect((await post()).added).toBe(2);
  expect(await post("--base", url)).toEqual(NO_CHANGE);
  pages["/api/items"] = () => Response.json([]);
  expect(await post()).toEqual(NO_CHANGE);
  pages["/api/items"] = () => new Response("", { status: 503 });
  expect(await post()).toEqual(NO_CHANGE);
  pages["/"] = "<script>throw new Error('Crash')</script>";
  expect(await post()).toEqual({ ...NO_CHANGE, added: 1 });
});

it("keeps a pin from an agent's wait until it is taken up, and leaves out one that a reviewer dismissed", async () => {
  const { post, comments, repo, maple, check, url } = await start({ "/": SUM + FIELD });
  await post();
  const [sum, field] = await comments();
  const { call } = await connectAgent({ cwd: repo.dir });
  const { json: waited } = await call("wait_for_comments", { timeoutMs: 1000 });
  expect(waited.status).toBe("timeout");
  expect((await call("list_comments")).hints.join()).toContain("they hold nothing");
  expect(await maple("gate")).toMatchObject({ code: 0, stdout: expect.stringContaining("What a check found, in 2") });

  expect((await maple("send", sum.id)).stdout).toContain("to the agent");
  expect((await call("wait_for_comments", { cursor: waited.cursor })).json.comments).toMatchObject([{ id: sum.id }]);
  expect((await maple("gate")).code).toBe(1);

  await repo.send("PATCH", `/comments/${field.id}`, { resolution: { note: "Dismissed." } });
  await call("resolve_comment", { id: sum.id, sha: repo.commit({ "app.html": "Not really fixed" }) });
  expect(await check(url, "--comment")).toMatchObject({
    leftOut: { dismissed: 1 },
    pins: { ...NO_CHANGE, reopened: 1 },
  });
  expect((await comments()).map(({ status }) => status)).toEqual(["needs_reverify", "resolved"]);
});

it("holds a pull request from Fix this until the fix is pushed, although a check has seen it", async () => {
  const team = await startTeam({ onMain: { "README.md": "Shop\n" }, onFeature: { "app.html": `${SUM}\n` } });
  const { url, pages } = await serve({ "/": SUM });
  const { check } = checkerIn(team.dev.dir, team.env);
  await check(url, "--comment");
  expect([await team.gate(), await team.hook()]).toEqual(["all-resolved", {}]);
  const [{ id }] = (await team.store.read("feature")).comments;
  await team.change({ type: "send", id, keys: ["fix"] });
  expect([await team.gate(), (await team.hook()).decision]).toEqual(["comments-open", "block"]);

  pages["/"] = SUM.replace("NaN", "0");
  team.dev.replace("app.html", "NaN", "0");
  expect((await check(url, "--comment")).pins.resolved).toBe(1);
  expect(await team.gate()).toBe("fix-not-pushed");
  team.dev.commit();
  team.dev.push();
  expect(await team.gate()).toBe("all-resolved");
});

it("posts to a team server, where a pin holds the gate once a member has sent it on", async () => {
  const server = await startTeamServer();
  const env = server.agentEnv(await server.addProject("shop"));
  const { url, pages } = await serve({ "/": SUM });
  const { check, maple } = checkerIn(undefined, env);
  expect([(await check(url, "--comment")).pins.added, (await check(url, "--comment")).pins]).toEqual([1, NO_CHANGE]);
  expect((await maple("gate")).code).toBe(0);
  await maple("send", "1");
  expect((await maple("gate")).code).toBe(1);
  pages["/"] = SUM.replace("NaN", "0");
  expect((await check(url, "--comment")).pins.resolved).toBe(1);
});

it("posts a pin without its picture to a project that has no room for one", async () => {
  const { origin, token, storage, registry } = await serveInProcess();
  const project = { ...(await registry.get("project", "shop")), quotaMb: 1 };
  await registry.put("project", project);
  await storage.storeOf(project).putPicture("old", { bytes: pictureOf(MB), contentType: "image/png" });
  const env = { MAPLE_STORE: "server", MAPLE_URL: `${origin}/api/maple`, MAPLE_TOKEN: token };
  expect(await checkerIn(undefined, env).check((await serve({ "/": SUM })).url, "--comment")).toMatchObject({
    pins: { added: 1 },
    errors: [],
    stderr: expect.stringMatching(/Some pins have no picture.*quota/s),
  });
});

it("gives a public repository, SARIF and the file of dismissals none of the words of a page that was opened with a login", async () => {
  const state = JSON.stringify({ cookies: [{ name: "sid", value: "1", domain: "127.0.0.1" }] });
  const team = await startTeam({
    onMain: { "README.md": "Shop\n" },
    onFeature: { "state.json": state },
    isPrivate: false,
  });
  const { url } = await serve({
    "/": `<ul><li><b>Wilhelmina</b> <span title="Wilhelmina" aria-label="Wilhelmina">Wilhelmina owes NaN</span></li><li>Other</li></ul>
      <script>throw new Error("No card for Wilhelmina")</script>`,
  });
  const { check, maple } = checkerIn(team.dev.dir, { ...team.env, MAPLE_STORAGE_STATE: "state.json" });
  const result = await check(url, "--comment", "--sarif", "maple.sarif");
  await maple("check", "--dismiss", ...result.findings.map(({ id }) => id));
  expect(team.dev.read("maple.sarif") + team.dev.read("maple-dismissed.json")).not.toContain("Wilhelmina");
  expect([result.errors, result.pins.added]).toEqual([[], 2]);
  expect(JSON.stringify(await team.store.read("feature"))).not.toContain("Wilhelmina");
});

it("reports a resolved suggestion that no longer matches, but no difference that was kept or asked for", async () => {
  const page = (a, b, c) => `<h1 id="a">${a}</h1><p id="b" style="padding-left: ${b}px">Lead</p><h2 id="c">${c}</h2>`;
  const { repo, check, url, pages, env } = await start({ "/": page("Shop", 20, "Newest") });
  const { call } = await connectAgent({ cwd: repo.dir, env });
  async function suggest(selector, suggestion) {
    const attachments = [{ ...(await repo.send("POST", "/media", PNG)), source: "capture" }];
    const context = { url, screenshot: "whole" };
    const { id } = await repo.post({ anchor: { selector }, context, attachments, suggestions: [suggestion] });
    await call("view_comment", { id, baseUrl: url });
    expect((await call("resolve_comment", { id, sha: "HEAD" })).json.status).toBe("resolved");
  }
  await suggest("#a", { text: { from: "Store", to: "Shop" } });
  await suggest("#b", { styles: { "padding-left": { from: "0px", to: "24px" } } });
  await repo.send(
    "PATCH",
    `/comments/${(await repo.post({ anchor: { selector: "#c" }, context: { url }, suggestions: [{ text: { from: "Old", to: "New" } }] })).id}`,
    { status: "resolved" },
  );
  await suggest("#c", { text: { from: "New", to: "Newest" } });
  expect(await check(url)).toMatchObject({ code: 0, findings: [] });

  pages["/"] = page("Store", 20, "Newest");
  const undone = await check(url, "--comment");
  expect(undone).toMatchObject({
    code: 1,
    findings: [{ rule: "suggestion-undone", message: expect.stringMatching(/comment 1 no longer.*Store/) }],
    pins: { added: 1 },
  });
  expect((await call("check_page", { url })).json.findings).toMatchObject([{ rule: "suggestion-undone" }]);
  pages["/"] = page("Shop", 20, "Newest");
  expect((await check(url, "--comment")).pins).toEqual({ ...NO_CHANGE, resolved: 1 });
});
