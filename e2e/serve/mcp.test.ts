import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { CLAIM_MS } from "../../src/agent/presence/attendance.ts";
import { TOOLS } from "../../src/mcp/server.ts";
import { HEARTBEAT_MS, LEASE_MS } from "../../src/stores/board.ts";
import { readBoard } from "../../src/stores/file/board-file.ts";
import { connectOverHttp, postRpc, REVISIONS, toolCall } from "./http-agent.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, png } from "./team-server.ts";

const SHA = "0123456789abcdef0123456789abcdef01234567";
const LIST = toolCall("list_comments", { branch: "feature" });

async function start() {
  const server = await serveInProcess();
  const member = caller(server.origin, server.token);
  return {
    ...server,
    member,
    connect: (options) => connectOverHttp(server.origin, server.token, { query: "branch=feature", ...options }),
    activity: async () => (await member("GET", "/comments?branch=feature")).json.agents,
  };
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

describe.each(Object.keys(REVISIONS))("the official client on %s", (revision) => {
  it("waits, gets the places and the picture, replies and resolves", async () => {
    const { member, connect, activity } = await start();
    const { call } = await connect({ revision, name: "claude-code" });
    const waiting = call("wait_for_comments");
    await expect.poll(activity).toMatchObject({ state: "listening", name: "Claude Code" });

    // This file is in the server's working folder, which is no checkout of the caller's.
    const anchor = { source: "package.json:2:1", usedAt: [{ source: "src/cart.tsx:8:3", name: "Price" }] };
    const context = { rules: [{ selector: ".price", sets: "color" }] };
    const { id } = await member.comment("feature", "Too tight", { picture: png(), anchor, context });
    expect((await waiting).json).toMatchObject({ status: "comments", comments: [{ id }] });

    const { json, images } = await call("get_comment_context", { id: 1 });
    expect(json.code).toEqual({ path: "package.json", line: 2 });
    expect(json).toMatchObject({ usedAt: [{ path: "src/cart.tsx", line: 8, name: "Price" }], rules: context.rules });
    expect(images.map(({ data }) => data)).toEqual([png().toString("base64")]);
    expect((await activity()).progress[id]).toEqual({ stage: "working", agent: "Claude Code" });

    await call("reply_to_comment", { id, body: "On it" });
    expect((await call("resolve_comment", { id: 1, sha: SHA.toUpperCase(), note: "Wider" })).error).toBeUndefined();
    expect((await member("GET", "/store?branch=feature")).json.comments).toMatchObject([
      {
        status: "resolved",
        resolution: { sha: SHA, note: "Wider", fix: { commit: SHA.slice(0, 10) }, by: { agent: true } },
        replies: [{ body: "On it" }],
      },
    ]);
  });

  it("is refused a resolve once while a reply is unread, though another agent of its token has read that", async () => {
    const { member, connect } = await start();
    const { id } = await member.comment("feature", "Too tight");
    // With no session, only the address tells two agents of one client apart.
    const named = (name) => `branch=feature${revision === "2026-07-28" ? `&agent=${name}` : ""}`;
    const [one, other] = [
      await connect({ revision, query: named("a") }),
      await connect({ revision, query: named("b") }),
    ];
    await one.call("get_comment_context", { id });
    await member("POST", `/comments/${id}/replies`, { body: "And make it blue" });
    expect((await other.call("get_comment_context", { id })).hints[0]).toContain("Another agent");

    expect((await one.call("resolve_comment", { id, sha: SHA })).error).toContain('replied "And make it blue"');
    expect((await one.call("resolve_comment", { id, sha: SHA })).json.status).toBe("resolved");
  });
});

it.each(["2024-11-05", "2025-03-26", "2025-06-18"])("speaks the revision %s", async (protocolVersion) => {
  const { origin, token } = await start();
  const params = { protocolVersion, capabilities: {}, clientInfo: { name: "old", version: "1" } };
  const greeted = await postRpc(origin, token, { jsonrpc: "2.0", id: 0, method: "initialize", params });
  expect(await greeted.text()).toContain(`"protocolVersion":"${protocolVersion}"`);
  const headers = { "mcp-protocol-version": protocolVersion, "mcp-session-id": greeted.headers.get("mcp-session-id") };
  expect(await (await postRpc(origin, token, LIST, { headers })).text()).toContain("There are no comments");
});

it("has the stdio server's five tools, and mentions nothing that a cloud agent lacks", async () => {
  const { member, connect, cwd } = await start();
  const { client, call } = await connect();
  const { tools } = await client.listTools();
  const shapes = TOOLS.map(({ name, input }) => [name, Object.keys(input.shape)]);
  expect(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)])).toEqual(shapes);
  expect(Buffer.byteLength(client.getInstructions())).toBeLessThan(2_048);

  const empty = await call("list_comments");
  const { id } = await member.comment("feature", "Blue", {
    picture: png().subarray(0, 20),
    anchor: { source: "a.tsx:1:1" },
    context: { hatched: [{ kind: "img", x: 0, y: 0, width: 9, height: 9 }] },
    suggestions: [{ styles: { color: { from: "red", to: "blue" } } }],
  });
  const { hints } = await call("get_comment_context", { id });
  expect(hints.join()).toMatch(/could not be decoded.*Grey stripes.*comment\.suggestions/);
  const said = JSON.stringify([tools, client.getInstructions(), empty, hints]);
  expect(said).not.toMatch(/view_comment|check_page|start_solo|maple (show|doctor)|MAPLE_|textFrom|HEAD works/);
  expect(said).not.toContain(cwd);
});

