import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { randomSeed } from "../../src/review/seed.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { act } from "../../src/stores/store.ts";
import { runBin } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { plainProject } from "./support/project.ts";
import { isRunning, startWork, until } from "./support/work.ts";

const GUEST = { id: "guest-1", name: "Visitor", provenance: "guest" };
const ONE_TRY = ["--once", "--tries", "1"];
const PAGE = "page.txt";
const page = (changed = {}) => Array.from({ length: 12 }, (_, at) => `${changed[at] ?? `line ${at}`}\n`).join("");

const maple = ({ dir }, ...args) => runBin("maple", args, { cwd: dir });
const asGuest = async ({ dir }, action) =>
  (await act(fileStoreAt(join(dir, ".maple")), "feature", GUEST, [{ seed: randomSeed(), ...action }])).comments[0];

/** Two comments, of which the first is a guest's that a member has sent on. */
async function twoComments() {
  const project = await plainProject({ [PAGE]: page() });
  const { id } = await asGuest(project, { type: "post", draft: { body: "The first" } });
  await maple(project, "send", id);
  await project.comment({ body: "The second" });
  const work = await startWork(project.dir, ONE_TRY);
  return { project, id, work, agent: await work.agent() };
}

const TAKING_BACK = [
  ["was deleted", { type: "withdraw" }],
  ["is held again", { type: "edit", body: "Other words" }],
];

it.each(TAKING_BACK)("stops the agent when its comment %s, and starts the rest again", async (what, action) => {
  const { project, id, work, agent } = await twoComments();
  await agent.maple("show", id);
  agent.write({ [PAGE]: page({ 7: "unwanted" }) });

  await asGuest(project, { ...action, id });

  const next = await work.agent();
  expect(isRunning(agent.pid)).toBe(false);
  expect(work.output.stdout).toContain(`The agent was stopped, because #1 ${what}`);
  expect(work.output.stdout).toMatch(/unfinished-comments-1-2-at-\S+\.patch/);
  expect(next.prompt).toContain("The second");
  expect(next.prompt).not.toMatch(/The first|Other words/);
  expect(next.read(PAGE)).toBe(page());
  expect(project.git("rev-parse", "HEAD")).toBe(project.head);
});

it.each(TAKING_BACK)("commits nothing once a comment %s, even before it has seen that", async (what, action) => {
  const { project, id, work, agent } = await twoComments();
  const { call } = await agent.tools();
  agent.write({ [PAGE]: page({ 7: "unwanted" }) });
  work.child.kill("SIGSTOP");
  onTestFinished(() => void work.child.kill("SIGCONT"));

  await asGuest(project, { ...action, id });

  expect((await call("commit_fix", { message: "Fix it" })).error).toContain(`because #1 ${what}`);
  expect((await agent.maple("resolve", "2")).stderr).toContain(`because #1 ${what}`);
  expect(project.git("rev-parse", "HEAD")).toBe(project.head);
  expect(project.read(PAGE)).toBe(page());
});

it("goes on when a comment that it has resolved is deleted", async () => {
  const { project, id, work, agent } = await twoComments();
  await agent.maple("show", id);
  agent.write({ [PAGE]: page({ 1: "first" }) });
  expect((await agent.maple("resolve", id)).code).toBe(0);
  await asGuest(project, { type: "withdraw", id });
  agent.write({ [PAGE]: page({ 1: "first", 7: "second" }) });

  expect((await agent.maple("resolve", "2")).code).toBe(0);
  agent.exit();

  expect((await work.exited).stdout).not.toMatch(/stopped|unfinished/);
});

