import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createFakeGitHub } from "../../../e2e/support/fake-github/index.js";
import { judge } from "../../gate/judge.ts";
import { publishGate } from "../../gate/publish.ts";
import { checkRunPublisher } from "../../gate/publishers.ts";
import { openRepository } from "../../github/repository.ts";
import { randomSeed } from "../../review/seed.ts";
import { act } from "../store.ts";
import { githubStore } from "./index.ts";
import { drawLedger } from "./ledger.ts";

const person = { id: "reviewer", name: "Reviewer", provenance: "server" };
const post = (body, draft = {}) => ({ type: "post", seed: randomSeed(), draft: { body, ...draft } });
const reply = (id, body) => ({ type: "reply", id, seed: randomSeed(), body });
const resolve = (id) => ({ type: "resolve", id, resolution: { sha: "abc1234" } });
const withdraw = (id) => ({ type: "withdraw", id });
const edit = (id, body) => ({ type: "edit", id, body });
const long = (start) => `${start} ${"word ".repeat(1_500)}`.trim();
const PRIVATE = { anchor: { quote: { exact: "HUSH quote" } }, context: { url: "https://preview.test/HUSH" } };

let processes = 0;

function pullRequest({ isPrivate = true, ...options } = {}) {
  const github = createFakeGitHub({ isPrivate });
  const pull = github.openPull(options);
  const clock = { now: () => Date.now(), sleep: async () => {} };
  /** Each has an address of its own, so that it shares no queue with the others, as in another process. */
  function connect({ token = github.addUser("reviewer"), around = (send) => send(), by = person, ...more } = {}) {
    const fetch = (url, init) => around(() => github.handle(new Request(url, init)), init);
    const access = { owner: "acme", repo: "shop", apiUrl: `https://purge-${++processes}.test/api/v3`, fetch, clock };
    const store = githubStore({ ...access, token, ...more });
    const save = (...actions) => act(store, pull.branch, by, actions);
    const add = async (...actions) => (await save(...actions)).comments[0].id;
    return { access, store, save, add, read: async () => (await store.read(pull.branch)).comments };
  }
  /** How many posts have the words, in their text or in an earlier version. */
  const holding = (words = "HUSH") =>
    github.comments.filter(({ body, history }) => [body, ...history].join().includes(words)).length;
  return { github, pull, connect, holding };
}

/** A review in which the first comment and its neighbours have gone to an archive. */
async function archived(options) {
  const site = pullRequest(options);
  const maple = site.connect();
  const id = await maple.add(post("HUSH body", PRIVATE));
  await maple.save(reply(id, "HUSH reply"));
  for (let at = 0; at < 9; at++) await maple.save(post(long(`Other ${at}`)));
  expect(site.github.comments.find(({ body }) => body.includes("HUSH")).body).toContain("```archived-maple");
  const others = async () => (await maple.read()).filter((comment) => comment.id !== id);
  return { ...site, maple, id, others, before: await others() };
}

const refuseDeleting = (github, status) =>
  github.intercept((request, next) => (request.method === "DELETE" ? Response.json({}, { status }) : next()));

it("leaves a deleted comment in no archive and no edit history, and keeps every other", async () => {
  const { maple, id, holding, others, before } = await archived();
  await maple.save(resolve(id));
  expect(await maple.save(withdraw(id))).not.toHaveProperty("remains");
  expect([holding(), await others()]).toEqual([0, before]);
});

it("leaves an edited comment's old text nowhere, and keeps its replies, also where the new text overflows", async () => {
  const { maple, id, holding, others, before } = await archived();
  const body = "`".repeat(8_000);
  await maple.save(edit(id, body));
  expect([holding("HUSH body"), await others()]).toEqual([0, before]);
  expect((await maple.read()).find((each) => each.id === id)).toMatchObject({
    body,
    replies: [{ body: "HUSH reply" }],
  });
});

