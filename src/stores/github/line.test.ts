import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createFakeGitHub } from "../../../e2e/support/fake-github/index.js";
import { judge } from "../../gate/judge.ts";
import { randomSeed } from "../../review/seed.ts";
import { act } from "../store.ts";
import { githubMedia, githubStore } from "./index.ts";

const DAY_MS = 24 * 3_600_000;
const person = { id: "reviewer", name: "Reviewer", provenance: "server" };
const image = { bytes: new Uint8Array([0xff, 0xd8, 0xff, 0, 1]), contentType: "image/jpeg" };
const post = (body, draft = {}) => ({ type: "post", seed: randomSeed(), draft: { body, ...draft } });
const reply = (id, body) => ({ type: "reply", id, seed: randomSeed(), body });
const resolve = (id) => ({ type: "resolve", id, resolution: { sha: "abc1234" } });

let processes = 0;

function start() {
  const github = createFakeGitHub();
  github.addRepository("shots");
  const token = github.addUser("reviewer");
  const clock = { now: () => Date.now(), sleep: async () => {} };
  /** Each has an address of its own, so that it shares no queue with the others, as in another process. */
  function connect(pullRequest = undefined) {
    const fetch = (url, init) => github.handle(new Request(url, init));
    const access = { owner: "acme", token, fetch, clock, apiUrl: `https://line-${++processes}.test/api/v3` };
    const media = githubMedia({ ...access, repo: "shots" });
    const store = githubStore({ ...access, repo: "shop", pullRequest }).withMedia(media);
    const save = (...actions) => act(store, "feature", person, actions);
    return {
      store,
      save,
      add: async (body, draft) => (await save(post(body, draft))).comments[0].id,
      /** As the route and the agent do, which know only the id. */
      change: async (action) => act(store, await store.branchOf(action.id), person, [action]),
      bodies: async () => (await store.read("feature")).comments.map(({ body }) => body),
      reason: async (subject = { branch: "feature" }) =>
        (await judge(store, subject, { requireApproval: false })).verdict.reason,
    };
  }
  /** The pull requests that have the words, in a post's text or in an earlier version of it. */
  const holding = (words) =>
    github.comments
      .filter(({ body, history }) => [body, ...history].join().includes(words))
      .map(({ number }) => number);
  return { github, connect, holding, ...connect() };
}

function skip(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  onTestFinished(() => vi.useRealTimers());
}

describe.each([
  ["both are open", (github) => github.openPull({ base: "release" })],
  ["the first was closed, and a second opened", (github, first) => github.closePull(first) && github.openPull()],
  [
    "a second was opened, and the first closed",
    (github, first) => github.openPull({ base: "release" }) && github.closePull(first),
  ],
])("a branch's two pull requests, where %s", (_how, openSecond) => {
  async function carried(count = 1) {
    const site = start();
    const first = site.github.openPull();
    const attachments = [await site.store.putPicture("feature", image)];
    const drafts = Array.from({ length: count }, (_, at) => post(`HUSH ${at}`, at === 0 ? { attachments } : {}));
    const { comments } = await site.save(...drafts);
    openSecond(site.github, first);
    return { ...site, ...site.connect(), drafts, comments, id: comments[0].id, picture: attachments[0] };
  }

  it("have one review, which holds the gate of each until it is resolved", async () => {
    const { connect, store, comments, id, change, reason } = await carried();
    for (const pinned of [undefined, 1, 2])
      expect((await connect(pinned).store.read("feature")).comments).toEqual(comments);
    const reasons = async () => [await reason(), await reason({ pullRequest: 1 }), await reason({ pullRequest: 2 })];
    expect(await reasons()).toEqual(Array(3).fill("comments-open"));
    expect(await store.branches()).toMatchObject([{ branch: "feature", open: 1 }]);
    await change(resolve(id));
    expect(await reasons()).toEqual(Array(3).fill("all-resolved"));
    await change({ type: "mark", id, status: "needs_reverify" });
    expect(await reasons()).toEqual(Array(3).fill("comments-open"));
  });

  it("post news where the original reads it, with the carried comments and the next number", async () => {
    const { github, id, change, add } = await carried();
    await change(reply(id, "Still there"));
    await add("New");
    const { body } = github.comments.findLast(({ number, body }) => number === 2 && body.includes("```maple"));
    expect(JSON.parse(/```maple\n([\s\S]*?)\n```/.exec(body)[1]).comments).toMatchObject([
      { id, number: 1, replies: [{ body: "Still there" }] },
      { id: expect.stringMatching(/^gh_2_/), number: 2 },
    ]);
  });

  it.each([["before"], ["after"]])("post nothing for twenty resolves %s any news", async (when) => {
    const { github, comments, change, reason } = await carried(20);
    if (when === "after") await change(reply(comments[0].id, "News"));
    github.requests.length = 0;
    for (const { id } of comments) await change(resolve(id));
    expect([github.requests.filter(({ method }) => method === "POST"), await reason()]).toEqual([[], "all-resolved"]);
  });

  it("keep neither an edited comment's old words nor a deleted one's words and picture", async () => {
    const { store, id, picture, change, holding, bodies } = await carried(2);
    await change(reply(id, "HUSH reply"));
    expect(await change({ type: "edit", id, body: "HUSH edited" })).not.toHaveProperty("remains");
    expect([holding("HUSH 0"), await bodies()]).toEqual([[], expect.arrayContaining(["HUSH edited", "HUSH 1"])]);
    expect(await change({ type: "withdraw", id })).not.toHaveProperty("remains");
    expect([holding("HUSH edited"), holding("HUSH reply"), await store.getPicture(picture)]).toEqual([
      [],
      [],
      undefined,
    ]);
    expect(holding("HUSH 1").sort()).toEqual([1, 2]);
  });

  it("add nothing for a draft that is sent again", async () => {
    const { drafts, save, bodies } = await carried();
    await save(drafts[0]);
    expect(await bodies()).toEqual(["HUSH 0"]);
  });

  it("keep a comment's pictures through a sweep, which takes an unused one", async () => {
    const { store, id, picture, change } = await carried();
    const put = () => store.putPicture("feature", image);
    const [after, unused] = [await put(), await put()];
    await change({ type: "resolve", id, resolution: { sha: "abc1234", attachments: [after] } });
    skip(2 * DAY_MS);
    await store.sweepPictures("feature");
    expect(await Promise.all([picture, after, unused].map(store.getPicture))).toEqual([image, image, undefined]);
  });
});

