import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { connectAgent, ROOT, runBin } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { reviewedRepo, stored } from "./review.ts";

async function start(comments = [stored()]) {
  const repo = await reviewedRepo();
  repo.store(comments);
  const TMPDIR = tempDir();
  const run = (payload, { args = [], env = {}, cwd = TMPDIR } = {}) =>
    runBin("maple-stop-hook", args, {
      cwd,
      env: { TMPDIR, ...env },
      input: typeof payload === "string" ? payload : JSON.stringify({ session_id: "one", cwd: repo.dir, ...payload }),
    });
  async function stop(payload = {}, options = {}) {
    const { code, stdout, stderr } = await run(payload, options);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    return JSON.parse(stdout);
  }
  return { repo, run, stop, TMPDIR };
}

it("blocks on what is open or not fixed, naming each by its best location", async () => {
  const holding = [
    stored({ body: "Wrap it\nor else", anchor: { source: "src/a.tsx:3:1", component: "A" } }),
    stored({ status: "needs_reverify", body: "\u001b[2JStill off", anchor: { component: "B" } }),
    stored({ anchor: undefined, context: { url: "http://localhost/c" } }),
  ];
  const advice = stored({ author: { id: "maple-lint", name: "Lint", provenance: "server" } });
  const others = [
    stored({ status: "resolved" }),
    stored({ status: "orphaned" }),
    stored({ branch: "Feature" }),
    advice,
  ];
  const { repo, stop } = await start([...holding, ...others]);
  const { decision, reason } = await stop({}, { env: { GITHUB_TOKEN: "for-another-tool" } });
  expect(decision).toBe("block");
  expect(reason).toMatch(/^3 Maple review comment\(s\) are still open/);
  expect(reason.split("\n").slice(-3)).toEqual([
    `1. [${holding[0].id}] src/a.tsx:3:1 — Wrap it`,
    `2. [${holding[1].id}] B — Reopened: \uFFFD[2JStill off`,
    `3. [${holding[2].id}] http://localhost/c — Too close to the edge`,
  ]);
  expect(await stop({}, { env: { MAPLE_HOOK: "off" } })).toEqual({});
  expect(await stop({}, { env: { MAPLE_BRANCH: "main" } })).toEqual({});
  repo.store(others);
  expect(await stop()).toEqual({});
});

it.each([
  ["MAPLE_BRANCH", { MAPLE_BRANCH: "other" }, "other"],
  ["a job that a comment started", { GITHUB_REF: "refs/heads/other" }, "feature"],
])("reads the same branch as the MCP server, given %s", async (_what, env, branch) => {
  const { repo, stop } = await start([stored({ id: "on_feature" })]);
  const other = await repo.post({ branch: "other" });
  const id = branch === "other" ? other.id : "on_feature";
  const { call } = await connectAgent({ cwd: repo.dir, env });
  expect((await call("list_comments")).json).toMatchObject([{ id }]);
  expect((await stop({}, { env })).reason).toContain(`1. [${id}]`);
});

it("reads what the dev server files on a detached HEAD, and no other branch's comments", async () => {
  const { repo, stop } = await start();
  repo.git("switch", "--orphan", "other");
  repo.commit({ "other.txt": "Other work" });
  repo.git("switch", "--detach");
  expect(await stop()).toEqual({});
  const { id } = await repo.post();
  expect((await stop()).reason).toContain(`1. [${id}]`);
});

it("finds the review from a subfolder or a worktree, and from its own folder when the payload is no use", async () => {
  const { repo, stop } = await start();
  const tree = join(tempDir(), "tree");
  repo.git("switch", "--orphan", "other");
  repo.git("worktree", "add", tree, "feature");
  mkdirSync(join(tree, "deep"));
  expect(await stop()).toEqual({});
  expect((await stop({ cwd: join(tree, "deep") })).decision).toBe("block");
  for (const input of ["", "{", "null"]) expect((await stop(input, { cwd: tree })).decision).toBe("block");
  expect(await stop("")).toEqual({});
});

