import { describe, expect, it } from "vitest";
import { connectAgent, runBin } from "../support/bins.ts";
import { reviewedRepo, stored } from "./review.ts";

const author = { id: "reviewer", name: "Reviewer" };
const idsOf = (records) => records.map(({ id }) => id);
const many = (count, fields = () => ({})) =>
  Array.from({ length: count }, (_, n) => stored({ body: "🍁".repeat(300), ...fields(n) }));
const thread = (count, body) =>
  Array.from({ length: count }, (_, n) => ({
    id: `r${n}`,
    author: { ...author, agent: n % 3 === 2 },
    body,
    createdAt: "2026-03-01T10:00:00.000Z",
  }));

/** What public tokenizers take at worst for the text of these tests, worked out apart from Maple's own estimate. */
function tokensOf({ json, hints }) {
  const cost = (character) => (character.length > 1 ? 3 : character > "\x7f" ? 2.6 : 0.6);
  return [...JSON.stringify(json), ...hints.join()].reduce((sum, character) => sum + cost(character), 0);
}

/** An agent that checks the size of every answer. */
async function agentIn(repo) {
  const agent = await connectAgent({ cwd: repo.dir });
  return async (name, input) => {
    const answer = await agent.call(name, input);
    if (!answer.error) expect(tokensOf(answer)).toBeLessThan(25_000);
    return answer;
  };
}

async function start(comments) {
  const repo = await reviewedRepo();
  repo.store(comments);
  return { repo, call: await agentIn(repo) };
}

/** Waits for as long as the hint says that there is more. */
async function drain(call, from) {
  const comments = [];
  for (let cursor = from; ; ) {
    const { json, hints } = await call("wait_for_comments", { cursor, timeoutMs: 0 });
    comments.push(...json.comments);
    cursor = json.cursor;
    if (!hints.join().includes("again with this cursor")) return { comments, cursor };
  }
}

async function readParts(call, id) {
  let text = "";
  for (let part = 1; ; part++) {
    const { json, hints } = await call("get_comment_context", { id, part });
    text += json.text;
    if (!hints.join().includes(`part: ${part + 1}`)) return JSON.parse(text);
  }
}

describe("a long list", () => {
  it("skips nothing when comments are resolved, deleted and posted between its pages", async () => {
    const comments = many(60);
    const { repo, call } = await start(comments);
    const listed = [];
    for (let more = true; more; ) {
      const { json, hints } = await call("list_comments", { statuses: ["open"], after: listed.at(-1) });
      listed.push(...idsOf(json));
      more = hints.join().includes(`after: "${listed.at(-1)}"`);
      const gone = (id) => (id === listed.at(-1) ? { withdrawn: true } : {});
      const now = comments.map((each) =>
        listed.includes(each.id) ? { ...each, status: "resolved", ...gone(each.id) } : each,
      );
      repo.store([...now, stored({ createdAt: new Date().toISOString() })]);
    }
    expect(listed).toEqual(idsOf(comments).toReversed());
    expect((await call("list_comments", { after: "loc_none" })).error).toMatch(/loc_none.*start again/);
  });

  it("is whole on the command line, and so is a long thread", async () => {
    const long = stored({ replies: thread(30, "長".repeat(2_000)) });
    const { repo } = await start([long, ...many(60)]);
    const maple = async (...args) => (await runBin("maple", args, { cwd: repo.dir })).stdout;
    expect(JSON.parse(await maple("list", "--json"))).toHaveLength(61);
    expect(JSON.parse(await maple("show", long.id, "--json")).comment.replies).toEqual(long.replies);
    expect((await maple("show", long.id)).match(/長/g)).toHaveLength(60_000);
  });
});

