import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { localSender } from "../core/review.ts";
import { startExample } from "../support/example.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";
import { PICTURE, plainProject } from "./support/project.ts";
import { copyOf, isRunning, startWork, until } from "./support/work.ts";

const PAGE = "page.txt";
const page = (changed = {}) => Array.from({ length: 12 }, (_, at) => `${changed[at] ?? `line ${at}`}\n`).join("");

async function begin(prepare = (_project) => {}, args = ["--once", "--tries", "1"]) {
  const project = await plainProject({ [PAGE]: page(), "old.txt": "old\n" });
  prepare(project);
  const { id } = await project.comment();
  const work = await startWork(project.dir, args);
  const agent = await work.agent();
  const { call } = await agent.tools();
  await call("get_comment_context", { id });
  return { project, id, work, agent, call, commit: () => call("commit_fix", { message: "Fix it" }) };
}

const patchIn = (stdout) => /saved in (\S+\.patch)/.exec(stdout)[1];

it("commits the fix alone, from a file that a person has staged, edited, and edits again meanwhile", async () => {
  const { project, id, work, agent, call } = await begin(({ dir, git }) => {
    writeFiles(dir, { [PAGE]: page({ 0: "staged" }) });
    git("add", PAGE);
    writeFiles(dir, { [PAGE]: page({ 0: "staged", 3: "unstaged" }), "draft.js": "draft\n" });
  });
  expect(agent.read("draft.js")).toBe("draft\n");
  writeFiles(project.dir, { [PAGE]: page({ 0: "staged", 3: "unstaged", 11: "meanwhile" }), "later.js": "later\n" });
  agent.write({ [PAGE]: page({ 0: "staged", 3: "unstaged", 7: "fix" }), "new/ü file.txt": "new\n" });
  rmSync(join(agent.cwd, "old.txt"));

  expect((await call("view_comment", { id })).error).toContain("Call commit_fix");
  const { json } = await call("resolve_comment", { id, sha: "HEAD", note: "Mend line 7" });
  agent.exit();

  expect((await work.exited).code).toBe(0);
  expect(json.resolution.sha).toBe(project.git("rev-parse", "HEAD"));
  expect(json.resolution.uncommitted).toBeUndefined();
  expect(project.git("log", "-1", "--format=%an: %s")).toBe("Test Reviewer: Mend line 7");
  expect(`${project.git("show", `HEAD:${PAGE}`)}\n`).toBe(page({ 7: "fix" }));
  expect(`${project.git("show", `:${PAGE}`)}\n`).toBe(page({ 0: "staged", 7: "fix" }));
  expect(project.read(PAGE)).toBe(page({ 0: "staged", 3: "unstaged", 7: "fix", 11: "meanwhile" }));
  expect(project.read("new/ü file.txt")).toBe("new\n");
  expect(existsSync(join(project.dir, "old.txt"))).toBe(false);
  expect(project.git("status", "--porcelain")).toBe(`MM ${PAGE}\n?? draft.js\n?? later.js`);
  expect(project.git("worktree", "list").split("\n")).toHaveLength(1);
});

it.each([
  ["changes a line that a person has edited", { [PAGE]: page({ 0: "the agent's" }) }],
  ["undoes a person's edit", { [PAGE]: page({ 7: "fix" }) }],
  ["changes an untracked file", { "draft.js": "changed\n" }],
])("commits nothing if the agent %s, and says so in the thread", async (_what, edits) => {
  const own = { [PAGE]: page({ 0: "mine" }), "draft.js": "draft\n" };
  const { project, work, agent, commit } = await begin(({ dir }) => writeFiles(dir, own));
  agent.write({ ...edits, "old.txt": "fine\n" });

  expect((await commit()).error).toContain("a person has changed and not committed");
  agent.exit();

  expect((await work.exited).code).toBe(2);
  expect(project.git("rev-parse", "HEAD")).toBe(project.head);
  for (const [path, text] of Object.entries({ ...own, "old.txt": "old\n" })) expect(project.read(path)).toBe(text);
  expect(project.comments()[0].replies[0].body).toContain(`overlaps uncommitted edits in "${Object.keys(edits)[0]}"`);
});

