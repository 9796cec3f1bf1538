import { expect, it } from "vitest";
import { LINT_ID } from "../../src/review/filters.ts";
import { heldKeys } from "../../src/review/held.ts";
import { randomSeed } from "../../src/review/seed.ts";
import { revokeProject } from "../../src/serve/admin.ts";
import { addDestination } from "../../src/serve/notices/destinations.ts";
import { withoutNotices } from "../../src/serve/notices/imports.ts";
import { act } from "../../src/stores/store.ts";
import { serveInProcess } from "./in-process.ts";
import { PROMPTLY, slackReceiver, webhookReceiver } from "./receivers.ts";
import { caller, PREVIEW } from "./team-server.ts";

export const ANN = { id: "ann", name: "Ann", provenance: "server" };
const GIL = { id: "guest:gil", name: "Gil", provenance: "guest" };
export const AGENT = { id: "claude", name: "Claude", provenance: "server", agent: true };

export const post = (body) => ({ type: "post", seed: randomSeed(), draft: { body } });
export const resolve = (id, note) => ({ type: "resolve", id, resolution: { sha: "1111111", note } });
const reply = (id, body) => ({ type: "reply", id, seed: randomSeed(), body });
export const ask = (id, body) => ({ ...reply(id, body), needsAnswer: true });

/** Writes as an agent's store does, in one request. Gives the comments' ids. */
export function writer(origin, token) {
  return async function write(branch, by, actions, { at = new Date().toISOString(), pullRequest } = {}) {
    const query = new URLSearchParams({ branch, ...(pullRequest && { pullRequest }) });
    const changes = actions.map((action) => ({ ...action, by, at }));
    const { status, json } = await caller(origin, token)("POST", `/store?${query}`, { changes });
    expect(status, JSON.stringify(json)).toBe(200);
    return json.comments.map(({ id }) => id);
  };
}

const answering = (status, headers) => () => new Response("The receiver's own words", { status, headers });

