import { execFileSync, execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { guestVisit } from "../../src/loopback/pairing/guest-visit.ts";
import { localRoute } from "../../src/loopback/route.ts";
import { PNG, stored } from "../core/review.ts";
import { startTeamServer } from "../serve/team-server.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { clonedRepo, commentJob } from "./following.ts";

async function onGitHub(fork = undefined) {
  const github = await startFakeGitHub();
  const env = github.env(github.addUser("developer"));
  const repo = await clonedRepo(env);
  github.openPull({ branch: "web-482", number: 57, head: repo.head, fork });
  return { ...repo, github, env };
}

async function onTeamServer() {
  const server = await startTeamServer();
  const env = server.agentEnv(await server.addProject("shop"));
  return { ...(await clonedRepo(env)), env };
}

const onFiles = async () => ({ ...(await clonedRepo()), env: {} });
const commandsIn = (notice) => [...notice.matchAll(/`(git .*?)`[.,]/g)].map(([, command]) => command);

describe.each([
  ["files", onFiles],
  ["GitHub", onGitHub],
  ["a team server", onTeamServer],
])("on %s", (_store, start) => {
  it("keeps one review through renames, and none for a branch that takes the old name", async () => {
    const { git, post, holding, send, dir, env } = await start();
    const first = await post("One");
    git("branch", "-m", "second");
    expect(await holding()).toEqual(["One"]);
    await post("Two");
    git("branch", "-m", "team/third");
    git("branch", "-m", "web-482");
    expect(await holding()).toEqual(["One", "Two"]);

    git("branch", "-m", "last");
    git("switch", "-c", "web-482", "main");
    expect(await holding()).toEqual([]);
    git("switch", "last");
    git("push", "-u", "origin", "last");
    await post("Three");
    expect(await holding()).toEqual(["One", "Three", "Two"]);

    const { call } = await connectAgent({ cwd: dir, env });
    const listed = (await call("list_comments", { branch: "last" })).json;
    expect(listed.map(({ number }) => number)).toEqual([3, 2, 1]);
    expect((await runBin("maple", ["gate"], { cwd: dir, env })).code).toBe(1);
    await send("PATCH", `/comments/${first.id}?branch=last`, { status: "resolved" });
    expect(await holding()).toEqual(["Three", "Two"]);
  });

  it("follows an upstream and a detached HEAD, but not a trunk", async () => {
    const { git, commit, post, holding, stop } = await start();
    await post("One");
    git("switch", "-c", "pr-57", "origin/web-482");
    git("branch", "-D", "web-482");
    await post("Two");
    expect(await holding()).toEqual(["One", "Two"]);

    git("switch", "--detach");
    expect(await holding()).toEqual(["One", "Two"]);
    commit({ "index.html": "A fix" });
    await post("Three");
    git("switch", "pr-57");
    expect(await holding()).toEqual(["One", "Three", "Two"]);

    git("switch", "-c", "other", "origin/main");
    expect(await stop()).toEqual({});
  });

  it("asks about a branch made from the reviewed one, and takes either answer", async () => {
    const { git, post, holding, stop, dir, env } = await start();
    await post("One");
    git("switch", "-c", "a'$(b)");
    const { block, notice } = await stop();
    expect([block, notice]).toEqual([undefined, expect.stringContaining('made from "web-482", which has 1 open')]);
    expect((await runBin("maple", ["list"], { cwd: dir, env })).stderr).toContain(notice);

    const [goOn, other] = commandsIn(notice);
    execSync(other, { cwd: dir });
    expect(await stop()).toEqual({});
    execSync(goOn, { cwd: dir });
    git("branch", "-m", "renamed");
    await post("Two");
    expect(await holding()).toEqual(["One", "Two"]);
  });

  it("asks about a branch that rescues commits from a detached HEAD", async () => {
    const { git, commit, post, stop } = await start();
    await post("One");
    git("switch", "--detach");
    commit({ "index.html": "A fix" });
    git("switch", "-c", "rescue");
    expect((await stop()).notice).toContain('made from "web-482"');
    git("branch", "-D", "web-482");
    expect((await stop()).notice).toContain('made from "web-482"');
  });

  it("says that a choice names no branch", async () => {
    const { git, post, stop } = await start();
    await post("One");
    git("config", "branch.web-482.mapleReview", "web-428");
    expect((await post("Two")).branch).toBe("web-482");
    expect(await stop()).toMatchObject({
      block: expect.stringContaining("Two"),
      notice: expect.stringMatching(/"web-428", but no branch/),
    });
  });
});

describe.each([
  ["files", onFiles, "maple clear"],
  ["a team server", onTeamServer, "resolve them"],
])("with no pull request, on %s", (_store, start, cure) => {
  it("keeps asking after the new branch has a comment, and asks no guest", async () => {
    const { git, post, stop, send, dir, env } = await start();
    await post("One");
    git("switch", "-c", "next");
    const { notice } = await stop();
    await post("Two");
    expect(await stop()).toEqual({ block: expect.stringContaining("Two"), notice });
    expect((await runBin("maple", ["list"], { cwd: dir, env })).stderr).toContain(notice);
    expect((await send("GET", "/gate")).doubt).toBe(notice);
    const guest = { id: "guest:1", name: "Visitor", provenance: "guest" };
    const route = await localRoute({ cwd: dir, env }, async (_, developer) => guestVisit(await developer(), guest));
    const answer = await (await route(new Request("http://localhost/api/maple/gate"))).json();
    expect([answer.branch, answer.doubt]).toEqual(["next", undefined]);

    execSync(commandsIn(notice)[1], { cwd: dir });
    expect([(await stop()).notice, (await send("GET", "/gate")).doubt]).toEqual([undefined, undefined]);
  });

  it("gives two branches one review, in which a number stays", async () => {
    const { git, post, send } = await start();
    const numbers = async () =>
      Object.fromEntries((await send("GET", "/comments")).comments.map(({ body, number }) => [body, number]));
    await post("One");
    git("switch", "-c", "next");
    await post("Two");
    git("config", "branch.next.mapleReview", "web-482");
    git("switch", "web-482");
    expect(await numbers()).toEqual({ One: 1, Two: 2 });
    expect((await post("Three")).number).toBe(3);
    git("switch", "next");
    expect((await post("Four")).number).toBe(4);
    git("config", "branch.web-482.mapleReview", "next");
    for (const branch of ["next", "web-482"]) {
      git("switch", branch);
      expect(await numbers()).toEqual({ One: 1, Two: 2, Three: 3, Four: 4 });
    }
  });

  it("holds a deleted branch's comments on its namesake, and says why", async () => {
    const { git, post, stop, dir } = await start();
    git("switch", "-c", "next", "main");
    await post("One");
    expect((await stop()).notice).toBeUndefined();
    git("switch", "main");
    git("branch", "-D", "next");
    await sleep(1_000);
    git("switch", "-c", "next");
    const { block, notice } = await stop();
    expect([block, notice]).toEqual([expect.stringContaining("One"), expect.stringContaining(cure)]);
    execSync(commandsIn(notice)[0], { cwd: dir });
    expect(await stop()).toEqual({ block });
  });
});

describe("on files", () => {
  it("moves the comments and pictures to the new name's folder, once, also when several look at once", async () => {
    const { git, post, send, holding, dir } = await clonedRepo();
    await post("One", { attachments: [await send("POST", "/media", PNG)] });
    git("branch", "-m", "orders");
    const hooks = await Promise.all([1, 2, 3].map(() => runBin("maple-stop-hook", [], { cwd: dir })));
    for (const { stdout } of hooks) expect(JSON.parse(stdout).reason).toMatch(/^1 Maple.*"orders"/);
    expect(readdirSync(join(dir, ".maple/orders/media"))).toHaveLength(1);
    expect(readFileSync(join(dir, ".maple/web-482/comments.json"), "utf8")).not.toContain("One");

    await post("From an open tab", { branch: "web-482" });
    git("switch", "-c", "web-482", "main");
    await post("Other work");
    expect(await holding()).toEqual(["Other work"]);
    git("switch", "orders");
    git("branch", "-m", "Orders");
    expect(await holding()).toEqual(["From an open tab", "One"]);
  });

  it("moves a branch's comments for good to the review that it chose, with each number that is free", async () => {
    const { git, post, send, holding, dir } = await clonedRepo();
    git("switch", "-c", "next");
    await post("Taken", { attachments: [await send("POST", "/media", PNG)] });
    await post("Free");
    await post("Theirs", { branch: "web-482" });
    git("config", "branch.next.mapleReview", "web-482");
    expect(await holding()).toEqual(["Free", "Taken", "Theirs"]);
    git("switch", "web-482");
    git("branch", "-D", "next");
    const { comments } = await send("GET", "/comments");
    expect(comments.map(({ body, number }) => `${number} ${body}`)).toEqual(["3 Taken", "2 Free", "1 Theirs"]);
    expect(readdirSync(join(dir, ".maple/web-482/media"))).toHaveLength(1);
  });

  it("tells apart two branches that swapped names, and a copy", async () => {
    const { git, post, holding } = await clonedRepo();
    await post("Orders");
    git("switch", "-c", "cart", "main");
    await post("Cart");
    git("branch", "-m", "web-482", "aside");
    git("branch", "-m", "web-482");
    git("branch", "-m", "aside", "cart");
    git("branch", "-c", "copy");
    expect(await holding()).toEqual(["Cart"]);
    git("switch", "cart");
    expect(await holding()).toEqual(["Orders"]);
    git("switch", "copy");
    expect(await holding()).toEqual([]);
  });

  it("joins a review that an earlier release split, and leaves a later namesake its own", async () => {
    const { git, holding, dir } = await clonedRepo();
    git("branch", "-m", "orders");
    git("branch", "web-482", "main");
    const file = (...comments) => JSON.stringify({ version: 1, comments: comments.map(stored) });
    const later = new Date(Date.now() + 60_000).toISOString();
    writeFiles(dir, {
      ".maple/web-482/comments.json": file(
        { branch: "web-482", body: "Before" },
        { branch: "web-482", body: "Namesake", createdAt: later },
      ),
      ".maple/orders/comments.json": file({ branch: "orders", body: "After", createdAt: later }),
    });
    expect(await holding()).toEqual(["After", "Before"]);
    git("switch", "web-482");
    expect(await holding()).toEqual(["Namesake"]);
  });

  it("wakes an agent that began to wait before the rename", async () => {
    const { git, post, dir } = await clonedRepo();
    const { call } = await connectAgent({ cwd: dir });
    const waiting = call("wait_for_comments");
    await call("list_comments");
    git("branch", "-m", "orders");
    const { id } = await post("One");
    expect((await waiting).json.comments).toMatchObject([{ id }]);
  });

  it("follows a rename in a linked worktree, and asks about a worktree made from the reviewed branch", async () => {
    const { git, post, stop } = await clonedRepo();
    await post("One");
    const tree = join(tempDir(), "tree");
    git("worktree", "add", "-b", "next", tree);
    expect((await stop({}, tree)).notice).toContain('made from "web-482"');
    git("switch", "main");
    git("-C", tree, "switch", "web-482");
    git("-C", tree, "branch", "-m", "orders");
    expect((await stop({}, tree)).block).toContain("One");
  });

  it("names the reviewed branches where several contain a detached HEAD, and none for a trunk's commit", async () => {
    const { git, commit, post, stop } = await clonedRepo();
    await post("One");
    git("switch", "-c", "stacked");
    commit();
    await post("Two");
    git("switch", "--detach", "web-482");
    expect(await stop()).toEqual({ notice: expect.stringMatching(/(?=.*"web-482")(?=.*"stacked").*git switch/) });
    git("switch", "--detach", "main");
    expect(await stop()).toEqual({});
  });

  it("mentions main's comments to a branch off main once, and only while it is new", async () => {
    const { git, post, stop, dir } = await clonedRepo();
    git("switch", "main");
    await post("On main");
    git("switch", "-c", "fix");
    expect((await stop()).notice).toContain('made from "main"');
    expect(await stop()).toEqual({});

    git("switch", "main");
    const env = { ...process.env, GIT_COMMITTER_DATE: new Date(Date.now() - 2 * 86_400_000).toISOString() };
    execFileSync("git", ["switch", "--quiet", "-c", "older"], { cwd: dir, env });
    expect(await stop()).toEqual({});
    git("switch", "-c", "from-remote", "origin/main");
    expect(await stop()).toEqual({});
  });

  it("takes the remote's default branch for a trunk, whatever its name", async () => {
    const { git, post, stop } = await clonedRepo();
    await post("One");
    git("remote", "set-head", "origin", "web-482");
    git("switch", "-c", "other", "origin/web-482");
    expect(await stop()).toEqual({});
  });
});

describe("on GitHub", () => {
  it("finds a fork's pull request however it was checked out, also beside a namesake", async () => {
    const { git, post, holding, github, head, dir, env } = await onGitHub("alice");
    await post("One");
    git("push", "origin", "HEAD:refs/pull/57/head", ":web-482");
    git("switch", "--no-track", "-c", "alice/web-482");
    git("branch", "-D", "web-482");
    git("config", "branch.alice/web-482.remote", "https://github.example/alice/shop.git");
    git("config", "branch.alice/web-482.merge", "refs/heads/web-482");
    expect(await holding()).toEqual(["One"]);

    github.openPull({ branch: "web-482", number: 58, fork: "bob" });
    git("config", "branch.alice/web-482.remote", "origin");
    git("config", "branch.alice/web-482.merge", "refs/pull/57/head");
    expect(await holding()).toEqual(["One"]);

    git("fetch", "origin", "pull/57/head:pr-57");
    git("switch", "pr-57");
    expect(await holding()).toEqual(["One"]);

    git("switch", "--detach");
    git("branch", "-D", "pr-57", "alice/web-482");
    expect(await holding()).toEqual(["One"]);
    const gate = await runBin("maple", ["gate", "--json"], { cwd: dir, env });
    expect(JSON.parse(gate.stdout)).toMatchObject({ sha: head, reason: "comments-open" });
  });

  it("reads the pull request of a job that a comment started", async () => {
    const { git, post, stop, dir, env } = await onGitHub();
    const { id } = await post("One");
    git("switch", "main");
    const job = { ...env, ...commentJob(57) };
    expect(JSON.parse((await runBin("maple-stop-hook", [], { cwd: dir, env: job })).stdout).reason).toContain(id);
    expect((await (await connectAgent({ cwd: dir, env: job })).call("list_comments")).json).toMatchObject([{ id }]);
    expect((await runBin("maple", ["gate"], { cwd: dir, env: job })).code).toBe(1);
    expect(await stop(commentJob(57, { number: 57 }))).toEqual({});
    git("switch", "-c", "agent/fix");
    expect((await stop(job)).block).toContain(id);
    git("switch", "--detach");
    expect((await stop(job)).block).toContain(id);
  });

  it("does not take over a teammate's review of a name that was only ever local", async () => {
    const { git, commit, post, holding, github } = await onGitHub();
    github.openPull({ branch: "fix", number: 58 });
    await post("Theirs", { branch: "fix" });
    git("switch", "-c", "fix", "main");
    commit();
    git("branch", "-m", "fix-header");
    expect(await holding()).toEqual([]);
    await expect(post("Mine")).rejects.toThrow("No open pull request");
  });

  it("spends no counted request on an idle wait on a branch that tracks the review", async () => {
    const { git, post, github, dir, env } = await onGitHub();
    git("switch", "-c", "pr-57", "origin/web-482");
    const { call } = await connectAgent({ cwd: dir, env });
    await call("list_comments");
    const seen = github.requests.length;
    const waiting = call("wait_for_comments");
    const polls = () => github.requests.slice(seen).filter(({ path }) => path.includes("/57/comments"));
    await expect.poll(() => polls().length).toBeGreaterThan(4);
    expect(github.requests.slice(seen).filter(({ counted }) => counted)).toEqual([]);
    const { id } = await post("One");
    expect((await waiting).json.comments).toMatchObject([{ id }]);
  });
});

it("says so where a job's pull request is unknown to the store", async () => {
  const { git, stop } = await onTeamServer();
  git("switch", "main");
  expect(await stop(commentJob(57))).toEqual({ notice: expect.stringMatching(/#57.*MAPLE_BRANCH/) });
});

it("lets a dev server's guest reply to a comment that is filed under the branch's earlier name", async () => {
  const { git, post, dir, env } = await onGitHub();
  const { id } = await post("One");
  git("branch", "-m", "second");
  const guest = { id: "guest:1", name: "Visitor", provenance: "guest" };
  const route = await localRoute({ cwd: dir, env }, async (_, asDeveloper) => guestVisit(await asDeveloper(), guest));
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: '{"body":"Me too"}' };
  const response = await route(new Request(`http://localhost/api/maple/comments/${id}/replies`, request));
  expect(await response.json()).toMatchObject({ id, replies: [{ body: "Me too" }] });
});
