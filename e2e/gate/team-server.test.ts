import { expect, it } from "vitest";
import { startTeam } from "../github/team.ts";
import { pushed, startGateApp } from "../serve/gate-app.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller, PREVIEW, png } from "../serve/team-server.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { tempRepo } from "../support/repo.ts";

async function withGate(more = () => ({}), team = undefined) {
  const app = await startGateApp(team?.github);
  const { github } = app;
  const env = { ...app.env, ...more(github) };
  const pull = team?.pull ?? github.openPull();
  const server = await serveInProcess(env, { repo: "acme/shop" });
  const expectCheck = (conclusion, sha = pull.head) => expect.poll(() => github.gate(sha).check).toBe(conclusion);
  const settled = () => expect.poll(() => server.registry.list("job")).toEqual([]);
  // No webhook has come: the server looks for itself when it starts.
  await expect.poll(() => github.gate(pull.head).check).toBeDefined();
  await settled();
  const deliver = (...delivery) => app.deliver(server.origin, ...delivery);
  return { ...server, github, env, pull, deliver, expectCheck, settled, agent: caller(server.origin, server.token) };
}

const writes = (github) =>
  github.requests.filter(({ method, path }) => method !== "GET" && path.includes("check-runs"));

it("blocks, clears and blocks again on one commit, and follows a push", async () => {
  const { agent, pull, deliver, expectCheck } = await withGate();
  await expectCheck("success");
  const { id } = await agent.comment("feature", "Too tight");
  await expectCheck("failure");
  await agent("PATCH", `/comments/${id}`, { status: "resolved" });
  await expectCheck("success");
  await agent("PATCH", `/comments/${id}`, { status: "needs_reverify" });
  await expectCheck("failure");
  pull.head = "b".repeat(40);
  expect(await deliver("pull_request", pushed(pull))).toBe(202);
  await expectCheck("failure");
  pull.head = "c".repeat(40);
  await deliver("push", { ref: "refs/heads/feature" });
  await expectCheck("failure");
  await deliver("merge_group", { action: "checks_requested", merge_group: { head_sha: "d".repeat(40) } });
  await expectCheck("neutral", "d".repeat(40));
});

it("holds until the pull request has the fix, for the check and for `maple gate`", async () => {
  const team = await startTeam({ onMain: { "a.css": "a {}\n" }, onFeature: { "a.css": "a { color: red }\n" } });
  const { origin, token, agent, pull, deliver, expectCheck } = await withGate(undefined, team);
  const { dev } = team;
  const options = {
    cwd: dev.dir,
    env: { MAPLE_STORE: "server", MAPLE_URL: `${origin}/api/maple`, MAPLE_TOKEN: token },
  };
  const reason = async () => JSON.parse((await runBin("maple", ["gate", "--json"], options)).stdout).reason;
  const { id } = await agent.comment("feature", "Make it blue");
  await agent("PATCH", `/comments/${id}`, { resolution: { sha: "0123abc" } });
  expect(await reason()).toBe("fix-not-pushed");

  const { call } = await connectAgent(options);
  await call("list_comments");
  dev.write({ "a.css": "a { color: blue }\n" });
  expect((await call("resolve_comment", { id, sha: "HEAD" })).error).toContain("uncommitted edits");
  dev.commit();
  await call("resolve_comment", { id, sha: "HEAD" });
  const mate = team.clone("mate");
  mate.commit();
  mate.push();
  await deliver("pull_request", pushed(pull));
  await expectCheck("failure");
  expect(await reason()).toBe("fix-not-pushed");

  dev.git("pull", "--rebase");
  dev.push();
  await deliver("pull_request", pushed(pull));
  await expectCheck("success");
  expect(await reason()).toBe("all-resolved");
});

it("writes nothing for a delivery that is repeated, late, unsigned or about another repository", async () => {
  const { github, pull, deliver, expectCheck, settled } = await withGate();
  const late = pushed({ ...pull, head: "a".repeat(40) });
  pull.head = "b".repeat(40);
  expect(await deliver("pull_request", pushed(pull), "wrong secret")).toBe(401);
  expect(await deliver("pull_request", { ...pushed(pull), repository: { full_name: "acme/other" } })).toBe(200);
  expect(await deliver("ping", { zen: "Hello" })).toBe(200);
  await settled();
  expect(writes(github)).toHaveLength(1);
  for (const payload of [pushed(pull), pushed(pull), late]) await deliver("pull_request", payload);
  await expectCheck("success");
  await settled();
  expect([writes(github).length, github.gate("a".repeat(40)).check]).toEqual([2, undefined]);

  await deliver("check_run", {
    action: "rerequested",
    check_run: { check_suite: { head_branch: "feature", head_sha: pull.head } },
  });
  await expect.poll(() => writes(github)).toHaveLength(3);
});