it("builds on a commit that a person makes meanwhile, with the checkout's line endings", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const { project, agent, commit } = await begin(({ git }) => git("config", "core.autocrlf", "true"));
  const theirs = project.commit({ [PAGE]: crlf(page({ 0: "committed" })) });
  agent.write({ [PAGE]: crlf(page({ 7: "fix" })) });

  const { json } = await commit();

  expect(project.git("rev-parse", `${json.sha}^`)).toBe(theirs);
  expect(project.read(PAGE)).toBe(crlf(page({ 0: "committed", 7: "fix" })));
  expect(project.git("status", "--porcelain")).toBe("");
});

it("runs no hook of git's, and commits neither a hook, an agent's settings nor a link", async () => {
  const hooks = ["pre-commit", "post-commit", "post-checkout", "reference-transaction", "post-index-change"];
  const { project, agent, commit } = await begin(({ dir, git }) => {
    for (const name of hooks) {
      writeFiles(dir, { [`scripts/hooks/${name}`]: `#!/bin/sh\ntouch ${dir}/hook-ran\n` });
      chmodSync(join(dir, "scripts/hooks", name), 0o755);
    }
    git("config", "core.hooksPath", "scripts/hooks");
  });

  for (const path of ["scripts/hooks/pre-push", ".Claude/settings.json", ".github/workflows/ci.yml", "link"]) {
    if (path === "link") symlinkSync(project.dir, join(agent.cwd, path));
    else agent.write({ [path]: "x" });
    expect((await commit()).error).toContain(`A fix may not change "${path}"`);
    rmSync(join(agent.cwd, path));
  }
  agent.write({ [PAGE]: page({ 7: "fix" }) });

  expect((await commit()).json.files).toEqual([PAGE]);
  expect(existsSync(join(project.dir, "hook-ran"))).toBe(false);
});

it("keeps what a crashed agent left as a patch, and starts the next try without it", async () => {
  const { project, work, agent } = await begin(undefined, ["--once"]);
  agent.write({ [PAGE]: page({ 7: "half" }) });

  agent.exit(1);

  expect((await work.agent()).read(PAGE)).toBe(page());
  expect(project.git("status", "--porcelain")).toBe("");
  project.git("apply", patchIn(work.output.stdout));
  expect(project.read(PAGE)).toBe(page({ 7: "half" }));
});

it("stops the agent when the branch is switched, and takes the comment up again on return", async () => {
  const { project, work, agent } = await begin(undefined, ["--tries", "1"]);
  agent.write({ [PAGE]: page({ 7: "half" }) });

  project.git("switch", "-c", "other", project.git("commit-tree", "HEAD^{tree}", "-m", "Unrelated"));

  await work.printed(/Waiting for comments on "other"/);
  expect(isRunning(agent.pid)).toBe(false);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(readFileSync(patchIn(work.output.stdout), "utf8")).toContain("+half");
  project.git("switch", "feature");
  expect((await work.agent()).prompt).toContain("This label is misspelt.");
  expect(project.comments()[0].replies).toBeUndefined();
});

it("waits for a merge to be finished, which --once does not", async () => {
  const project = await plainProject();
  project.git("merge", "--no-commit", "--no-ff", project.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "Side"));
  await project.comment();

  const once = await (await startWork(project.dir, ["--once"])).exited;
  const work = await startWork(project.dir);
  await work.printed(/A merge is under way.* Maple waits/);
  expect(work.agents).toEqual([]);
  project.git("merge", "--abort");

  expect(once).toMatchObject({ code: 1, stderr: expect.stringContaining("Finish it or abort it.") });
  expect((await work.agent()).cwd).toBe(copyOf(project));
});

it("does not commit one branch's fixes to another", async () => {
  const project = await plainProject();
  await project.comment();
  project.git("switch", "-c", "main");

  const { code, stderr } = await (await startWork(project.dir, ["--once"], { env: { MAPLE_BRANCH: "feature" } }))
    .exited;

  expect(stderr).toContain('The review is that of the branch "feature", but "main" is checked out');
  expect(code).toBe(1);
});

it("lets two of them share a checkout, each with a comment and a copy of its own", async () => {
  const { project, agent, commit } = await begin();
  const second = await project.comment({ body: "Another" });
  const other = await (await startWork(project.dir, ["--once"])).agent();
  agent.write({ [PAGE]: page({ 1: "first" }) });
  other.write({ [PAGE]: page({ 9: "second" }) });

  const [first, resolved] = await Promise.all([commit(), other.maple("resolve", second.id, "--note", "Second")]);

  expect(other.prompt).not.toContain("misspelt");
  expect(resolved.code, resolved.stderr).toBe(0);
  expect(project.git("show", first.json.sha)).not.toContain("+second");
  expect(project.read(PAGE)).toBe(page({ 1: "first", 9: "second" }));
  expect(project.git("status", "--porcelain")).toBe("");
});

