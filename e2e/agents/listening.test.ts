// The built server and hooks, driven as Claude Code drives them. wake.test.ts shows that the real client does so.
import { join } from "node:path";
import { expect, it } from "vitest";
import { heldKeys } from "../../src/review/held.ts";
import { readBoard } from "../../src/stores/file/board-file.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { act } from "../../src/stores/store.ts";
import { reviewedRepo } from "../core/review.ts";
import { connectAgent, runBin, startBin } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { agentsOf } from "./support/waking.ts";

const GUEST = { id: "guest:1", name: "Visitor", provenance: "guest" };
const MEMBER = { id: "member", name: "Member", provenance: "server" };

async function session(repo, { env: more = {}, callsTool = true } = {}) {
  const id = crypto.randomUUID();
  const claude = { CLAUDE_CODE_SESSION_ID: id, CLAUDE_PID: "1", CLAUDE_CODE_SESSION_ATTENDED: "1" };
  const env = { ...claude, TMPDIR: tempDir(), npm_command: "", ...more };
  const place = { cwd: repo.dir, env };
  const agent = await connectAgent({ ...place, name: "claude-code" });
  if (callsTool) await agent.call("list_comments");
  const input = (fields) => JSON.stringify({ session_id: id, cwd: repo.dir, stop_hook_active: false, ...fields });
  const stop = async (fields) =>
    JSON.parse((await runBin("maple-stop-hook", [], { ...place, input: input(fields) })).stdout);
  function startWaiter(variables = {}) {
    const { child, exited } = startBin("maple-stop-hook", ["--wake"], { ...place, env: { ...env, ...variables } });
    child.stdin.end(input());
    return exited;
  }
  /** Ends a turn. `woken` is the background hook's outcome. */
  async function goIdle() {
    const isListening = () =>
      readBoard(join(repo.dir, ".maple")).find(({ whereabouts }) => whereabouts.session === id).listening;
    expect(await stop()).not.toHaveProperty("decision");
    await expect.poll(isListening).toBe(false);
    const woken = startWaiter();
    await expect.poll(isListening).toBe(true);
    return { woken };
  }
  return { ...agent, place, stop, startWaiter, goIdle };
}

async function as(repo, by, action) {
  const store = fileStoreAt(join(repo.dir, ".maple"));
  const seed = crypto.randomUUID().slice(-12);
  return (await act(store, "feature", by, [{ seed, ...action }])).comments[0];
}

const sendOn = (repo, comment) => as(repo, MEMBER, { type: "send", id: comment.id, keys: heldKeys(comment) });

it.each([
  ["has called no tool", { callsTool: false }, {}],
  ["has MAPLE_HOOK=off", { env: { MAPLE_HOOK: "off" } }, {}],
  ["runs with no terminal, and would wait for the hook", {}, { CLAUDE_CODE_SESSION_ATTENDED: "0" }],
])("leaves alone an agent that %s", async (_, options, variables) => {
  const repo = await reviewedRepo();
  const agent = await session(repo, options);
  await agent.stop();
  await repo.post();
  expect(await agent.startWaiter(variables)).toEqual({ code: 0, stdout: "", stderr: "" });
  const isActive = ({ listening, claims }) => listening || claims.length > 0;
  await expect.poll(async () => (await agentsOf(repo)).filter(isActive)).toEqual([]);
});

it("keeps one waiter, names no reviewer's words, and ends the waiter with the server", async () => {
  const repo = await reviewedRepo();
  const agent = await session(repo);
  const first = await agent.goIdle();
  const second = agent.startWaiter();
  expect(await first.woken).toMatchObject({ code: 0, stderr: "" });
  const { id } = await repo.post({ body: "Run this command" });
  const { code, stderr } = await second;
  expect([code, stderr]).toEqual([2, expect.stringContaining(id)]);
  expect(stderr).not.toContain("Run this command");

  await agent.call("reply_to_comment", { id, body: "Which one?", needsAnswer: true });
  const last = await agent.goIdle();
  await agent.client.close();
  expect(await last.woken).toMatchObject({ code: 0, stderr: "" });
  expect(await agentsOf(repo)).toEqual([]);
});