it("cuts a close-up from a screenshot, and decodes no picture that is larger than one", async () => {
  const { member, connect } = await start();
  const { call } = await connect();
  const context = { viewportWidth: 800, viewportHeight: 400, box: { x: 10, y: 10, width: 100, height: 40 } };
  async function picturesFor(picture) {
    const { id } = await member.comment("feature", "Too tight", { picture, context });
    return (await call("get_comment_context", { id })).images.map(({ data }) => Buffer.from(data, "base64"));
  }
  const screenshot = PNG.sync.write(new PNG({ width: 800, height: 400 }), { filterType: 0 });
  expect(await picturesFor(screenshot)).toEqual([screenshot, expect.any(Buffer)]);
  // Only its header is a photograph's, so decoding it would fail.
  const photograph = Buffer.from(screenshot);
  photograph.writeUInt32BE(6_000, 16);
  photograph.writeUInt32BE(3_000, 20);
  expect(await picturesFor(photograph)).toEqual([photograph]);
});

it("takes the branch from the call, then from the address, and otherwise names those with open comments", async () => {
  const { member, connect, guest, origin } = await start();
  const [here, there] = [await member.comment("feature", "Here"), await member.comment("other", "There")];
  await caller(origin, (await guest()).pass, PREVIEW).comment("named-by-a-guest", "Held");
  const { call } = await connect();
  expect((await call("list_comments")).json).toMatchObject([{ id: here.id }]);
  expect((await call("list_comments", { branch: "other" })).json).toMatchObject([{ id: there.id }]);
  expect((await call("list_comments", { branch: "typo" })).hints[0]).toContain('"feature" (1)');

  const lost = await connect({ query: "" });
  for (const tool of ["list_comments", "wait_for_comments"]) {
    expect((await lost.call(tool)).error).toMatch(
      /comments: "other" \(1\), "feature" \(1\)\. Call again with the branch/,
    );
  }
  expect((await lost.call("resolve_comment", { id: 1, sha: SHA })).error).toContain("the comment's id");
  expect((await lost.call("get_comment_context", { id: there.id })).json.comment.body).toBe("There");
});