it("tries a failed publish again, even after a restart", async () => {
  const { github, agent, env, cwd, logged, stop, expectCheck } = await withGate();
  const failing = () =>
    github.intercept((request, next) => (request.method === "PATCH" ? new Response("Down", { status: 502 }) : next()));
  const failures = () => logged.filter(({ event }) => event === "gate_not_published").length;
  let recover = failing();
  const { id } = await agent.comment("feature", "Too tight");
  await expect.poll(failures).toBeGreaterThan(0);
  recover();
  await expectCheck("failure");

  recover = failing();
  await agent("PATCH", `/comments/${id}`, { status: "resolved" });
  await stop();
  recover();
  await serveInProcess(env, { repo: "acme/shop", cwd });
  await expectCheck("success");
});

it("holds for an approval of the head, which a guest can give", async () => {
  const { origin, guest, pull, deliver, expectCheck } = await withGate(() => ({ MAPLE_REQUIRE_APPROVAL: "true" }));
  await expectCheck("failure");
  const call = caller(origin, (await guest()).pass, PREVIEW);
  expect((await call("POST", "/approvals", { branch: "feature", commit: pull.head })).status).toBe(201);
  await expectCheck("success");
  const approved = pull.head;
  pull.head = "b".repeat(40);
  await deliver("pull_request", pushed(pull));
  await expectCheck("failure");
  expect((await call("POST", "/approvals", { branch: "feature", commit: approved })).status).toBe(409);
});

it("keeps a guest's comment on the pull request when GitHub is the store", async () => {
  const onGitHub = (github) => ({ MAPLE_STORE: "github", GITHUB_TOKEN: github.addUser("server") });
  const { origin, github, guest, agent, expectCheck } = await withGate(onGitHub);
  const { pass, open } = await guest();
  const { id, attachments } = await caller(origin, pass, PREVIEW).comment("feature", "Too tight", { picture: png() });
  expect(id).toMatch(/^gh_1_/);
  expect(github.comments).toMatchObject([{ login: "server", body: expect.stringContaining('"provenance":"guest"') }]);
  expect((await agent("GET", `/media/${attachments[0].key}`)).bytes).toEqual(png());
  expect((await open("/")).text).toContain("1 open comment on 1 branch");
  await expectCheck("failure");
  await agent("PATCH", `/comments/${id}`, { status: "resolved" });
  await expectCheck("success");
});

it("tells a panel and `maple gate` of a pull request on the same commit, without showing a guest its words", async () => {
  const { origin, github, pull, agent, token, guest, deliver, expectCheck } = await withGate();
  const twin = github.openPull({ branch: "twin", head: pull.head });
  await agent.comment("twin", "Only for the team");
  await expectCheck("failure");

  const { json } = await caller(origin, (await guest({ branch: "feature" })).pass, PREVIEW)("GET", "/gate");
  expect(json).toMatchObject({ sha: pull.head, verdict: { conclusion: "blocked" }, sharedWith: [twin.number] });
  expect(JSON.stringify(json)).not.toContain("Only for the team");
  const env = { MAPLE_STORE: "server", MAPLE_URL: `${origin}/api/maple`, MAPLE_TOKEN: token };
  const { code, stdout } = await runBin("maple", ["gate"], { cwd: tempRepo().dir, env });
  expect([code, stdout]).toEqual([1, expect.stringContaining("Only for the team")]);

  twin.state = "closed";
  await deliver("pull_request", { ...pushed(twin), action: "closed" });
  await expectCheck("success");
});

it("holds the panel's verdict, and keeps its viewer signed in, when GitHub refuses the App", async () => {
  const { github, agent } = await withGate();
  github.intercept(() => Response.json({ message: "Bad credentials" }, { status: 401 }));
  expect(await agent("GET", "/gate?branch=feature")).toMatchObject({
    status: 200,
    json: { verdict: { reason: "unreadable" } },
  });
});