// Each takes a tenth of the hook's time to load. `import { promises } from "node:fs"` loads that only when it is used.
it("decides on an ordinary checkout without loading node:fs/promises or starting git", async () => {
  const { repo, run, TMPDIR } = await start([]);
  const spy = join(TMPDIR, "spy.cjs");
  writeFileSync(spy, 'process.on("exit", () => require("fs").writeSync(2, process.moduleLoadList.join()));');
  const loaded = async () => (await run({}, { env: { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` } })).stderr;
  await repo.send("PATCH", `/comments/${(await repo.post()).id}`, { status: "resolved" });
  expect(await loaded()).not.toMatch(/fs\/promises|child_process/);
  await repo.post();
  expect(await loaded()).toMatch(/^(?!.*(fs\/promises|child_process)).*NativeModule fs/);
});

const claude = (n) => ({ stop_hook_active: n > 0 });
const cursor = (n, dir) =>
  `\uFEFF${JSON.stringify({ conversation_id: "c", workspace_roots: [dir], status: "completed", loop_count: n })}`;
const reason = expect.stringContaining("still open");
const notice = { systemMessage: expect.stringContaining("Too close to the edge") };

it.each([
  ["Claude Code", [], claude, { decision: "block", reason }, notice],
  ["Codex", ["--agent", "codex"], claude, { decision: "block", reason }, notice],
  ["Gemini CLI", ["--agent=gemini"], claude, { decision: "deny", reason }, notice],
  ["Cursor", ["--agent", "cursor"], cursor, { followup_message: reason }, {}],
  ["Cursor running Claude Code's hook", [], cursor, { decision: "block", reason }, notice],
  [
    "VS Code",
    ["--agent", "vscode"],
    (n) => ({ session_id: undefined, sessionId: "v", ...claude(n) }),
    { decision: "block", reason, hookSpecificOutput: { hookEventName: "Stop", decision: "block", reason } },
    notice,
  ],
])("blocks %s eight times in a row and no more", async (_agent, args, payload, blocked, released) => {
  const { repo, stop } = await start();
  const attempt = (n) => stop(payload(n, repo.dir), { args });
  for (let n = 0; n < 8; n++) expect(await attempt(n)).toEqual(blocked);
  expect(await attempt(8)).toEqual(released);
  expect(await attempt(0)).toEqual(blocked);
});

it("counts each session apart, and a stop once when two installations see it", async () => {
  const { repo, stop, TMPDIR } = await start();
  const copy = tempDir();
  writeFiles(copy, { "package.json": '{"type":"module"}' });
  cpSync(join(ROOT, "dist"), copy, { recursive: true });
  for (let n = 0; n < 8; n++) {
    const input = JSON.stringify({ session_id: "one", cwd: repo.dir, ...claude(n) });
    const second = spawnSync(process.execPath, [join(copy, "bin/maple-stop-hook.cjs")], {
      input,
      env: { ...process.env, TMPDIR },
    });
    expect([JSON.parse(second.stdout).decision, (await stop(claude(n))).decision]).toEqual(["block", "block"]);
  }
  expect((await stop({ session_id: "../two", stop_hook_active: true })).decision).toBe("block");
  expect((await stop(claude(8))).decision).toBeUndefined();
});

it("lets the agent stop on a question, until a person answers, and on Cursor's interruption", async () => {
  const question = {
    id: "r1",
    author: { id: "a", name: "A", agent: true },
    body: "Which?",
    createdAt: "",
    needsAnswer: true,
  };
  const comment = stored({ replies: [question] });
  const { repo, stop } = await start([comment]);
  expect(await stop()).toEqual({ systemMessage: expect.stringContaining(comment.id) });
  await repo.send("POST", `/comments/${comment.id}/replies`, { body: "The left one" });
  expect((await stop()).decision).toBe("block");
  expect(await stop({ status: "aborted", loop_count: 0 }, { args: ["--agent", "cursor"] })).toEqual({});
});

it("names a question that follows a resolve, without blocking, and none that a resolve follows", async () => {
  const { repo, stop } = await start([stored({ id: "asked" })]);
  const { call } = await connectAgent({ cwd: repo.dir });
  const ask = () => call("reply_to_comment", { id: "asked", body: "The footer too?", needsAnswer: true });
  await ask();
  await call("resolve_comment", { id: "asked", sha: "HEAD" });
  expect(await stop()).toEqual({});
  await ask();
  expect(await stop()).toEqual({ systemMessage: expect.stringMatching(/reviewer's answer:\n1\. \[asked\]/) });
  expect((await runBin("maple", ["list"], { cwd: repo.dir })).stdout).toContain("resolved (asked)");
  expect((await runBin("maple", ["gate"], { cwd: repo.dir })).code).toBe(0);
});

it.each(["needs_reverify", "open"])(
  "says that a comment was reopened as %s, with a person's newest reply",
  async (status) => {
    const { repo, stop } = await start([stored({ id: "back", anchor: { component: "A" } })]);
    const line = async () => (await stop()).reason.split("\n").at(-1);
    await repo.send("PATCH", "/comments/back", { status: "resolved" });
    await repo.send("PATCH", "/comments/back", { status });
    expect(await line()).toBe("1. [back] A — Reopened: Too close to the edge");
    for (const body of ["Hm", "Still 2px off\non a phone"]) await repo.send("POST", "/comments/back/replies", { body });
    const { call } = await connectAgent({ cwd: repo.dir });
    await call("reply_to_comment", { id: "back", body: "On it" });
    expect(await line()).toBe("1. [back] A — Reopened: Still 2px off");
  },
);

it("lists twenty of a thousand long comments, in under 10,000 characters", async () => {
  const long = () => stored({ body: "x".repeat(8000), anchor: { selector: "div ".repeat(500) } });
  const { reason } = await (await start(Array.from({ length: 1000 }, long))).stop();
  expect(reason).toMatch(/^1000 Maple.*\n20\. [^\n]*\n… and 980 more\.$/s);
  expect(reason.length).toBeLessThan(10_000);
});

it("exits 1 with the reason on bad settings, a count that cannot be written, or a damaged store", async () => {
  const { repo, run } = await start();
  const fails = (text) => ({ code: 1, stdout: "", stderr: expect.stringContaining(text) });
  expect(await run({}, { env: { MAPLE_GITHUB_OWNER: "acme" } })).toEqual(
    fails("MAPLE_GITHUB_REPO is not set; Maple's stop hook"),
  );
  expect(await run({}, { args: ["--agent", "emacs"] })).toEqual(fails("cursor, codex, gemini or vscode"));
  expect(await run({}, { env: { TMPDIR: repo.file } })).toEqual(fails("TMPDIR"));
  writeFileSync(repo.file, '{"version":1,"comm');
  expect(await run({})).toEqual(fails(repo.file));
});