it.each([[0], [1]])("keeps what was said on two open pull requests when one is merged (%i)", async (which) => {
  const { github, add, change, bodies, reason, holding } = start();
  const pulls = [github.openPull()];
  await add("Early");
  pulls.push(github.openPull({ base: "scratch" }));
  const id = await add("HUSH");
  github.closePull(pulls[which], { merged: true });
  expect([await bodies(), await reason()]).toEqual([["Early", "HUSH"], "comments-open"]);
  await change({ type: "withdraw", id });
  expect([holding("HUSH"), holding("Early").sort()]).toEqual([[], [1, 2]]);
});

it("takes a deleted comment out of a closed pull request's archive, and loses nothing else", async () => {
  const { github, add, change, bodies, holding } = start();
  const first = github.openPull();
  const id = await add("HUSH");
  for (let at = 0; at < 9; at++) await add(`${at} ${"word ".repeat(1_500)}`);
  expect(github.comments.find(({ body }) => body.includes("HUSH")).body).toContain("```archived-maple");
  const [, ...others] = await bodies();
  github.closePull(first);
  github.openPull();
  await change({ type: "withdraw", id });
  expect([holding("HUSH"), await bodies()]).toEqual([[], ["", ...others]]);
});

it("posts a resolve on the open pull request if the closed one refuses the edit", async () => {
  const { github, add, change, reason } = start();
  const first = github.openPull();
  const id = await add("Fix");
  github.closePull(first);
  github.openPull();
  github.intercept((request, next) => (request.method === "PATCH" ? Response.json({}, { status: 403 }) : next()));
  await change(resolve(id));
  expect([await reason(), github.comments.map(({ number }) => number)]).toEqual(["all-resolved", [1, 2]]);
});

it("starts empty after a merge, also where the merged pull request had carried a review on", async () => {
  const { github, connect, add, bodies, store, reason } = start();
  const first = github.openPull();
  const ids = [await add("First")];
  github.closePull(first);
  const second = github.openPull();
  ids.push(await add("Second"));
  github.closePull(second, { merged: true });
  const third = github.openPull();
  expect([await bodies(), await reason(), await connect(1).bodies()]).toEqual([[], "no-comments", []]);
  for (const id of ids) await expect(store.branchOf(id)).rejects.toMatchObject({ code: "pull_request_closed" });

  await add("Third");
  github.closePull(third);
  github.closePull(github.openPull());
  github.openPull();
  expect(await bodies()).toEqual(["Third"]);
});

it("carries a fork's review to that fork's next pull request alone", async () => {
  const { github, connect, add } = start();
  const first = github.openPull({ fork: "ann" });
  await add("Ann's");
  github.closePull(first);
  for (const fork of ["bob", undefined, "ann"]) github.openPull({ fork });
  expect(await Promise.all([2, 3, 4].map((number) => connect(number).bodies()))).toEqual([[], [], ["Ann's"]]);
});

it("takes one fork's two open pull requests for one review", async () => {
  const { github, add, bodies } = start();
  github.openPull({ fork: "ann" });
  await add("Ann's");
  github.openPull({ fork: "ann", base: "release" });
  expect(await bodies()).toEqual(["Ann's"]);
});

it.each([
  [29, "other", ["Old"]],
  [31, "other", []],
  [400, "the same", ["Old"]],
])("%i days after a pull request was closed, one with %s commits has %j", async (days, commits, expected) => {
  const { github, add, bodies } = start();
  const first = github.openPull();
  await add("Old");
  github.closePull(first);
  skip(days * DAY_MS);
  github.openPull({ commits: commits === "other" ? [] : [first.head] });
  // What was carried stays, however long the new pull request is open.
  skip(100 * DAY_MS);
  expect(await bodies()).toEqual(expected);
});

it("finds an open pull request behind thirty merged ones from its branch", async () => {
  const { github, add, bodies } = start();
  github.openPull();
  await add("Long-lived");
  for (let at = 0; at < 31; at++) github.closePull(github.openPull({ base: "staging" }), { merged: true });
  expect(await bodies()).toEqual(["Long-lived"]);
});