it("keeps the fix but refuses the resolve after a guest's correction, and does not try that comment again", async () => {
  const { project, id, work, agent } = await twoComments();
  await agent.maple("show", id);
  agent.write({ [PAGE]: page({ 1: "first" }) });
  await asGuest(project, { type: "reply", id, body: "No, blue" });

  expect((await agent.maple("resolve", id)).stderr).toContain("waits for a member");
  agent.write({ [PAGE]: page({ 1: "first", 7: "second" }) });
  await agent.maple("show", "2");
  expect((await agent.maple("resolve", "2")).code).toBe(0);
  agent.exit();

  const { stdout } = await work.exited;
  expect(stdout).toContain("A guest's words in #1 are held");
  expect(stdout).not.toMatch(/Resolved #1|failed|Gave up/);
  expect(project.read(PAGE)).toBe(page({ 1: "first", 7: "second" }));
});

it("counts `maple show` as reading a comment that was sent on, edited or replied to", async () => {
  const project = await plainProject();
  await maple(project, "send", (await asGuest(project, { type: "post", draft: { body: "Sent on" } })).id);
  const [edited, answered] = [await project.comment(), await project.comment()];
  await project.send("PATCH", `/comments/${edited.id}`, { body: "Edited" });
  await maple(project, "reply", answered.id, "And more.");
  await asGuest(project, { type: "reply", id: answered.id, body: "Sent on too" });
  await maple(project, "send", answered.id);
  const agent = await (await startWork(project.dir, ONE_TRY)).agent();

  for (const number of ["1", "2", "3"]) {
    await agent.maple("show", number);
    agent.write({ [PAGE]: number });
    const { code, stderr } = await agent.maple("resolve", number);
    expect(code, stderr).toBe(0);
  }
});

/** Starts a commit through an alias, from a subfolder, and keeps it in its hook until `finish`, which gives its exit code. */
async function slowCommit(project) {
  const signs = tempDir();
  const hook = `#!/bin/sh\ntouch ${signs}/in; while [ -d ${signs} ] && [ ! -e ${signs}/go ]; do sleep 0.1; done\n`;
  writeFiles(project.dir, { ".git/hooks/pre-commit": hook, "mine.txt": "mine\n" });
  chmodSync(join(project.dir, ".git/hooks/pre-commit"), 0o755);
  project.git("add", "mine.txt");
  const options = { cwd: join(project.dir, "src"), env: { PATH: process.env.PATH, HOME: signs } };
  const theirs = once(spawn("git", ["-c", "alias.ci=commit", "ci", "-m", "Mine"], options), "exit");
  await until(() => existsSync(join(signs, "in")));
  return {
    finish() {
      writeFiles(signs, { go: "" });
      return theirs.then(([code]) => code);
    },
  };
}

it("lets a person's commit get through its hook, and puts the fix on top", async () => {
  const { project, work, agent } = await twoComments();
  const theirs = await slowCommit(project);
  agent.write({ [PAGE]: page({ 7: "fix" }) });

  const resolving = agent.maple("resolve", "2", "--message", "fix(page): mend line 7", "--note", "Mended.");
  await work.printed(/A fix waits for your `git commit` to finish/);

  expect(await theirs.finish()).toBe(0);
  expect((await resolving).code).toBe(0);
  expect(project.git("log", "-2", "--format=%s")).toBe("fix(page): mend line 7\nMine");
  expect(project.git("status", "--porcelain")).toBe("");
});

it("does not wait for a person's commit for ever, and blames no comment for it", async () => {
  const { project, work, agent } = await twoComments();
  const theirs = await slowCommit(project);
  agent.write({ [PAGE]: page({ 7: "fix" }) });

  expect((await agent.maple("resolve", "2")).stderr).toContain("make the same call again");
  agent.exit();

  expect(await work.exited).toMatchObject({ code: 1, stderr: expect.stringContaining("`git commit` kept running") });
  expect(project.comments().map(({ replies }) => replies)).toEqual([undefined, undefined]);
  expect(await theirs.finish()).toBe(0);
});

it("starts again on a new copy when a neighbouring line is committed, but not for ever", async () => {
  const project = await plainProject({ [PAGE]: page() });
  await project.comment();
  const work = await startWork(project.dir, ONE_TRY);

  for (const round of [0, 1, 2, 3]) {
    const agent = await work.agent();
    expect(agent.read(PAGE)).toContain(round ? `theirs ${round - 1}` : "line 6");
    agent.write({ [PAGE]: agent.read(PAGE).replace("line 7", "fix") });
    project.commit({ [PAGE]: page({ 6: `theirs ${round}` }) });
    if (round === 1) writeFiles(project.dir, { [PAGE]: page({ 0: "uncommitted", 6: "theirs 1" }) });
    await agent.maple("resolve", "1");
  }

  const { code, stdout } = await work.exited;
  expect(stdout.match(/#1 starts again on a new copy, and has lost no try/g)).toHaveLength(3);
  expect(stdout).not.toContain("uncommitted");
  expect(project.comments()[0].replies[0].body).toContain('the lines around the fix in "page.txt" kept changing');
  expect(code).toBe(2);
});

it("says that a rebase is why the agent was stopped", async () => {
  const { project, work } = await twoComments();
  project.commit({ "other.txt": "other\n" });

  project.git("-c", "sequence.editor=sed -i s/^pick/edit/", "rebase", "-i", "HEAD^");

  expect((await work.exited).stdout).toMatch(/A rebase is under way.* The agent was stopped/);
});

it("gives one order of work, and shows the repository's style of commit messages", async () => {
  const project = await plainProject();
  project.git("commit", "--allow-empty", "-m", "feat(shop): add @shop/basket");
  await project.comment();
  const agent = await (await startWork(project.dir, ONE_TRY)).agent();
  const instructions = (await agent.tools()).client.getInstructions();

  expect(agent.prompt).toContain("- feat(shop): add \\@shop/basket\n");
  for (const text of [agent.prompt, instructions]) {
    expect(text.match(/view_comment/g)).toHaveLength(1);
    expect(text).toContain("call commit_fix, check the page with view_comment");
  }
  expect(instructions).not.toMatch(/push|wait_for_comments/i);
});
