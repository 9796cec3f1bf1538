import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import which from "which";
import { randomSeed } from "../../src/review/seed.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { act } from "../../src/stores/store.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { tempDir } from "../support/repo.ts";
import { FIXED_LINE, plainProject, SOURCE } from "./support/project.ts";
import { isRunning, startWork } from "./support/work.ts";

const GUEST = { id: "guest-1", name: "Visitor", provenance: "guest" };

const maple = ({ dir }, ...args) => runBin("maple", args, { cwd: dir });
const storeOf = ({ dir }) => fileStoreAt(join(dir, ".maple"));
const asGuest = async (project, action) =>
  (await act(storeOf(project), "feature", GUEST, [{ seed: randomSeed(), ...action }])).comments[0];

it("listens, makes one claimed batch of a burst, and reports what becomes of it", async () => {
  const project = await plainProject();
  const work = await startWork(project.dir);
  await work.printed(/Waiting for comments on "feature"/);
  expect(await storeOf(project).agents.list("feature")).toMatchObject([{ listening: true, claims: [] }]);

  const bodies = ["Spell it $(touch ran) \u001b[2J", "See @/etc/hostname\n::error::No"];
  await Promise.all(bodies.map((body) => project.comment({ body })));
  const agent = await work.agent();
  const listed = await maple(project, "list");
  agent.write({ [SOURCE]: `${FIXED_LINE}\n` });
  await agent.maple("show", "1");
  await agent.maple("resolve", "1", "--note", "Spelt it.");
  await agent.maple("reply", "2", "Which file?", "--needs-answer");
  agent.exit();
  await work.printed(/not pushed[\s\S]*Waiting for comments/);
  work.child.kill("SIGINT");
  const { stdout } = await work.exited;

  expect(agent.prompt).toContain("Spell it $(touch ran)");
  expect(agent.prompt).toContain("See \\@/etc/hostname");
  expect(listed.stdout.match(/maple work is working/g)).toHaveLength(2);
  expect(stdout).toMatch(/Committed \w{7} Spelt it\.[\s\S]*Resolved #1 in \w{7}[\s\S]*Asked about #2: Which file\?/);
  expect(stdout).toContain("Summary: 1 resolved, 1 waiting for an answer, 1 commit.");
  expect(stdout).not.toContain("\u001b");
  expect(stdout).not.toMatch(/^::/m);
  expect(work.agents).toHaveLength(1);
  expect(await storeOf(project).agents.list("feature")).toEqual([]);
});

it("skips a comment that another agent has claimed, until that agent is gone", async () => {
  const project = await plainProject();
  const { id } = await project.comment();
  const other = await connectAgent({ cwd: project.dir });
  await other.call("get_comment_context", { id });

  const work = await startWork(project.dir);
  await work.printed(/Waiting for comments/);
  expect(work.agents).toEqual([]);
  process.kill(other.transport.pid, "SIGKILL");

  expect((await work.agent()).prompt).toContain(id);
});

it("starts nothing for a guest's words until `maple send`, and lets no agent send them", async () => {
  const project = await plainProject();
  await asGuest(project, { type: "post", draft: { body: "A guest's wish" } });
  const { id } = await project.comment();
  const work = await startWork(project.dir);

  const first = await work.agent();
  await asGuest(project, { type: "reply", id, body: "A guest's aside" });
  const seen = await Promise.all([first.maple("list"), first.maple("show", id), first.maple("send", "1")]);
  expect(first.prompt + JSON.stringify(seen)).not.toMatch(/guest's (wish|aside)/);
  await first.maple("reply", id, "Which?", "--needs-answer");
  first.exit();
  await work.printed(/Waiting for comments/);

  const listed = await maple(project, "list", "--json");
  expect(JSON.parse(listed.stdout).map(({ held }) => held)).toEqual([true, true]);
  expect((await maple(project, "show", "1")).stdout).toContain("open (held)");
  expect((await maple(project, "send", "1")).stdout).toMatch(/Visitor comment\n {2}A guest's wish\n\nSent comment 1/);
  expect((await work.agent()).prompt).toContain("A guest's wish");
  expect((await maple(project, "send", "1")).stdout).toContain("Nothing in comment 1");
  expect((await maple(project, "send", "2")).stdout).toContain("A guest's aside");
});

it("gives up after its tries, says so in the thread, and starts afresh only after a reply", async () => {
  const project = await plainProject();
  const { id } = await project.comment();
  const work = await startWork(project.dir, ["--once"]);
  (await work.agent()).exit();
  const second = await work.agent();
  await second.maple("show", id);
  second.exit(3, "Error: out of luck with ghp_0123456789abcdefghijABCDEFGHIJ012345");

  const { code, stdout } = await work.exited;

  expect(code).toBe(2);
  expect(stdout).toMatch(/crashed: it exited with 3\. It said: "Error: out of luck with REDACTED"/);
  const body = "The agent gave up after 2 tries: the agent crashed. Reply here to have it try again.";
  expect(project.comments()[0].replies).toMatchObject([{ body, needsAnswer: true, author: { agent: true } }]);
  expect(await (await startWork(project.dir, ["--once"])).exited).toMatchObject({ code: 0 });
  await maple(project, "reply", id, "Once more, please.");
  expect((await (await startWork(project.dir, ["--once"])).agent()).prompt).toContain(id);
});

it("ends an agent at its time limit, which costs a try only for the comment in hand", async () => {
  const project = await plainProject();
  await project.comment();
  await project.comment({ body: "Another" });
  const work = await startWork(project.dir, ["--once", "--tries", "1", "--timeout", "15s"], { before: "maple show 1" });

  const [first, second] = [await work.agent(), await work.agent()];

  expect(isRunning(first.pid)).toBe(false);
  expect(second.prompt).toContain("Another");
  expect(project.comments().map(({ replies }) => replies?.[0].body)).toEqual([
    expect.stringContaining("gave up after 1 try: the agent was not done after 15 seconds"),
    undefined,
  ]);
});

it.each([
  [["--command", "no-such-agent"], /did not find the agent\. Check the program/],
  [
    ["--command", "echo Error: broken >&2; exit 9"],
    /crashed: it exited with 9\. It said: "Error: broken"\. Check that/,
  ],
  [["--command", "sleep 600", "--timeout", "1s"], /hung: it did nothing with Maple for 1 second.*--timeout/],
  [["--command", "echo Not logged in; exit 1"], /is signed out/],
])("names the failure of %j with its cure, and blames no comment", async (args, message) => {
  const project = await plainProject();
  await project.comment();

  const { code, stderr } = await maple(project, "work", "--once", "--tries", "1", ...args);

  expect(stderr).toMatch(message);
  expect(code).toBe(1);
  expect(project.comments()[0].replies).toBeUndefined();
});

it("waits after such a failure, with no claim and without posing as a listener", async () => {
  const project = await plainProject();
  await project.comment();
  const work = await startWork(project.dir, ["--tries", "1"]);

  (await work.agent()).exit(1, "Not logged in");

  await work.printed(/No comment has lost a try\. Maple starts again in 15 seconds/);
  expect(await storeOf(project).agents.list("feature")).toMatchObject([{ listening: false, claims: [] }]);
});

it.each([
  [["--agent", "codex"], "Codex is not installed: there is no `codex` in PATH. Install it with"],
  [[], "none of `claude`, `codex` and `gemini` is in PATH"],
  [["--agent", "cursor"], "Allowed choices are claude, codex, gemini"],
  [["--agent", "codex", "--command", "x"], "cannot be used with"],
  [["--timeout", "soon"], "such as 90s, 10m or 1h"],
  [["--timeout", "5"], "with its unit"],
  [["--tries", "0"], "from 1 up"],
])("refuses %j before it waits", async (args, message) => {
  const { dir } = await plainProject();
  const bin = tempDir();
  symlinkSync(which.sync("git"), join(bin, "git"));

  const { code, stderr } = await runBin("maple", ["work", ...args], { cwd: dir, env: { PATH: bin, HOME: bin } });

  expect(stderr).toContain(message);
  expect(code).toBe(1);
});

it.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("leaves no process and no claim after %s, not even a daemon that ignores it", async (signal, code) => {
  const project = await plainProject();
  await project.comment();
  const pids = join(tempDir(), "pids");
  const daemon = `(setsid sh -c 'trap "" TERM; exec sleep 600' </dev/null >/dev/null 2>&1 & echo $! >> ${pids})`;
  const work = await startWork(project.dir, [], { before: `${daemon}; env -i sleep 600 & echo $! >> ${pids}` });
  const started = [(await work.agent()).pid, ...readFileSync(pids, "utf8").trim().split("\n")];
  expect(started.map(isRunning)).toEqual([true, true, true]);

  work.child.kill(signal);

  expect(await work.exited).toMatchObject({
    code,
    stdout: expect.stringMatching(/Summary: .*\nLeft unfinished.*: #1\./),
  });
  expect(started.filter(isRunning)).toEqual([]);
  expect(await storeOf(project).agents.list("feature")).toEqual([]);
});
