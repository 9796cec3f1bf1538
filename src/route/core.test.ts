import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { PNG, reviewedRepo, stored } from "../../e2e/core/review.ts";
import { localRoute } from "../loopback/route.ts";

async function start() {
  const repo = await reviewedRepo();
  const route = await localRoute({ cwd: repo.dir, env: {} });
  const request = (method, path, body, headers = {}) =>
    route(
      new Request(`http://localhost:5173/api/maple${path}`, {
        method,
        body: body?.constructor === Object || Array.isArray(body) ? JSON.stringify(body) : body,
        headers: { "content-type": "application/json", ...headers },
        duplex: "half",
      }),
    );
  async function ask(...args) {
    const response = await request(...args);
    return { status: response.status, json: await response.json() };
  }
  return { repo, request, ask };
}

const refused = (status, words) => ({
  status,
  json: { error: expect.any(String), reason: expect.stringContaining(words) },
});
const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);

describe("comments", () => {
  it("may be only a suggestion, which is refused whole if it is malformed, unsafe or too large", async () => {
    const { ask } = await start();
    const post = (suggestions) => ask("POST", "/comments", { anchor: { selector: "#pay" }, suggestions });
    const text = { from: "Pay latter", to: "Pay later" };
    expect(await post([{ text }])).toMatchObject({
      status: 201,
      json: { body: "Change “Pay latter” to “Pay later”." },
    });
    expect(await post([{ text: "Pay later" }])).toEqual(refused(400, "suggestions[0].text must be of type object"));
    expect(await post([{ styles: { color: { from: "", to: "url(/a)" } } }])).toEqual(refused(400, "names no file"));
    expect(await post(Array(5_000).fill({ anchor: { source: "a.tsx:1:1" } }))).toEqual(refused(400, "limit of 20"));
    expect((await ask("GET", "/comments")).json.comments).toHaveLength(1);
  });

  it("are signed, dated and filed by the route, whatever the browser claims", async () => {
    const { repo, ask } = await start();
    const claims = {
      id: "mine",
      status: "resolved",
      author: { id: "boss", name: "Boss" },
      createdAt: "2001-01-01T00:00:00Z",
    };
    const { status, json } = await ask("POST", "/comments", { body: "Off", anchor: { key: "k", own: [1] }, ...claims });
    expect(status).toBe(201);
    expect(json).toMatchObject({
      id: expect.stringMatching(/^loc_[0-9a-f]{12}$/),
      branch: "feature",
      commit: repo.head,
      status: "open",
      author: { name: "Test Reviewer", provenance: "server" },
      anchor: { key: "k", own: [1] },
      context: {},
    });
    expect(json.createdAt).not.toBe(claims.createdAt);
    expect((await ask("GET", "/comments?status=open,orphaned")).json.comments).toEqual([json]);
    expect((await ask("GET", "/comments?status=resolved")).json.comments).toEqual([]);
    expect((await ask("GET", "/comments?branch=other")).json.comments).toEqual([]);
  });

  it("come in a batch, all or none, and never twice for one draft", async () => {
    const { ask } = await start();
    const batch = [
      { body: "One", draftId: "1" },
      { body: "Two", draftId: "2" },
    ];
    expect((await ask("POST", "/comments", [...batch, { body: " " }])).status).toBe(400);
    expect((await ask("GET", "/comments")).json.comments).toEqual([]);
    const { json } = await ask("POST", "/comments", batch);
    expect((await ask("POST", "/comments", batch[1])).json).toEqual(json.comments[1]);
    expect((await ask("GET", "/comments")).json.comments).toEqual(json.comments);
  });

  it("are edited and deleted by their author alone, and answered by anybody", async () => {
    const { repo, ask } = await start();
    const other = stored();
    repo.store([other]);
    const own = await repo.post();
    expect(await ask("PATCH", `/comments/${other.id}`, { body: "Mine now" })).toEqual(refused(403, "author"));
    expect(await ask("DELETE", `/comments/${other.id}`)).toEqual(refused(403, "author"));
    expect((await ask("POST", `/comments/${other.id}/replies`, { body: "Agreed" })).status).toBe(201);
    expect((await ask("PATCH", `/comments/${own.id}`, { body: "Reworded" })).json).toMatchObject({
      body: "Reworded",
      revision: 1,
    });
    expect((await ask("DELETE", `/comments/${own.id}`)).json).toMatchObject({
      withdrawn: true,
      status: "resolved",
      body: "",
    });
    expect((await ask("GET", "/comments")).json.comments).toMatchObject([
      { id: other.id, replies: [{ body: "Agreed" }] },
    ]);
    expect((await ask("PATCH", `/comments/${own.id}`, { status: "open" })).status).toBe(404);
  });

  it("keep their resolution when reopened", async () => {
    const { repo, ask } = await start();
    const path = `/comments/${(await repo.post()).id}`;
    await ask("PATCH", path, { status: "resolved", resolution: { sha: "abc1234", note: "Done" } });
    const { json } = await ask("PATCH", path, { status: "needs_reverify" });
    expect(json).toMatchObject({ status: "needs_reverify", resolution: { sha: "abc1234", note: "Done" } });
    expect((await ask("PATCH", path, { anchor: { key: "new" } })).json).toMatchObject({
      status: "needs_reverify",
      anchor: { key: "new" },
    });
  });
});

