import { expect, it } from "vitest";
import { randomSeed } from "../../src/review/seed.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempRepo } from "../support/repo.ts";
import { previewEnv, reviewerAt, startPreview } from "./preview.ts";

const person = { id: "reviewer", name: "Reviewer", provenance: "server" };

async function pullRequest(options) {
  const github = await startFakeGitHub(options);
  const repo = tempRepo();
  const pull = github.openPull({ head: repo.head });
  const token = github.addUser("reviewer");
  const change = async (action, pullRequest = undefined) => {
    const store = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token, pullRequest });
    return (await act(store, "feature", person, [{ seed: randomSeed(), ...action }])).comments[0];
  };
  const gate = (env, ...args) =>
    runBin("maple", ["gate", "--json", ...args], { cwd: repo.dir, env: { ...github.env(token), ...env } });
  return {
    github,
    repo,
    pull,
    token,
    change,
    gate,
    post: (number) => change({ type: "post", draft: { body: "Fix" } }, number),
  };
}

it("publishes every verdict as a commit status or a check run, on one commit with no push", async () => {
  const { github, pull, change, post, gate } = await pullRequest();
  const app = github.addApp();
  async function published(more = {}) {
    const env = { GITHUB_TOKEN: github.actionsToken(), MAPLE_PULL_REQUEST: "1", ...more };
    const asApp = { ...env, MAPLE_GATE_TOKEN: app.token(), MAPLE_GATE_APP_ID: `${app.id}` };
    const runs = await Promise.all([gate(env, "--publish"), gate(asApp, "--publish")]);
    expect(runs.map(({ code }) => code)).toEqual([0, 0]);
    const { status, check } = github.gate(pull.head);
    return `${JSON.parse(runs[0].stdout).reason} ${check} ${status}`;
  }
  const approval = { MAPLE_REQUIRE_APPROVAL: "true" };

  expect(await published()).toBe("no-comments success success");
  const { id } = await post();
  expect(await published()).toBe("comments-open failure failure");
  expect(github.checkRuns).toMatchObject([{ external_id: '{"r":"comments-open","o":1,"t":1}' }]);
  expect((await gate()).code).toBe(1);
  await change({ type: "resolve", id, resolution: { sha: "abc1234", unpushedAt: pull.head } });
  expect(await published()).toBe("fix-not-pushed failure pending");
  pull.head = "b".repeat(40);
  await change({ type: "approve", commit: "a".repeat(40) });
  expect(await published(approval)).toBe("awaiting-approval failure pending");
  await change({ type: "approve", commit: pull.head });
  expect(await published(approval)).toBe("all-resolved success success");
  expect((await gate()).code).toBe(0);
  github.addComment(1, "reviewer", "```maple\n{\n```");
  expect(await published()).toBe("unreadable failure error");
  expect(await published({ GITHUB_EVENT_NAME: "merge_group", MAPLE_COMMIT: pull.head })).toBe(
    "no-review neutral success",
  );
});

it("holds, and says why, when GitHub will not give the review", async () => {
  const { github, pull, gate } = await pullRequest();
  github.intercept((request, next) => (request.url.includes("/comments") ? new Response("", { status: 503 }) : next()));
  const { stdout } = await gate({}, "--publish");
  expect(JSON.parse(stdout)).toMatchObject({ reason: "unreadable", summary: expect.stringContaining("503") });
  expect(github.gate(pull.head).status).toBe("error");
});

it("tells forks with one branch name apart by number", async () => {
  const { github, pull, post, gate } = await pullRequest();
  pull.fork = "first";
  github.openPull({ fork: "second" });
  await post(2);
  const reasons = await Promise.all(["1", "2", ""].map((number) => gate({ MAPLE_PULL_REQUEST: number })));
  expect(reasons.map(({ stdout }) => JSON.parse(stdout).reason)).toEqual([
    "no-comments",
    "comments-open",
    "unreadable",
  ]);
});

it("gives the panel, the command and the check one verdict where two pull requests share a head", async () => {
  const { github, pull, post, gate } = await pullRequest();
  await post();
  github.openPull({ branch: "twin", head: pull.head });
  const reviewer = reviewerAt(await startPreview(previewEnv(github, { MAPLE_BRANCH: "twin" })), github);
  await reviewer.signIn("reviewer");

  const { verdict, sharedWith } = (await reviewer.send("GET", "/gate")).json;
  expect([verdict.reason, sharedWith]).toEqual(["comments-open", [pull.number]]);
  const { stdout } = await gate({}, "--branch", "twin", "--publish");
  expect(JSON.parse(stdout)).toMatchObject({ ...verdict, sharedWith });
  expect(verdict.summary).toContain("#1, #2 have the same head commit");
  expect(github.gate(pull.head).status).toBe("failure");
});