/** What holds on every storage. `newEnv` gives the variables for an empty one. */
export function noticeRules(newEnv) {
  async function serve(options = {}) {
    const env = { ...PROMPTLY, ...(await newEnv()), ...options };
    const server = await serveInProcess(env);
    const { registry } = server;
    const project = await registry.get("project", "shop");
    const write = writer(server.origin, server.token);

    async function hook(answer, events) {
      const receiver = await webhookReceiver(answer);
      const { id, secret } = await addDestination(registry, "shop", { kind: "webhook", url: receiver.url, events });
      const heard = () => receiver.events(secret).filter(({ branch }) => branch !== "marker");
      const said = () => heard().map(({ type, comment, pullRequest }) => `${type} ${comment?.body ?? pullRequest}`);
      /** Once a later comment has been announced, all that came before it has been dealt with. */
      async function settled() {
        const body = randomSeed();
        await write("marker", ANN, [post(body)]);
        await expect.poll(() => receiver.events(secret).map(({ comment }) => comment?.body)).toContain(body);
        return said();
      }
      /** A test that arrives has the queue tried at once. */
      async function recover() {
        receiver.answer = answering(200);
        await (await server.owner())("/projects/shop/notifications/test", { id });
      }
      return Object.assign(receiver, { id, secret, heard, said, settled, recover });
    }
    return { ...server, env, project, store: server.storage.storeOf(project), write, hook };
  }

  it("tells of a comment, a question, a resolve and all resolved, each once", async () => {
    const { write, hook } = await serve();
    const [all, few] = [await hook(), await hook(undefined, ["review.resolved"])];
    const [id] = await write("cart", ANN, [post("Too wide")]);
    await write("cart", AGENT, [ask(id, "On phones too?"), { ...ask(id, "No question"), needsAnswer: false }]);
    await all.settled();
    await write("cart", ANN, [ask(id, "A person's question")]);
    await write("cart", AGENT, [resolve(id, "Narrowed")]);
    await all.settled();
    await write("cart", AGENT, [resolve(id, "Narrowed, and said again")]);
    await all.settled();
    expect(all.heard()).toMatchObject([
      { type: "comment.created", by: { name: "Ann", role: "member" }, comment: { id } },
      { type: "agent.asked", by: { role: "agent" }, question: "On phones too?" },
      { type: "comment.replied", by: { role: "member" }, reply: "A person's question", held: false },
      { type: "comment.resolved", note: "Narrowed", commit: "1111111" },
      { type: "review.resolved", branch: "cart" },
    ]);
    await expect.poll(() => few.events(few.secret).map(({ type }) => type)).toEqual(["review.resolved"]);
  });

  it("makes one short message of a burst, and gives a webhook every event", async () => {
    const { registry, write, hook } = await serve();
    const [slack, webhook] = [await slackReceiver(), await hook()];
    await addDestination(registry, "shop", { kind: "slack", url: slack.url });
    const posts = Array.from({ length: 147 }, (_, index) => post(`${index} ${"&".repeat(2_000)}`));
    await write("cart", ANN, posts);
    expect(new Set(await webhook.settled()).size).toBe(147);
    expect(webhook.messages(webhook.secret)[0].data.events).toHaveLength(100);
    await expect.poll(async () => (await slack.messages()).length).toBeGreaterThan(0);
    const [{ text, blocks }] = await slack.messages();
    expect(text).toMatch(/^shop: 14[78] new comments$/);
    expect(blocks.at(-1).elements[0].text).toMatch(/\|and 13[78] more>$/);
    expect(blocks.length).toBeLessThanOrEqual(50);
    expect(Math.max(...blocks.map((block) => block.text?.text.length ?? 0))).toBeLessThanOrEqual(3_000);
  });

  it("holds back a burst that is spread over requests and branches until it is over", async () => {
    const { write, hook } = await serve({ MAPLE_NOTIFY_QUIET_SECONDS: "2" });
    const webhook = await hook();
    await Promise.all(["a", "b", "c"].map((branch) => write(branch, ANN, [post(branch)])));
    await expect.poll(webhook.said).toHaveLength(3);
    expect(webhook.requests).toHaveLength(1);
  });

  it("announces no history, import or advice, but does what was written around it or by a slow clock", async () => {
    const { registry, project, store, write, hook } = await serve();
    await write("cart", ANN, [post("Before the destination")]);
    const webhook = await hook();
    const [comment] = (await store.read("cart")).comments;
    const recent = { ...comment, id: "loc_00000000000a", number: 2, createdAt: new Date().toISOString() };
    await withoutNotices(registry, project, store).restore("cart", { comments: [recent], approvals: [] });
    const lint = { id: LINT_ID, name: "maple check", provenance: "server" };
    await write("advice", AGENT, [resolve((await write("advice", lint, [post("Low contrast")]))[0])]);
    await act(store, "around", ANN, [post("Around")]);
    await expect.poll(webhook.said).toEqual(["comment.created Around"]);
    await write("cart", ANN, [post("Slow clock")], { at: new Date(Date.now() - 3_600_000).toISOString() });
    expect(await webhook.settled()).toEqual(["comment.created Around", "comment.created Slow clock"]);
  });

  it("says all resolved of one review, once it is true, also when the last open comment is deleted", async () => {
    const { write, hook } = await serve();
    const [first, second] = await write("patch", ANN, [post("First"), post("Second")], { pullRequest: 1 });
    await write("patch", ANN, [post("Another pull request's")], { pullRequest: 2 });
    const webhook = await hook();
    await write("patch", AGENT, [resolve(first)]);
    expect(await webhook.settled()).toEqual(["comment.resolved First"]);
    await write("patch", ANN, [{ type: "withdraw", id: second }]);
    expect(await webhook.settled()).toEqual(["comment.resolved First", "review.resolved 1"]);
  });

  it("sends and keeps nothing that was deleted, edited or reopened while it waited", async () => {
    const { registry, write, hook } = await serve();
    const webhook = await hook(answering(503));
    const [gone, edited] = await write("cart", ANN, [post("My password"), post("My address")]);
    const [fixed] = await write("menu", ANN, [post("Fixed")]);
    await write("menu", AGENT, [resolve(fixed)]);
    const queued = async () => JSON.stringify([await registry.list("delivery"), await registry.list("told")]);
    await expect.poll(queued).toContain("review.resolved");
    expect(await queued()).not.toMatch(/My password|My address/);
    await write("cart", ANN, [
      { type: "withdraw", id: gone },
      { type: "edit", id: edited, body: "Edited" },
    ]);
    await write("menu", ANN, [{ type: "mark", id: fixed, status: "needs_reverify" }]);
    const failed = webhook.requests.length;
    await expect.poll(() => webhook.requests.length).toBeGreaterThan(failed);
    webhook.answer = answering(200);
    expect(await webhook.settled()).toEqual([
      "comment.created Edited",
      "comment.created Fixed",
      "comment.reopened Fixed",
    ]);
  });

  it("tells of a guest's reopening, reply and edit, and that they wait for a member", async () => {
    const { registry, store, write, hook } = await serve();
    const [id] = await write("cart", GIL, [post("Too small")]);
    const [slack, webhook] = [await slackReceiver(), await hook()];
    await addDestination(registry, "shop", { kind: "slack", url: slack.url });
    async function toldOf(by, ...actions) {
      const before = webhook.heard().length;
      await write("cart", by, actions);
      await webhook.settled();
      return webhook
        .heard()
        .slice(before)
        .map(({ type, held }) => `${type}${held ? " held" : ""}`);
    }
    const send = async () => ({ type: "send", id, keys: heldKeys((await store.read("cart")).comments[0]) });

    expect(await toldOf(GIL, { type: "edit", id, body: "Far too small" })).toEqual([]);
    expect(await toldOf(ANN, await send())).toEqual([]);
    expect(await toldOf(AGENT, resolve(id))).toEqual(["comment.resolved", "review.resolved"]);
    const notFixed = [{ type: "mark", id, status: "needs_reverify" }, reply(id, "Still small")];
    expect(await toldOf(GIL, ...notFixed)).toEqual(["comment.reopened held", "comment.replied held"]);
    await expect
      .poll(async () => JSON.stringify(await slack.messages()))
      .toMatch(
        /1 comment reopened, 1 reply. 1 comment waits for “Send to agent”.*Gil \(guest\) reopened it on cart".*Gil \(guest\) replied on cart. A guest’s words wait.*Still small/,
      );
    expect(await toldOf(ANN, await send())).toEqual([]);
    expect(await toldOf(GIL, { type: "edit", id, body: "Tiny" })).toEqual(["comment.edited held"]);
    expect(await toldOf(ANN, await send())).toEqual([]);
    expect(await toldOf(ANN, resolve(id), reply(id, "Done"))).toEqual([
      "comment.resolved",
      "review.resolved",
      "comment.replied",
    ]);
    expect(await toldOf(GIL, reply(id, "Not on phones"))).toEqual(["comment.replied held"]);
    expect(await toldOf(GIL, post("Another"))).toEqual(["comment.created held"]);
  });

  it("asks no question that was settled, and calls nothing held that was sent on, while it waited", async () => {
    const { registry, write, hook } = await serve();
    const ids = await write("cart", ANN, ["Answered", "Edited", "Resolved", "Open"].map(post));
    const [answered, edited, resolved, open] = ids;
    const webhook = await hook(answering(503, { "retry-after": "600" }));
    await write(
      "cart",
      AGENT,
      ids.map((id) => ask(id, "Which?")),
    );
    await expect.poll(() => registry.list("outcome")).toHaveLength(1);
    const answer = reply(answered, "This one");
    await write("cart", GIL, [answer]);
    await expect.poll(async () => JSON.stringify(await registry.list("delivery"))).toContain("comment.replied");
    await write("cart", ANN, [
      { type: "edit", id: edited, body: "Clearer" },
      { type: "send", id: answered, keys: [`r_${answer.seed}`] },
    ]);
    await write("cart", AGENT, [resolve(resolved), reply(open, "Meanwhile, I looked")]);
    await webhook.recover();
    expect(await webhook.settled()).toEqual([
      "agent.asked Open",
      "comment.replied Answered",
      "comment.resolved Resolved",
    ]);
    expect(webhook.heard().filter(({ held }) => held)).toEqual([]);
  });

  it("tries again under the same id, no sooner than it is asked to, after a restart too", async () => {
    const { env, cwd, registry, write, hook, stop } = await serve();
    const webhook = await hook(answering(429, { "retry-after": "4" }));
    await write("cart", ANN, [post("Too wide")]);
    await expect.poll(async () => (await registry.list("delivery"))[0]?.tried?.failures).toBe(1);
    await stop();
    webhook.answer = answering(200);
    await serveInProcess(env, { cwd });
    await expect.poll(webhook.said).toEqual(["comment.created Too wide"]);
    const [first, second] = webhook.requests;
    expect(second.headers["webhook-id"]).toBe(first.headers["webhook-id"]);
    expect(second.atMs - first.atMs).toBeGreaterThanOrEqual(4_000);
  });

  it("serves the others while one destination hangs, follows no redirect, and keeps a dead one's queue short", async () => {
    const { registry, write, hook, owner } = await serve();
    const elsewhere = await webhookReceiver();
    const hanging = await hook(() => new Promise(() => {}));
    const moved = await hook(answering(307, { location: elsewhere.url, "retry-after": "600" }));
    const working = await hook();
    for (let round = 0; round < 4; round++) await working.settled();
    expect([hanging.requests.length, moved.requests.length, elsewhere.requests.length]).toEqual([1, 1, 0]);
    const waiting = async () => (await registry.list("delivery")).filter(({ recipient }) => recipient === moved.id);
    await expect.poll(waiting).toHaveLength(2);

    const open = await owner();
    const { text } = await open("/projects/shop/notifications");
    expect(text).toMatch(/It answered 307, and redirects are not followed.*4 events are waiting/s);
    expect(text).not.toMatch(/own words|a-path-that-is/);
    moved.answer = answering(200);
    await open("/projects/shop/notifications/test", { id: moved.id });
    await expect.poll(() => moved.events(moved.secret)).toHaveLength(4);
    expect(moved.messages(moved.secret).map(({ type }) => type)).toEqual([
      "test",
      "review.activity",
      "review.activity",
    ]);
    await write("cart", ANN, [post("Still served")]);
    expect(await working.settled()).toEqual(["comment.created Still served"]);
  });

  it("gives a message up after three days, and goes on with the next", async () => {
    const { registry, write, hook, owner } = await serve();
    const webhook = await hook(answering(500, { "retry-after": "600" }));
    await write("cart", ANN, [post("Lost")]);
    await expect.poll(() => registry.list("outcome")).toHaveLength(1);
    const [delivery] = await registry.list("delivery");
    const longAgo = new Date(Date.now() - 73 * 3_600_000).toISOString();
    await registry.put("delivery", { ...delivery, tried: { failures: 200, firstAt: longAgo, dueAt: longAgo } });
    await expect.poll(() => registry.list("delivery")).toEqual([]);
    webhook.answer = answering(200);
    expect(await webhook.settled()).toEqual([]);
    expect((await (await owner())("/projects/shop/notifications")).text).toContain("A message was given up");
  });

  it("tells a destination of its own project alone, and forgets it with the project", async () => {
    const { origin, registry, addProject, write, hook } = await serve();
    const webhook = await hook();
    await caller(origin, await addProject("blog")).comment("cart", "The blog's");
    expect(await webhook.settled()).toEqual([]);
    webhook.answer = answering(500);
    await write("cart", ANN, [post("Waits")]);
    await expect.poll(async () => (await registry.get("outcome", webhook.id))?.failure).toBeDefined();
    await revokeProject(registry, "shop");
    const left = () => Promise.all(["destination", "delivery", "outcome"].map((kind) => registry.list(kind)));
    expect(await left()).toEqual([[], [], []]);
  });

  it("links to the inbox where the page is not one of the project's", async () => {
    const { origin, guest, hook } = await serve();
    const webhook = await hook();
    const call = caller(origin, (await guest()).pass, PREVIEW);
    const { id } = await call.comment("a&b", "Look", { context: { url: "https://stranger.test/" } });
    await webhook.settled();
    expect(webhook.heard()[0].url).toBe(`${origin}/inbox/shop?branch=a%26b&comment=${id}`);
  });
}
