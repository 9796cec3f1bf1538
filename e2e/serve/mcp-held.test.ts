import { expect, it } from "vitest";
import { connectOverHttp } from "./http-agent.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW } from "./team-server.ts";

const SHA = "0123456789abcdef0123456789abcdef01234567";
const WAITS = /waits for a member.*Keep any fix/s;

/** A guest's comment that a member has sent on, and that an agent has read. */
async function start() {
  const { origin, token, guest } = await serveInProcess();
  const member = caller(origin, token);
  const visitor = caller(origin, (await guest()).pass, PREVIEW);
  const { id } = await visitor.comment("feature", "Make it red");
  const progress = async () => (await member("GET", "/comments?branch=feature")).json.agents.progress[id];
  const send = async () => member("POST", `/comments/${id}/send`, { keys: (await progress()).held });
  await send();
  const { call } = await connectOverHttp(origin, token, { query: "branch=feature" });
  const first = (await call("wait_for_comments")).json;
  const wait = async (cursor) => (await call("wait_for_comments", { cursor, timeoutMs: 1000 })).json;
  const reply = (body) => visitor("POST", `/comments/${id}/replies`, { body });
  return { id, visitor, call, progress, send, first, wait, reply };
}

it("refuses a resolve for as long as a guest's correction is held, and wakes no wait for it", async () => {
  const { id, call, progress, send, first, wait, reply } = await start();
  await reply("No, blue");
  for (const name of [id, "1"]) {
    const { error } = await call("resolve_comment", { id: name, sha: SHA, note: "Red" });
    expect(error).toMatch(WAITS);
    expect(error).not.toContain("blue");
  }
  expect((await progress()).held).toHaveLength(1);
  expect((await call("list_comments")).json).toMatchObject([{ status: "open", waitsForMember: true }]);
  expect(await Promise.all([wait(first.cursor), wait()])).toMatchObject([{ status: "timeout" }, { status: "timeout" }]);

  await send();
  expect((await wait(first.cursor)).comments).toMatchObject([{ replies: [{ body: "No, blue" }] }]);
  expect((await call("resolve_comment", { id, sha: SHA, note: "Blue" })).json.status).toBe("resolved");
});

it.each([
  ["reopening", { status: "needs_reverify" }],
  ["edit", { body: "Make it blue" }],
])("says that a comment waits for a member after a guest's %s", async (_, patch) => {
  const { id, visitor, call, progress } = await start();
  await call("resolve_comment", { id, sha: SHA });
  await visitor("PATCH", `/comments/${id}`, patch);
  expect((await progress()).held).toHaveLength(1);
  for (const name of [id, "1"]) {
    expect((await call("get_comment_context", { id: name })).error).toMatch(WAITS);
    expect((await call("resolve_comment", { id: name, sha: SHA })).error).toMatch(WAITS);
  }
  expect((await call("list_comments", { after: id })).error).toContain("waits for a member");
  expect((await call("list_comments")).hints).toEqual([
    expect.stringMatching(/^A guest's words on 1 comment are left/),
  ]);
  expect((await call("get_comment_context", { id: "2" })).error).toContain("does not exist");
});

it("does not wake for a guest's held answers, and keeps the comment's time", async () => {
  const { id, call, first, wait, reply } = await start();
  await call("reply_to_comment", { id, body: "Which red?", needsAnswer: true });
  await reply("Crimson");
  await reply("Or scarlet");
  expect((await wait(first.cursor)).status).toBe("timeout");
  expect((await call("list_comments")).json[0].changedAt).toBe(first.comments[0].changedAt);
});

it("keeps a held reply to a resolved comment waiting, whatever the agent says next", async () => {
  const { id, call, progress, send, first, wait, reply } = await start();
  await call("resolve_comment", { id, sha: SHA });
  await reply("No, blue");
  await call("reply_to_comment", { id, body: "It is deployed" });
  expect((await progress()).held).toHaveLength(1);
  await send();
  expect((await wait(first.cursor)).comments).toMatchObject([{ id }]);
  expect(await progress()).toBeUndefined();
});

it("names the MCP address to a client that just misses it", async () => {
  const { origin, token } = await serveInProcess();
  const post = (path) =>
    fetch(origin + path, {
      method: "POST",
      headers: {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
    });
  for (const path of ["/", "/mcp", "/mcp/", "/sse", "/api/mcp", "/api/maple", "/api/maple/"]) {
    const response = await post(path);
    expect([response.status, await response.text()], path).toEqual([
      404,
      expect.stringContaining(`${origin}/api/maple/mcp`),
    ]);
  }
  expect(await (await post("/api/maple/mcp/")).text()).toContain("list_comments");
  expect((await fetch(origin)).headers.get("content-type")).toContain("text/html");
});