it("holds a guest's words back until they are sent on, and then delivers them past a later cursor", async () => {
  const { member, connect, guest, origin, activity, cwd } = await start();
  const visitor = caller(origin, (await guest()).pass, PREVIEW);
  const { id } = await visitor.comment("feature", "A guest's words", { picture: png() });
  const later = await member.comment("feature", "Later");
  const { call } = await connect();
  const first = await call("wait_for_comments");
  expect(first.json.comments).toMatchObject([{ id: later.id }]);
  expect(first.hints.join()).toContain("Send to agent");
  for (const [tool, rest] of [
    ["get_comment_context"],
    ["reply_to_comment", { body: "Hi" }],
    ["resolve_comment", { sha: SHA }],
  ]) {
    expect((await call(tool, { id, ...rest })).error).toContain("waits for a member");
  }

  await member("POST", `/comments/${id}/send`, { keys: (await activity()).progress[id].held });
  expect((await call("wait_for_comments", { cursor: first.json.cursor })).json.comments).toMatchObject([{ id }]);
  expect((await call("resolve_comment", { id, sha: SHA })).json.status).toBe("resolved");

  const remembered = filesIn(cwd).filter((file) => file.includes("/memory/"));
  expect(remembered.length).toBeGreaterThan(0);
  expect(remembered.map((file) => readFileSync(file, "utf8")).join()).not.toMatch(/guest's words|Later/);
});

it("repeats what is unresolved for a cursor that it has forgotten", async () => {
  const { member, connect, registry } = await start();
  const posted = [await member.comment("feature", "One"), await member.comment("feature", "Two")];
  const { call } = await connect();
  const { cursor } = (await call("wait_for_comments")).json;
  expect(Date.parse(cursor)).toBe(Date.parse(posted[1].createdAt));
  for (const { id } of await registry.list("memory")) await registry.remove("memory", id);
  expect((await call("wait_for_comments", { cursor })).json.comments).toHaveLength(2);
  expect((await call("wait_for_comments", { cursor: "yesterday" })).error).toContain("not an ISO timestamp");
});

it("takes only a commit's hash, and questions the one that was reviewed", async () => {
  const { member, connect } = await start();
  const { id } = await member.comment("feature", "Too tight", { commit: SHA });
  const { call } = await connect();
  expect((await call("resolve_comment", { id, sha: "HEAD" })).error).toContain("git rev-parse HEAD");
  const resolve = () => call("resolve_comment", { id, sha: SHA.slice(0, 7) });
  expect((await resolve()).error).toContain("the commit that was reviewed");
  expect((await resolve()).json.status).toBe("resolved");
});

it("does not count as read what a cancelled wait would have given", async () => {
  const { member, connect, activity, origin, token } = await start();
  const { id } = await member.comment("feature", "Too tight");
  const { call, transport } = await connect();
  const { cursor } = (await call("wait_for_comments")).json;
  const headers = { "mcp-session-id": transport.sessionId };
  // An older client says that it has given up, and leaves the connection open.
  const wait = await postRpc(origin, token, toolCall("wait_for_comments", { branch: "feature", cursor }, 77), {
    headers,
  });
  const cancellation = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 77 } };
  await postRpc(origin, token, cancellation, { headers });
  await member("POST", `/comments/${id}/replies`, { body: "And make it blue" });
  expect(await wait.text()).toContain("cancelled");
  await expect.poll(activity).toMatchObject({ state: "none" });
  expect((await call("resolve_comment", { id, sha: SHA })).error).toContain("And make it blue");
});

it("keeps a claim past the board's lease while the agent works, and lets it lapse after ten minutes", async () => {
  const { member, connect, activity, cwd } = await start();
  const { id } = await member.comment("feature", "Too tight");
  const { call } = await connect();
  const home = dirname(dirname(filesIn(cwd).find((file) => file.endsWith("comments.json"))));
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] });
  onTestFinished(() => vi.useRealTimers());
  await call("get_comment_context", { id });

  for (let passedMs = 0; passedMs <= LEASE_MS; passedMs += HEARTBEAT_MS) {
    const [{ untilMs }] = readBoard(home);
    vi.advanceTimersByTime(HEARTBEAT_MS);
    await expect.poll(() => readBoard(home)[0].untilMs).toBeGreaterThan(untilMs);
  }
  expect((await activity()).progress[id].stage).toBe("working");
  vi.advanceTimersByTime(CLAIM_MS);
  await expect.poll(() => readBoard(home)).toEqual([]);
});

