import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { connectAgent, ROOT, runBin } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { PNG, reviewedRepo, stored } from "./review.ts";

const ORIGINAL = readFileSync(join(ROOT, "e2e/fixtures/original/comments.json"), "utf8");

it("describes itself within what clients read, with annotations on every tool", async () => {
  const { client } = await connectAgent({ cwd: tempDir() });
  const listed = await client.listTools();
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThanOrEqual(5000);
  expect(Buffer.byteLength(client.getInstructions())).toBeLessThan(2000);
  for (const tool of listed.tools) expect(tool.annotations.readOnlyHint, tool.name).toBeTypeOf("boolean");
});

it("opens the original's file whole, and keeps every field through a resolve", async () => {
  const repo = await reviewedRepo();
  writeFiles(repo.dir, { ".maple/web-482/comments.json": ORIGINAL, ".maple/web-482/media/shot-91c4e0aa57d2.png": PNG });
  const { call } = await connectAgent({ cwd: repo.dir });
  const { comments } = JSON.parse(ORIGINAL);
  expect((await call("list_comments", { branch: "web-482" })).json).toEqual(
    comments.map((each, index) => ({ ...each, number: index + 1 })).toReversed(),
  );

  const { json, images } = await call("get_comment_context", { id: comments[0].id, branch: "web-482" });
  expect(json.anchors).toEqual([
    "key cart-total",
    "source src/Total.tsx:8:3",
    "component Total",
    'quote "1,204.00"',
    "selector main > p:nth-of-type(2)",
  ]);
  expect(json.conditions).toBe(
    "390×844 · 3× density · dark · https://web-482.preview.example/cart · mocked: rest:GET /api/cart many",
  );
  const recipe = Buffer.from(new URL(json.mock.replay).searchParams.get("maple-mock"), "base64url");
  expect(JSON.parse(recipe)).toEqual(comments[0].context.mock);
  expect(images).toEqual([{ type: "image", mimeType: "image/png", data: PNG.toString("base64") }]);
  expect((await call("get_comment_context", { id: comments[1].id })).json.anchors).toContain(
    "covers src/Total.tsx:8:3",
  );

  await call("resolve_comment", { id: comments[0].id, sha: "HEAD", note: "It wraps." });
  const resolution = expect.objectContaining({ sha: repo.head, note: "It wraps." });
  expect(JSON.parse(readFileSync(join(repo.dir, ".maple/web-482/comments.json"), "utf8")).comments).toEqual([
    { ...comments[0], status: "resolved", revision: 1, resolution },
    ...comments.slice(1),
  ]);
});

it("lists without the bulk, filters by status, and explains an empty review without creating anything", async () => {
  const repo = await reviewedRepo();
  const { call } = await connectAgent({ cwd: repo.dir });
  expect(await call("list_comments")).toMatchObject({
    json: [],
    hints: [expect.stringContaining("MAPLE_STORE=github")],
  });
  expect(existsSync(join(repo.dir, ".maple"))).toBe(false);

  const context = { styles: { color: "red" }, consoleErrors: ["Boom"], steps: [{ action: "click", label: "Menu" }] };
  const first = await repo.post({ anchor: { fingerprint: "bulky", selector: "p" }, context });
  await repo.send("DELETE", `/comments/${(await repo.post()).id}`);
  const { json } = await call("list_comments");
  expect(json).toEqual([{ ...first, anchor: { selector: "p" }, context: {} }]);
  expect((await call("list_comments", { statuses: ["resolved"] })).json).toEqual([]);
  expect((await call("list_comments", { branch: "57" })).hints[0]).toMatch(/pull request's number.*"feature"/);
  expect((await call("get_comment_context", { id: first.id })).json.comment.context).toEqual(context);
  expect((await call("get_comment_context", { id: first.id, branch: "main" })).error).toContain('"feature"');
  expect((await call("resolve_comment", { id: "loc_none", sha: "HEAD" })).error).toContain("loc_none");
  expect((await call("reply_to_comment", { id: first.id, body: "x".repeat(8001) })).error).toContain("8,000");
});

it("says what git knows about a fix's commit", async () => {
  const repo = await reviewedRepo({ "a.txt": "1" });
  const { id } = await repo.post();
  const { call } = await connectAgent({ cwd: repo.dir });
  const resolve = (sha) => call("resolve_comment", { id, sha });
  expect(await resolve("--all")).toMatchObject({
    json: { resolution: { sha: "--all" } },
    hints: [expect.stringContaining("Warning")],
  });

  writeFiles(repo.dir, { "a.txt": "2" });
  expect((await resolve("HEAD")).hints.join()).toContain("uncommitted");
  const sha = repo.commit();
  expect(await resolve(sha.slice(0, 8))).toMatchObject({
    json: { resolution: { sha, by: { agent: true } } },
    hints: [],
  });

  const remote = tempDir();
  repo.git("init", "--bare", remote);
  repo.git("remote", "add", "origin", remote);
  expect((await resolve("HEAD")).hints.join()).toContain("not pushed yet");
  repo.git("push", "origin", "feature");
  expect((await resolve("HEAD")).hints).toEqual([]);
});

it("keeps one comment within an agent's limit, and a list whole over its pages, at ten times the usual size", async () => {
  const repo = await reviewedRepo();
  const author = { id: "reviewer", name: "Reviewer" };
  const replies = Array.from({ length: 200 }, (_, n) => ({
    id: `r${n}`,
    author,
    body: "長".repeat(2000),
    createdAt: "",
  }));
  const long = stored({ replies, attachments: [{ connector: "file", key: "huge", contentType: "image/png" }] });
  repo.store([long, ...Array.from({ length: 999 }, () => stored())]);
  writeFiles(repo.dir, { ".maple/feature/media/huge.png": Buffer.concat([PNG], 8 * 1024 * 1024) });
  const { call } = await connectAgent({ cwd: repo.dir });

  const { json, hints, images } = await call("get_comment_context", { id: long.id });
  expect(JSON.stringify(json).length).toBeLessThan(20_000);
  expect(json.comment.replies.at(-1).id).toBe("r199");
  expect(hints.join()).toMatch(/left out for size.*of 200 replies/);
  expect(images).toEqual([]);

  const listed = [];
  for (let more = true; more; ) {
    const page = await call("list_comments", { after: listed.at(-1)?.id });
    listed.push(...page.json);
    more = page.hints.join().includes(`after: "${listed.at(-1).id}"`);
  }
  expect(listed).toHaveLength(1000);
  expect(listed.at(-1).replies.at(-1).id).toBe("r199");
});

it.each([
  [{ MAPLE_STORE: "sqlite" }, '"sqlite"'],
  [
    { GITHUB_TOKEN: "secret" },
    /^MAPLE_GITHUB_OWNER is not set; Maple's MCP server cannot start without it\..*MAPLE_STORE=file/,
  ],
  [{ MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "" }, "MAPLE_GITHUB_REPO is not set"],
  [{ MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "web" }, "GITHUB_TOKEN is not set"],
  [{ GITHUB_TOKEN: "$".concat("{GITHUB_TOKEN}") }, "unexpanded"],
  [{ MAPLE_URL: "http://127.0.0.1:9", MAPLE_GATE_TOKEN: "secret" }, "MAPLE_URL and MAPLE_GATE_TOKEN are both set"],
  [{ MAPLE_STORE: "server", MAPLE_URL: "http://127.0.0.1:9" }, "MAPLE_TOKEN is not set"],
])("will not start with %o", async (env, message) => {
  const { code, stdout, stderr } = await runBin("maple-mcp", [], { cwd: tempDir(), env });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain("secret");
});