it("says what it serves and to whom, and streams each change", async () => {
  const { repo, ask, request } = await start();
  expect((await ask("GET", "/context")).json).toEqual({
    branch: "feature",
    commit: repo.head,
    pullRequest: null,
    pullRequestUrl: null,
  });
  expect((await ask("GET", "/me")).json).toMatchObject({
    user: { name: "Test Reviewer" },
    media: true,
    approval: { required: false },
  });
  expect(await ask("GET", "/nothing")).toMatchObject({ status: 404, json: { error: "not_found" } });
  expect((await ask("POST", "/gate/refresh", {})).status).toBe(404);

  const events = (await request("GET", "/events")).body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await events.read()).value).toContain("event: ready");
  await repo.post();
  expect((await events.read()).value).toContain("event: change");
  await events.cancel();
});

it("ties an approval to the head commit", async () => {
  const { repo, ask } = await start();
  expect(await ask("POST", "/approvals", { commit: "f".repeat(40) })).toEqual(refused(409, repo.head.slice(0, 7)));
  const { status, json } = await ask("POST", "/approvals", { commit: repo.head });
  expect({ status, commit: json.commit }).toEqual({ status: 201, commit: repo.head });
  expect((await ask("GET", "/approvals")).json).toEqual({ approvals: [json] });
  await ask("DELETE", `/approvals/${json.id}`);
  expect((await ask("GET", "/approvals")).json).toEqual({ approvals: [] });
});

it("keeps real images, and serves nothing else from its folder", async () => {
  const { repo, ask, request } = await start();
  const png = { "content-type": "image/png" };
  const { json } = await ask("POST", "/media", PNG, png);
  expect(Buffer.from(await (await request("GET", `/media/${json.key}`)).arrayBuffer())).toEqual(PNG);
  expect(await ask("POST", "/media", "<svg onload=alert(1)>", png)).toEqual(refused(415, "PNG, JPEG or WebP"));
  await repo.post();
  expect((await ask("GET", "/media/..%2Fcomments.json")).status).toBe(404);
});

describe("limits", () => {
  const MIB = 1024 * 1024;

  it("take what is just within them", async () => {
    const { ask } = await start();
    const posts = [
      { body: "x".repeat(8000) },
      { body: "x", context: { pad: "x".repeat(23_500) } },
      { body: "x", context: { deep: nested(30) } },
      JSON.stringify({ body: "x" }).padEnd(MIB),
    ];
    for (const post of posts) expect((await ask("POST", "/comments", post)).status).toBe(201);
    expect((await ask("POST", "/media", Buffer.concat([PNG], 8 * MIB), { "content-type": "image/png" })).status).toBe(
      201,
    );
  });

  it.each([
    ["a long comment", { body: "x".repeat(8001) }, 413, "8,000"],
    ["a large context", { body: "x", context: { pad: "x".repeat(24_000) } }, 413, "24,000"],
    ["JSON one level too deep", { body: "x", context: { deep: nested(31) } }, 400, "32"],
    ["JSON far too deep", `{"body":"x","anchor":{"a":${"[".repeat(200_000)}${"]".repeat(200_000)}}}`, 400, "32"],
    ["a request one byte too large", "{}".padEnd(MIB + 1), 413, "1 MiB"],
    ["broken JSON", '{"body":', 400, "not valid JSON"],
    ["a body that is not text", { body: 7 }, 400, "body must be"],
    ["a malformed recipe", { body: "x", context: { mock: { version: 9 } } }, 400, "version"],
    ["a branch with a line break", { body: "x", branch: "a\nb" }, 400, "control characters"],
  ])("refuse %s, naming the cause", async (_what, post, status, words) => {
    const { ask } = await start();
    expect(await ask("POST", "/comments", post)).toEqual(refused(status, words));
    expect((await ask("GET", "/comments")).json.comments).toEqual([]);
  });

  it.each([
    ["/comments", "application/json", 1],
    ["/media", "image/png", 8],
  ])("stop reading an endless body sent to %s", async (path, type, limit) => {
    const { ask } = await start();
    let sent = 0;
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(MIB).fill(++sent)) });
    expect(await ask("POST", path, endless, { "content-type": type })).toEqual(refused(413, `${limit} MiB`));
    expect(sent).toBeLessThan(limit + 4);
  });
});

it.each([
  ["another origin", { origin: "https://other.example" }, 403],
  ["another port", { origin: "http://localhost:3000", "sec-fetch-site": "same-site" }, 403],
  ["a sandboxed frame", { origin: "null" }, 403],
  ["a form", { "content-type": "text/plain" }, 415],
  ["a name that points at loopback", { host: "other.example:5173", origin: "http://other.example:5173" }, 403],
])("takes no comment from %s", async (_from, headers, status) => {
  const { repo, request } = await start();
  const response = await request("POST", "/comments", { body: "Run this" }, headers);
  expect(response.status).toBe(status);
  expect(response.headers.has("access-control-allow-origin")).toBe(false);
  expect(existsSync(join(repo.dir, ".maple"))).toBe(false);
});