it("gives up the claims of a session that is closed", async () => {
  const { member, connect, activity } = await start();
  const { id } = await member.comment("feature", "Too tight");
  const { call, transport } = await connect();
  await call("get_comment_context", { id });
  await transport.terminateSession();
  expect((await activity()).progress[id]).toEqual({ stage: "waiting" });
});

it("keeps one project's comments, pictures and cursors from another's token", async () => {
  const { member, connect, addProject, origin } = await start();
  const { id, attachments } = await member.comment("feature", "Ours", { picture: png() });
  const { cursor } = (await (await connect()).call("wait_for_comments")).json;
  const token = await addProject("blog");
  const { call } = await connectOverHttp(origin, token, { query: "branch=feature&project=shop" });
  expect(await call("list_comments")).toMatchObject({ json: [], hints: [expect.stringContaining("No branch")] });
  for (const [tool, rest] of [
    ["get_comment_context"],
    ["reply_to_comment", { body: "Hi" }],
    ["resolve_comment", { sha: SHA }],
  ]) {
    expect((await call(tool, { id, ...rest })).error).toContain("There is no");
  }
  const own = await caller(origin, token).comment("feature", "Theirs", { attachments });
  expect((await call("get_comment_context", { id: own.id })).images).toEqual([]);
  expect((await call("wait_for_comments", { cursor })).json.comments).toMatchObject([{ id: own.id }]);
});

it("lets in tokens alone, from no web page, and within its limits", async () => {
  const { origin, token, guest } = await start();
  const { pass, open, link } = await guest();
  const cookie = (await open.accept(link)).setCookie?.split(";")[0] ?? "";
  for (const [credential, headers] of [[], ["nonsense"], [pass], [undefined, { cookie }]]) {
    const response = await postRpc(origin, credential, LIST, { headers });
    expect(response.status).toBe(401);
    expect(response.headers.get("www-authenticate")).toMatch(/^Bearer /);
    expect((await response.json()).reason).toContain(`${origin}/projects`);
  }
  const statusOf = async (body, options) => (await postRpc(origin, token, body, options)).status;
  for (const from of [PREVIEW, "null"]) expect(await statusOf(LIST, { headers: { origin: from } })).toBe(403);
  expect(await statusOf(LIST, { headers: { origin } })).toBe(200);
  expect(await statusOf("{")).toBe(400);
  expect(await statusOf(LIST, { query: "pullRequest=twelve" })).toBe(400);
  expect(await statusOf(toolCall("reply_to_comment", { id: "1", body: "x".repeat(1024 * 1024) }))).toBe(413);
  const pings = (count) => Array.from({ length: count }, (_, id) => ({ jsonrpc: "2.0", id, method: "ping" }));
  expect(await statusOf(pings(21))).toBe(413);
  expect((await caller(origin, token)("GET", "/mcp")).status).toBe(405);

  const burst = await Promise.all(Array.from({ length: 60 }, () => statusOf(pings(20))));
  expect(new Set(burst)).toEqual(new Set([200, 429]));
});

it("names no path of the server when a review's file is damaged", async () => {
  const { member, connect, cwd } = await start();
  const { id } = await member.comment("feature", "Too tight");
  writeFileSync(
    filesIn(cwd).find((file) => file.endsWith("comments.json")),
    "{",
  );
  const { call } = await connect();
  for (const [tool, input] of [["list_comments"], ["wait_for_comments"], ["get_comment_context", { id }]]) {
    const { error } = await call(tool, input);
    expect(error).toBeDefined();
    expect(error).not.toMatch(/\.maple|comments\.json/);
  }
});