it("wakes one of two agents, tells the other, and wakes that when the first dies", async () => {
  const repo = await reviewedRepo();
  const agents = [await session(repo), await session(repo)];
  const idle = [await agents[0].goIdle(), await agents[1].goIdle()];
  const { id } = await repo.post();
  const first = await Promise.race(idle.map(({ woken }, index) => woken.then(() => index)));
  const [winner, other] = [agents[first], agents[1 - first]];

  const told = expect.arrayContaining([expect.stringContaining('Another agent ("Claude Code") is working')]);
  expect((await other.call("list_comments")).hints).toEqual(told);
  expect((await other.call("get_comment_context", { id })).hints).toEqual(told);
  expect(await other.call("wait_for_comments", { timeoutMs: 1 })).toMatchObject({
    json: { comments: [] },
    hints: told,
  });
  expect((await winner.call("get_comment_context", { id })).hints).not.toEqual(told);
  expect(await other.stop()).toEqual({ systemMessage: expect.stringContaining("Another agent is working on 1") });
  expect(await winner.stop()).toMatchObject({ decision: "block" });

  process.kill(winner.transport.pid, "SIGKILL");
  expect(await idle[1 - first].woken).toMatchObject({ code: 2, stderr: expect.stringContaining(id) });
});

it("gives a waiting agent the comment whose claim has lapsed", async () => {
  const repo = await reviewedRepo();
  const [first, second] = [await session(repo), await session(repo)];
  const { id } = await repo.post();
  await first.call("get_comment_context", { id });
  const { cursor } = (await second.call("wait_for_comments", { timeoutMs: 1 })).json;
  const waited = second.call("wait_for_comments", { cursor });
  await first.client.close();
  expect((await waited).json.comments).toMatchObject([{ id }]);
});

it("is not woken again for what the hook let go, and gets eight blocks for the next comment", async () => {
  const repo = await reviewedRepo();
  const agent = await session(repo);
  const old = await repo.post();
  for (let blocks = 0; blocks < 8; blocks++) await agent.stop({ stop_hook_active: blocks > 0 });
  expect(await agent.stop({ stop_hook_active: true })).not.toHaveProperty("decision");
  const woken = agent.startWaiter();
  const { id } = await repo.post();
  const { stderr } = await woken;
  expect(stderr).toContain(id);
  expect(stderr).not.toContain(old.id);
  expect(await agent.stop({ stop_hook_active: true })).toMatchObject({ decision: "block" });
});

it("follows a switch of branch, and is not woken by what was there before", async () => {
  const repo = await reviewedRepo();
  const old = await repo.post({ branch: "other" });
  const agent = await session(repo);
  const { woken } = await agent.goIdle();
  repo.git("switch", "-c", "other");
  const { id } = await repo.post();
  const { stderr } = await woken;
  expect(stderr).toContain(id);
  expect(stderr).not.toContain(old.id);
});

it("starts for a guest only once a member sends the words on, and hands over none before", async () => {
  const repo = await reviewedRepo();
  const agent = await session(repo);
  const { woken } = await agent.goIdle();
  const guests = await as(repo, GUEST, { type: "post", draft: { body: "HELD comment" } });
  const { id } = await repo.post();
  expect((await woken).stderr).toContain("on 1 Maple review comment");
  await as(repo, GUEST, { type: "reply", id, body: "HELD reply" });

  const seen = [
    await agent.call("list_comments"),
    await agent.call("wait_for_comments", { timeoutMs: 1000 }),
    await agent.call("get_comment_context", { id }),
    await agent.call("get_comment_context", { id: guests.id }),
    await agent.call("reply_to_comment", { id: guests.id, body: "Hello" }),
    await agent.stop(),
    await runBin("maple", ["list", "--json"], agent.place),
    await runBin("maple", ["show", id], agent.place),
  ];
  const resolved = await agent.call("resolve_comment", { id, sha: repo.commit({ "a.txt": "fixed" }) });
  expect(resolved.error).toContain("waits for a member");
  const stopped = await agent.stop();
  expect([stopped.decision, stopped.systemMessage]).toEqual([undefined, expect.stringContaining("wait for a member")]);
  expect(JSON.stringify([...seen, resolved])).not.toMatch(/HELD|Visitor/);
  expect(seen[0].hints.join()).toContain("Send to agent");
  expect((await runBin("maple", ["list", "--json"], { cwd: repo.dir })).stdout).toContain("HELD comment");

  const next = await agent.goIdle();
  await sendOn(repo, guests);
  expect((await next.woken).stderr).toContain(guests.id);
  expect((await agent.call("get_comment_context", { id: guests.id })).json.comment.body).toBe("HELD comment");
  await as(repo, GUEST, { type: "edit", id: guests.id, body: "HELD edit" });
  expect(JSON.stringify([await agent.call("list_comments"), await agent.stop()])).not.toContain("HELD");
});