it("deletes a thread that spans several posts of several accounts", async () => {
  const { github, connect, holding } = pullRequest();
  const [maple, other] = [connect(), connect({ token: github.addUser("other") })];
  const id = await maple.add(post("HUSH"));
  await other.save(post("Stays"));
  for (let at = 0; at < 20; at++) await (at % 2 ? maple : other).save(reply(id, long("HUSH")));
  expect(holding()).toBeGreaterThan(2);
  await maple.save(withdraw(id));
  expect([holding(), (await maple.read()).map(({ body }) => body).sort()]).toEqual([0, ["", "Stays"]]);
});

it("drops the anchor and context that a draft had before it was sent again", async () => {
  const { connect, holding } = pullRequest();
  const first = post("Names", PRIVATE);
  await connect().save(first);
  await connect().save({ ...first, draft: { body: "Names", anchor: { key: "list" } } });
  expect([holding(), await connect().read()]).toMatchObject([0, [{ anchor: { key: "list" } }]]);
});

it.each([
  ["a comment", () => post("Next")],
  ["a resolve of the same comment", resolve],
])("finishes a purge that failed with %s, and posts no second replacement", async (_name, next) => {
  const { github, maple, id, holding } = await archived();
  const mend = refuseDeleting(github, 502);
  const { remains, warnings } = await maple.save(edit(id, "Calm"));
  expect([remains.join(), warnings.join()]).toEqual([
    expect.stringMatching(/still in .*issuecomment-\d+/),
    expect.stringContaining("502"),
  ]);
  mend();
  await maple.save(next(id));
  expect(holding("HUSH body")).toBe(0);
  expect(github.comments.filter(({ body }) => body.includes("```archived-maple"))).toHaveLength(1);
});

it("names the post that a reviewer may not touch, and a writer's next change removes it", async () => {
  const { github, connect, holding } = pullRequest();
  const reader = connect({ token: github.addUser("reader", { permission: "read" }) });
  const id = await reader.add(post("HUSH"));
  await connect().save(post("Mine"));
  const [theirs] = github.comments;
  expect((await reader.save(withdraw(id))).remains).toEqual([expect.stringContaining(`#issuecomment-${theirs.id}`)]);
  await connect().save(post("More"));
  expect([holding(), github.comments.length]).toEqual([0, 1]);
});

it("edits the words out of a post that GitHub will not delete, and says that its history has them", async () => {
  const { github, maple, id } = await archived();
  refuseDeleting(github, 403);
  expect((await maple.save(withdraw(id))).remains.join()).toContain("edit history");
  expect(github.comments.map(({ body }) => body).join()).not.toContain("HUSH");
});

it("takes only the comment out of a ledger that a person added words to", async () => {
  const { github, connect } = pullRequest();
  const maple = connect();
  const id = await maple.add(post("HUSH | one", PRIVATE), post("Stays"));
  const bare = await maple.add(post("HUSH two"));
  const [theirs] = github.comments;
  theirs.body = `Ship it by Friday.\n\n${theirs.body}\n\nThanks!`;
  const { remains } = await maple.save(withdraw(id), edit(bare, "Calm"));
  expect(remains).toEqual([expect.stringMatching(new RegExp(`edit history of .*-${theirs.id}`))]);
  expect(theirs.body).toMatch(/^Ship it by Friday\..*: Stays \|.*Thanks!$/s);
  expect(theirs.body).not.toContain("HUSH");
});

it("takes a deleted comment out of the original Maple's ledger, table and all", async () => {
  const text = readFileSync(new URL("../../../e2e/fixtures/original/ledger.md", import.meta.url), "utf8");
  const { branch, comments } = JSON.parse(/```maple\n(.*?)\n```/s.exec(text)[1]);
  const { github, pull, connect } = pullRequest({ branch, number: Number(comments[0].id.split("_")[1]) });
  const theirs = github.addComment(pull.number, "reviewer", text);
  for (const { id, author } of comments.slice(0, 2)) await connect({ by: author }).save(withdraw(id));
  expect(theirs.body).not.toMatch(/total is clipped|need more space/);
  expect(theirs.body).toContain("| 3 | — | Is this page meant to be so empty? |");
});