describe("a wait with too much to tell", () => {
  const TIMES = [
    ["equal times", () => ({})],
    ["times a millisecond apart", (n) => ({ createdAt: new Date(1e12 + n).toISOString() })],
    ["no times", () => ({ createdAt: undefined })],
  ];

  it.each(TIMES)("delivers each comment once, with %s", async (_times, fields) => {
    const comments = many(80, fields);
    const { call } = await start(comments);
    const { comments: delivered, cursor } = await drain(call);
    expect(idsOf(delivered).sort()).toEqual(idsOf(comments));
    expect((await call("wait_for_comments", { cursor, timeoutMs: 0 })).json.status).toBe("timeout");
  });

  it.each(TIMES)("starts with the oldest, and skips none after a restart, with %s", async (_times, fields) => {
    const comments = many(80, fields);
    const { repo, call } = await start(comments);
    const first = (await call("wait_for_comments")).json;
    const second = (await call("wait_for_comments", { cursor: first.cursor })).json;
    expect((await call("wait_for_comments", { cursor: first.cursor })).json).toEqual(second);
    const before = idsOf([...second.comments, ...first.comments]).toReversed();
    expect(before).toEqual(idsOf(comments).slice(0, before.length));
    expect(before.length).toBeLessThan(80);

    const after = await drain(await agentIn(repo), second.cursor);
    expect(new Set([...before, ...idsOf(after.comments)])).toEqual(new Set(idsOf(comments)));
  });

  it("delivers each reply of a long thread once and whole, then only what is new", async () => {
    const replies = thread(12, "長".repeat(8_000));
    const long = stored({ body: "短".repeat(8_000), replies });
    const next = stored();
    const { repo, call } = await start([long, next]);
    const { comments, cursor } = await drain(call);
    expect(comments[0].body).toBe(long.body);
    expect(comments.flatMap((comment) => comment.replies ?? [])).toEqual(replies);
    expect(comments.at(-1).id).toBe(next.id);

    await repo.send("POST", `/comments/${long.id}/replies`, { body: "One more" });
    const later = await drain(call, cursor);
    expect(later.comments.flatMap((comment) => comment.replies)).toMatchObject([{ body: "One more" }]);
  });

  it("skips no reply after a restart in the middle of a thread", async () => {
    const replies = thread(30, "長".repeat(1_000));
    const { repo, call } = await start([stored({ replies }), stored({ createdAt: "2026-03-02T10:00:00.000Z" })]);
    const { json } = await call("wait_for_comments");
    expect(json.comments[0].replies.length).toBeLessThan(30);
    const { comments } = await drain(await agentIn(repo), json.cursor);
    const heard = [...json.comments, ...comments].flatMap((comment) => comment.replies ?? []);
    expect(new Set(idsOf(heard))).toEqual(new Set(idsOf(replies)));
  });
});

it("fits a comment that is too long alone in every tool, and gives all of it in parts", async () => {
  const long = stored({
    body: "長".repeat(8_000),
    anchor: { quote: { exact: "引".repeat(7_000) } },
    context: { consoleErrors: Array(200).fill("誤".repeat(30)) },
    replies: thread(5, '🍁"\n'.repeat(2_000)),
  });
  const { call } = await start([long]);
  const { id } = long;
  const { comment, anchors } = await readParts(call, id);
  expect(comment).toMatchObject({ body: long.body, replies: long.replies, context: long.context });
  expect(anchors).toEqual([`quote "${long.anchor.quote.exact}"`]);
  expect((await call("get_comment_context", { id, part: 99 })).error).toMatch(/no part 99.*from 1 to \d/);

  for (const [tool, input] of [
    ["list_comments", {}],
    ["wait_for_comments", {}],
    ["get_comment_context", { id }],
    ["reply_to_comment", { id, body: "答".repeat(8_000) }],
    ["resolve_comment", { id, sha: "HEAD", note: "注".repeat(8_000) }],
  ]) {
    const { json, hints } = await call(tool, input);
    const shown = json.comment ?? json.comments?.[0] ?? json[0] ?? json;
    expect(shown, tool).toMatchObject({ id, body: expect.stringMatching(/^長{500,}…$/) });
    expect(hints.join(), tool).toMatch(/cut short.*part: 1/);
  }
});