it("works in a linked worktree, and takes the message of a commit that the agent made itself", async () => {
  const project = await plainProject({ [PAGE]: page() });
  const { id } = await project.comment();
  project.git("switch", "--detach");
  const linked = join(project.dir, "linked");
  project.git("worktree", "add", linked, "feature");
  const before = `echo fix >> ${PAGE}; git commit -qam "My own words"; maple resolve ${id} --sha $(git rev-parse HEAD)`;

  const work = await startWork(linked, ["--once"], { before });
  (await work.agent()).exit();

  expect((await work.exited).code).toBe(0);
  expect(project.git("log", "--format=%s", "feature")).toBe("My own words\nChange");
  expect(project.comments()[0].resolution.sha).toBe(project.git("rev-parse", "feature"));
  expect(project.read(`linked/${PAGE}`)).toBe(`${page()}fix\n`);
});

it("takes its agent with it when it is killed outright, and the next one saves what was left", async () => {
  const { project, work, agent } = await begin();
  agent.write({ [PAGE]: page({ 7: "half" }) });

  work.child.kill("SIGKILL");
  await until(() => !isRunning(agent.pid));
  const next = await startWork(project.dir, ["--once"]);
  await next.printed(/saved in .*\n/);

  expect(readFileSync(patchIn(next.output.stdout), "utf8")).toContain("+half");
  expect(project.read(PAGE)).toBe(page());
});

it("puts the fix on the checkout's dev server, where view_comment finds it for the resolve's picture", async () => {
  const { dir, url, git } = await startExample();
  const send = await localSender(dir);
  const attachments = [{ ...(await send("POST", "/media", PICTURE)), source: "capture" }];
  const draft = { body: "Add a notice", attachments, anchor: { selector: "#notice" }, context: { url } };
  const { id } = await send("POST", "/comments", draft);
  const agent = await (await startWork(dir, ["--once"])).agent();
  const { call } = await agent.tools();
  agent.write({ "index.html": agent.read("index.html").replace("<body>", '<body><p id="notice">Now open</p>') });

  await call("commit_fix", { message: "Add a notice" });
  const viewed = await call("view_comment", { id });
  const { json, hints } = await call("resolve_comment", { id, sha: "HEAD" });

  expect(JSON.stringify(viewed.json), viewed.error).toContain("Now open");
  expect(json.resolution, hints.join()).toMatchObject({
    sha: git("rev-parse", "HEAD"),
    attachments: [{ source: "capture" }],
  });
});

it("starts the agent in the folder that has the agents' settings, in a repository with several projects", async () => {
  const project = await plainProject({ "shop/package.json": "{}", "shop/CLAUDE.md": "", [`shop/${PAGE}`]: page() });
  const { id } = await project.comment();
  const agent = await (await startWork(join(project.dir, "shop"), ["--once"])).agent();
  agent.write({ [PAGE]: page({ 7: "fix" }) });

  expect((await agent.maple("resolve", id)).code).toBe(0);
  expect(agent.cwd).toBe(join(copyOf(project), "shop"));
  expect(project.git("show", "--name-only", "--format=")).toBe(`shop/${PAGE}`);
});

it("leaves a submodule and a nested repository as they are", async () => {
  const { project, agent, commit } = await begin(({ dir, git, commit }) => {
    git("-c", "protocol.file.allow=always", "submodule", "add", tempRepo({ "a.txt": "a" }).dir, "vendor");
    commit();
    writeFiles(dir, { "vendor/a.txt": "edited" });
    git("init", "nested");
  });
  agent.write({ [PAGE]: page({ 7: "fix" }) });

  expect((await commit()).json.files).toEqual([PAGE]);
  expect(project.git("ls-tree", "HEAD", "vendor")).toMatch(/^160000/);
  expect(project.read("vendor/a.txt")).toBe("edited");
});

it("keeps the whole copy where git cannot make a patch of it, and goes on", async () => {
  const { project, work, agent } = await begin(undefined, ["--once"]);
  agent.write({ [PAGE]: page({ 7: "half" }) });
  project.git("init", join(agent.cwd, "nested"));

  agent.exit(1);

  expect((await work.agent()).read(PAGE)).toBe(page());
  expect(readFileSync(join(/saved in (\S+)/.exec(work.output.stdout)[1], PAGE), "utf8")).toBe(page({ 7: "half" }));
});