it("publishes nothing on the commit of a closed pull request, which another may have", async () => {
  const { github, pull, gate } = await pullRequest();
  pull.state = "closed";
  const { code, stderr } = await gate({ MAPLE_PULL_REQUEST: "1", MAPLE_COMMIT: pull.head }, "--publish");
  expect([code, stderr, github.statuses]).toEqual([1, expect.stringContaining("#1 is closed"), []]);
});

it("leaves the newest verdict standing when a slow run lands last", async () => {
  const { github, post, gate } = await pullRequest();
  const stop = github.intercept(async (request, next) => {
    if (!request.url.includes("/statuses/")) return next();
    stop();
    await post();
    await gate({}, "--publish");
    return next();
  });
  await gate({}, "--publish");
  expect(github.statuses.map(({ state }) => state)).toEqual(["failure", "success", "failure"]);
});

it("publishes on a resolve with MAPLE_GATE_TOKEN, and resolves even when that token has expired", async () => {
  const { github, repo, pull, token, post } = await pullRequest();
  const [first, second] = [await post(), await post()];
  const gateToken = github.addApp().token();
  const agent = await connectAgent({ cwd: repo.dir, env: { ...github.env(token), MAPLE_GATE_TOKEN: gateToken } });
  await agent.call("resolve_comment", { id: first.id, sha: "HEAD" });
  expect(github.gate(pull.head)).toEqual({ check: "failure" });

  github.tokens.delete(gateToken);
  const { json, hints } = await agent.call("resolve_comment", { id: second.id, sha: "HEAD" });
  expect(json.status).toBe("resolved");
  expect(hints.join()).toMatch(/gate was not refreshed.*401.*hour is over/);
  expect(hints.join() + agent.stderr()).not.toContain(gateToken);
});

it("spends no counted request on an idle wait, wakes for a comment, and holds the hook", async () => {
  const { github, repo, token, post } = await pullRequest();
  const env = github.env(github.addUser("developer"));
  const agent = await connectAgent({ cwd: repo.dir, env });
  // The first read is counted. A list ends only after it, where a short wait may end before it.
  await agent.call("list_comments");
  const { cursor } = (await agent.call("wait_for_comments", { timeoutMs: 1_000 })).json;
  const seen = github.requests.length;
  const waiting = agent.call("wait_for_comments", { cursor });
  await expect.poll(() => github.requests.length, { timeout: 20_000 }).toBeGreaterThan(seen + 6);
  expect(github.requests.slice(seen).filter(({ counted }) => counted)).toEqual([]);

  const { id } = await post();
  expect((await waiting).json.comments).toMatchObject([{ id }]);
  const { stdout } = await runBin("maple-stop-hook", [], { cwd: repo.dir, env: github.env(token) });
  expect(JSON.parse(stdout).reason).toContain(id);
});

it("holds the hook for a closed pull request's comment, and waits on both pull requests for free", async () => {
  const { github, repo, pull, token, post, change, gate } = await pullRequest();
  const { id } = await post();
  github.closePull(pull);
  const second = github.openPull({ head: repo.head });
  const env = github.env(github.addUser("developer"));
  const hook = async () => JSON.parse((await runBin("maple-stop-hook", [], { cwd: repo.dir, env })).stdout);
  expect((await hook()).reason).toContain(id);

  const agent = await connectAgent({ cwd: repo.dir, env });
  const { comments, cursor } = (await agent.call("wait_for_comments")).json;
  expect(comments).toMatchObject([{ id }]);
  const seen = github.requests.length;
  const waiting = agent.call("wait_for_comments", { cursor });
  const polls = () => github.requests.slice(seen).filter(({ path }) => path.includes("/issues/1/comments"));
  await expect.poll(() => polls().length).toBeGreaterThan(1);
  expect(github.requests.slice(seen).filter(({ counted }) => counted)).toEqual([]);
  await change({ type: "reply", id, body: "And the footer" });
  expect((await waiting).json.comments).toMatchObject([{ id, replies: [{ body: "And the footer" }] }]);

  await change({ type: "resolve", id, resolution: { sha: repo.head } });
  expect(await hook()).toEqual({});
  // That edit starts the workflow with the closed pull request's number.
  await gate({ GITHUB_TOKEN: token, MAPLE_PULL_REQUEST: "1" }, "--publish");
  expect(github.gate(second.head).status).toBe("success");
});

it("judges a pull request whose branch git does not know here, and refuses a name that has none", async () => {
  const { github, gate } = await pullRequest();
  github.openPull({ branch: "unfetched", head: "c".repeat(40) });
  expect((await gate({}, "--branch", "unfetched")).code).toBe(0);
  const { code, stdout, stderr } = await gate({}, "--branch", "featur");
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("no such branch")]);
});