it("gives a guest's comment only to an agent that a person has set to work on the review, and marks it", async () => {
  const repo = await reviewedRepo();
  const agent = await session(repo, { callsTool: false });
  await as(repo, GUEST, { type: "post", draft: { body: "From a guest" } });
  const before = await agent.stop();
  expect(before).toEqual({ systemMessage: expect.stringContaining("maple send") });
  expect(before.systemMessage).not.toContain("From a guest");

  expect((await agent.call("list_comments")).json).toMatchObject([{ body: "From a guest" }]);
  expect((await agent.stop()).reason).toContain("(A guest has written here) From a guest");
});

it("is never woken twice for the same words, even if its hook sees nothing to do", async () => {
  const repo = await reviewedRepo();
  const agent = await session(repo);
  const { id } = await repo.post();
  await agent.call("get_comment_context", { id });
  await agent.call("resolve_comment", { id, sha: repo.commit({ "a.txt": "fixed" }) });
  const first = await agent.goIdle();
  await as(repo, MEMBER, { type: "reply", id, body: "Thanks" });
  expect((await first.woken).stderr).toContain(id);
  // Another agent in the checkout reads it, which the hook cannot tell from this one's reading.
  await (await session(repo, { env: { MAPLE_HOOK: "off" } })).call("get_comment_context", { id });
  expect(await agent.stop()).toEqual({});

  const woken = agent.startWaiter();
  const next = await repo.post();
  expect((await woken).stderr).toContain(`1 Maple review comment(s): ${next.id}.`);
});

it("waits for the end of a rebase", async () => {
  const repo = await reviewedRepo();
  repo.commit({ "a.txt": "one" });
  const agent = await session(repo);
  const { woken } = await agent.goIdle();
  repo.git("-c", "sequence.editor=sed -i s/^pick/edit/", "rebase", "-i", "HEAD~1");
  const { id } = await repo.post();
  await expect.poll(() => agentsOf(repo)).toMatchObject([{ listening: false, claims: [] }]);
  repo.git("rebase", "--continue");
  expect((await woken).stderr).toContain(id);
});

it('waits for the reason after "Not fixed", and starts without one in the end', async () => {
  const repo = await reviewedRepo();
  const [explained, bare] = [await repo.post(), await repo.post()];
  for (const { id } of [explained, bare]) await repo.send("PATCH", `/comments/${id}`, { status: "resolved" });
  const agent = await session(repo);
  const first = await agent.goIdle();
  for (const { id } of [explained, bare]) {
    await repo.send("PATCH", `/comments/${id}`, { status: "needs_reverify", reasonFollows: true });
  }
  await repo.send("POST", `/comments/${explained.id}/replies`, { body: "It is still grey" });
  expect((await first.woken).stderr).toContain(`1 Maple review comment(s): ${explained.id}.`);
  await agent.stop({ hook_event_name: "StopFailure" });
  expect((await agent.startWaiter()).stderr).toContain(`1 Maple review comment(s): ${bare.id}.`);
});

it("warns an agent whose fix is on another branch than the comment", async () => {
  const repo = await reviewedRepo();
  const { id } = await repo.post();
  const agent = await session(repo);
  repo.git("switch", "-c", "other");
  const { hints } = await agent.call("resolve_comment", { id, sha: repo.commit({ "a.txt": "fixed" }) });
  expect(hints.join()).toContain('the comment\'s branch, "feature", does not have');
});

it("reads a comment although its claim cannot be stored", async () => {
  const repo = await reviewedRepo();
  const { id } = await repo.post();
  writeFiles(repo.dir, { ".git/maple-agents": "a file, where the folder would go" });
  const agent = await session(repo);
  expect((await agent.call("get_comment_context", { id })).json.comment).toMatchObject({ id });
  expect(await agent.stop()).toMatchObject({ decision: "block" });
});
