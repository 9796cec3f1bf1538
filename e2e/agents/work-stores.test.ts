import { expect, it } from "vitest";
import { startTeam } from "../github/team.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { runBin } from "../support/bins.ts";
import { tempDir } from "../support/repo.ts";
import { signedInClient } from "./support/clients.ts";
import { startModel } from "./support/model.ts";
import { FIXED_LINE, initializedProject, plainProject, SOURCE } from "./support/project.ts";
import { maple } from "./support/steps.ts";
import { MAPLE, startWork, until } from "./support/work.ts";

const JOB = { contents: "write", pull_requests: "write", statuses: "write", checks: "read" };

const team = () => startTeam({ onMain: { "a.css": "a {}\n" }, onFeature: { "b.css": "b {}\n" } });

async function fix(agent, id) {
  agent.write({ "b.css": "b { color: blue }\n" });
  const { call } = await agent.tools();
  await call("get_comment_context", { id });
  const resolved = await call("resolve_comment", { id, sha: "HEAD", note: "Make it blue" });
  agent.exit();
  return resolved;
}

it("waits on GitHub with no counted request, and records a fix that the gate finds once a person pushes", async () => {
  const { github, dev, env, post, gate, inOrigin } = await team();
  const pushed = inOrigin("rev-parse", "feature");
  dev.write({ "a.css": "a { margin: 0 }\n" });
  const work = await startWork(dev.dir, [], { env });
  await work.printed(/Waiting for comments/);
  const polls = () => github.requests.filter(({ status }) => status === 304).length;
  await until(() => polls() >= 3);
  const [countedBefore, pollsBefore] = [github.requests.length - polls(), polls()];
  await until(() => polls() >= pollsBefore + 3);
  expect(github.requests.length - polls()).toBe(countedBefore);

  const { id } = await post("Make it blue", "b.css");
  const { error } = await fix(await work.agent(), id);
  await work.printed(/committed, but not pushed/);

  expect(error).toBeUndefined();
  expect(inOrigin("rev-parse", "feature")).toBe(pushed);
  expect(await gate()).not.toBe("all-resolved");
  dev.git("push");
  expect(await gate()).toBe("all-resolved");
});

it("pushes with --push in a job that has no git identity, and then publishes the gate", async () => {
  const { github, dev, pull, post } = await team();
  const { id } = await post("Make it blue", "b.css");
  dev.git("config", "--remove-section", "user");
  dev.git("config", "user.useConfigOnly", "true");
  const work = await startWork(dev.dir, ["--once", "--push"], { env: github.env(github.actionsToken(JOB)) });

  await fix(await work.agent(), id);
  const { code, stdout, stderr } = await work.exited;

  expect(code, stdout + stderr).toBe(0);
  expect(stdout).not.toContain("not pushed");
  expect(pull.head).toBe(dev.git("rev-parse", "HEAD"));
  expect(github.gate(pull.head)).toEqual({ status: "success" });
});

it("never forces a push", async () => {
  const { dev, env, pull, post, clone } = await team();
  const { id } = await post("Make it blue", "b.css");
  const colleague = clone("colleague");
  const theirs = colleague.commit();
  colleague.push();
  const work = await startWork(dev.dir, ["--once", "--push"], { env });

  await fix(await work.agent(), id);
  const { code, stderr } = await work.exited;

  expect(stderr).toContain("The fixes are committed, but not pushed.");
  expect(code).toBe(1);
  expect(pull.head).toBe(theirs);
});

it("pushes to the branch's own name, not to the trunk that is its upstream", async () => {
  const project = await plainProject();
  const origin = tempDir();
  project.git("init", "--bare", origin);
  project.git("remote", "add", "origin", origin);
  project.git("push", "--set-upstream", "origin", "feature:main");
  const { id } = await project.comment();
  const work = await startWork(project.dir, ["--once", "--push"]);

  await fix(await work.agent(), id);

  expect((await work.exited).code).toBe(0);
  expect(project.git("rev-parse", "origin/main")).toBe(project.head);
  expect(project.git("rev-parse", "origin/feature")).toBe(project.git("rev-parse", "HEAD"));
});

it("outlasts a team server's outage", async () => {
  const server = await startTeamServer();
  const token = await server.addProject("shop");
  const { dir } = await plainProject();
  const work = await startWork(dir, [], { env: server.agentEnv(token) });
  await work.printed(/Waiting for comments/);

  server.child.kill("SIGKILL");
  await work.printed(/Maple keeps trying/);
  await startTeamServer({ cwd: server.cwd, port: Number(new URL(server.origin).port) });
  const { id } = await caller(server.origin, token).comment("feature", "Misspelt");
  const agent = await work.agent();
  agent.write({ [SOURCE]: `${FIXED_LINE}\n` });

  expect((await agent.maple("resolve", id)).code).toBe(0);
  await work.printed(/The store answers again[\s\S]*Resolved #1/);
});

it.each(["claude", "codex", "gemini"])(
  "uses the store that init gave %s, with only a token in the shell",
  async (id) => {
    const server = await startTeamServer();
    const token = await server.addProject("shop");
    const env = server.agentEnv(token);
    const project = await initializedProject(id, { initArgs: ["--store", "server", "--url", env.MAPLE_URL] });
    await caller(server.origin, token).comment("feature", "Misspelt");
    const model = await startModel([maple("reply_to_comment", { id: "1", body: "Which?", needsAnswer: true })]);
    const client = await signedInClient(id, { project, model, env: { MAPLE_TOKEN: token } });

    const { code, stdout, stderr } = await client.start(...MAPLE, "work", "--once").exited;

    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toContain("Store: the team server at");
    expect((await runBin("maple", ["list"], { cwd: project.dir, env })).stdout).toContain("open (asked)");
  },
);