it("names a damaged ledger and a quotation that hold a copy, and leaves them", async () => {
  const { github, connect } = pullRequest();
  const id = await connect().add(post("HUSH"));
  const { body } = github.comments[0];
  const copies = [body.replace('"version":1', '"version":'), body.replace(/^/gm, "> ")];
  const posts = copies.map((copy) => github.addComment(1, "reviewer", copy));
  const { remains } = await connect().save(withdraw(id));
  expect(remains).toEqual(posts.map((each) => expect.stringContaining(`issuecomment-${each.id}`)));
  expect(posts.map((each) => each.body)).toEqual(copies);
});

it("lets a listed outsider's deletion take nothing from a reader that does not list them", async () => {
  const { github, connect, holding } = pullRequest({ isPrivate: false });
  const trustedAuthors = ["client"];
  const client = connect({ token: github.addUser("client", { permission: "none" }), trustedAuthors });
  const member = connect({ trustedAuthors });
  const id = await client.add(post("HUSH"));
  for (let at = 0; at < 9; at++) await member.save(post(long("Other")));
  expect((await client.save(withdraw(id))).remains).toHaveLength(1);
  const posts = github.comments.length;
  await client.save(withdraw(id));
  expect(github.comments).toHaveLength(posts);
  await member.save(post("Last"));
  expect([holding(), (await connect().read()).length]).toEqual([0, 11]);
});

it("puts no words of a comment in a check run, since an earlier commit's run stays", async () => {
  const { github, connect } = pullRequest();
  const { access, store, add } = connect();
  await add(post("HUSH", PRIVATE), post("HUSH", { anchor: { source: "src/app.tsx:3:1" } }));
  const app = github.addApp();
  const publisher = checkRunPublisher(openRepository({ ...access, token: app.token() }), app.id);
  await publishGate(() => judge(store, { branch: "feature" }, { requireApproval: false }), publisher);
  expect(github.checkRuns[0].output.summary).toContain("src/app.tsx:3:1");
  expect(JSON.stringify(github.checkRuns)).not.toContain("HUSH");
});

it("loses no comment and leaves no old words, however deletions, edits and posts interleave or crash", async () => {
  const model = pullRequest();
  const all = (await model.connect().save(post("HUSH"), post("Other 0"), post("Other 1"), post("Other 2"))).comments;
  const [{ id }, ...before] = all;
  // Two archives that overlap, as simultaneous writers leave them, and a current ledger.
  const parts = [[all[0], all[2]], [all[1], all[2]], [all[3]]];
  const setting = {
    pull: { html_url: "", head: { ref: "feature", sha: "" } },
    review: { comments: all, approvals: [] },
  };
  const ledgers = await Promise.all(
    parts.map((comments, at) => drawLedger({ comments, approvals: [], archived: at < 2 }, setting)),
  );
  async function check(scheduler, crashAt) {
    const { github, connect, holding } = pullRequest();
    for (const body of ledgers) github.addComment(1, "reviewer", body);
    let writes = 0;
    function writer() {
      let dead = false;
      async function around(send, { method }) {
        await scheduler.schedule(Promise.resolve());
        if (method !== "GET" && ++writes === crashAt) dead = true;
        if (dead) throw new TypeError("fetch failed");
        return send();
      }
      return connect({ around });
    }
    const [first, second] = before;
    const actions = [withdraw(id), edit(first.id, "Calm"), reply(id, "HUSH late"), post("New"), resolve(second.id)];
    const outcomes = await scheduler.waitFor(Promise.allSettled(actions.map((action) => writer().save(action))));
    const [deleted, edited, , posted] = outcomes.map(({ status }) => status === "fulfilled");
    if (writes >= crashAt) await connect().save(post("Next"));

    const bodies = (await connect().read()).map(({ body }) => body);
    expect(before.slice(1).filter(({ body }) => !bodies.includes(body))).toHaveLength(0);
    if (deleted) expect(holding()).toBe(0);
    if (edited) expect([holding("Other 0"), bodies.includes("Calm")]).toEqual([0, true]);
    if (posted) expect(bodies).toContain("New");
  }
  await fc.assert(fc.asyncProperty(fc.scheduler(), fc.integer({ min: 1, max: 30 }), check), {
    seed: 1,
    numRuns: 20,
  });
});
