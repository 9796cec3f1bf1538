import { expect, it } from "vitest";
import { reviewedRepo, stored } from "../../e2e/core/review.ts";
import { openProject } from "../project/open-project.ts";
import { MapleError } from "../review/error.ts";
import { createCursors } from "./cursors.ts";
import { createReceipts } from "./receipts.ts";
import { replyToComment } from "./reply.ts";
import { resolveComment } from "./resolve.ts";
import { waitForComments } from "./wait.ts";

async function start() {
  const repo = await reviewedRepo();
  const project = await openProject(repo.dir, {});
  const receipts = createReceipts(repo.dir);
  let cursors = createCursors();
  const wait = async (cursor, timeoutMs = 20_000) =>
    (await waitForComments(project, { cursors, receipts }, { cursor, timeoutMs }, new AbortController().signal)).json;
  let cursor;
  return {
    repo,
    project,
    wait,
    receipts,
    restart: () => (cursors = createCursors()),
    /** Follows the cursor, and gives the ids delivered. */
    async next(timeoutMs) {
      const answer = await wait(cursor, timeoutMs);
      cursor = answer.cursor;
      expect(new Date(cursor).toISOString()).toBe(cursor);
      return answer.comments.map(({ id }) => id);
    },
  };
}

it("gives what is unresolved at once, then wakes for each new comment, reopening, reply and edit", async () => {
  const { repo, project, receipts, next } = await start();
  const [done, open] = [await repo.post(), await repo.post()];
  await resolveComment(project, { actor: "agent", receipts }, { id: done.id, sha: "HEAD" });
  expect(await next()).toEqual([open.id]);

  const waiting = next();
  const fresh = await repo.post();
  expect(await waiting).toEqual([fresh.id]);
  await repo.send("POST", `/comments/${done.id}/replies`, { body: "Thanks" });
  expect(await next()).toEqual([done.id]);
  await repo.send("PATCH", `/comments/${done.id}`, { status: "needs_reverify" });
  expect(await next()).toEqual([done.id]);
  await repo.send("PATCH", `/comments/${open.id}`, { body: "Reworded" });
  expect(await next()).toEqual([open.id]);
});

it("sleeps through the agent's own writes, and through what needs no agent", async () => {
  const { repo, project, receipts, next } = await start();
  const [a, b, c] = [await repo.post(), await repo.post(), await repo.post()];
  await next();
  await replyToComment(project, "agent", { id: a.id, body: "Which?", needsAnswer: true });
  await resolveComment(project, { actor: "agent", receipts }, { id: a.id, sha: "HEAD" });
  await repo.send("PATCH", `/comments/${b.id}`, { status: "orphaned" });
  await repo.send("DELETE", `/comments/${c.id}`);
  expect(await next(0)).toEqual([]);
});

it("delivers once each comment with an equal, an old or a future time, or none", async () => {
  const { repo, next } = await start();
  const comments = [];
  const times = [
    "2026-03-01T10:00:00.000Z",
    "2026-03-01T10:00:00.000Z",
    "2020-01-01T00:00:00Z",
    "2999-01-01T00:00:00Z",
  ];
  for (const createdAt of [...times, undefined, new Date().toISOString()]) {
    comments.push(stored({ createdAt }));
    repo.store(comments);
    expect(await next()).toEqual([comments.at(-1).id]);
  }
  expect(await next(0)).toEqual([]);
});

it("hears of a reopening by the original, which leaves no revision or time", async () => {
  const { repo, next } = await start();
  const comment = stored();
  repo.store([comment]);
  await next();
  repo.store([{ ...comment, resolution: { sha: "abc", at: "2026-03-02T10:00:00.000Z" } }]);
  expect(await next()).toEqual([comment.id]);
});

it("repeats an answer that was lost, and skips nothing after a restart", async () => {
  const { repo, wait, restart } = await start();
  const old = stored({ createdAt: "2026-01-01T00:00:00.000Z" });
  const future = stored({ createdAt: "2999-01-01T00:00:00.000Z" });
  repo.store([old, stored(), future]);
  const { cursor } = await wait();
  const fresh = await repo.post();
  expect((await wait(cursor)).comments).toMatchObject([{ id: fresh.id }]);
  expect((await wait(cursor)).comments).toMatchObject([{ id: fresh.id }]);

  restart();
  const ids = (await wait(cursor)).comments.map(({ id }) => id);
  expect(ids).toContain(fresh.id);
  expect(ids).not.toContain(old.id);
});

it("hands back a usable cursor from a timeout, and refuses what is not a time", async () => {
  const { repo, wait } = await start();
  const { status, cursor } = await wait(undefined, 0);
  expect(status).toBe("timeout");
  const late = stored({ createdAt: "1969-01-01T00:00:00.000Z" });
  repo.store([late]);
  expect((await wait(cursor)).comments).toMatchObject([{ id: late.id }]);
  await expect(wait("7")).rejects.toThrow("ISO timestamp");
});

it("waits through an outage of the store", async () => {
  const { repo, project, next } = await start();
  const { id } = await repo.post();
  const { store } = project;
  const { read } = store;
  store.read = async () => {
    store.read = read;
    throw new MapleError("down", { kind: "unavailable", problem: "It is down.", fix: "Wait." });
  };
  expect(await next()).toEqual([id]);
});

it("says so when the store is slower than the wait, and skips nothing from that cursor", async () => {
  const { repo, project, wait } = await start();
  const old = stored({ createdAt: "2020-01-01T00:00:00.000Z" });
  repo.store([old]);
  const { store } = project;
  const { read } = store;
  store.read = () => new Promise(() => {});
  const { json, hints } = await waitForComments(
    project,
    createCursors(),
    { timeoutMs: 0 },
    new AbortController().signal,
  );
  expect(json).toMatchObject({ status: "timeout", comments: [] });
  expect(hints.join()).toContain("did not answer in that time");

  store.read = read;
  expect((await wait(json.cursor)).comments).toMatchObject([{ id: old.id }]);
});
