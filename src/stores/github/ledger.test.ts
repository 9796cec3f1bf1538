import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createFakeGitHub } from "../../../e2e/support/fake-github/index.js";
import { decideGate } from "../../gate/verdict.ts";
import { randomSeed } from "../../review/seed.ts";
import { act } from "../store.ts";
import { findFence, parseFence, writeFence } from "./fence.ts";
import { githubStore } from "./index.ts";

const ORIGINAL = readFileSync(new URL("../../../e2e/fixtures/original/ledger.md", import.meta.url), "utf8");
const person = { id: "reviewer", name: "Reviewer", provenance: "server" };
const post = (body, draft = {}) => ({ type: "post", seed: randomSeed(), draft: { body, ...draft } });
const reply = (id, body) => ({ type: "reply", id, seed: randomSeed(), body });
const resolve = (id) => ({ type: "resolve", id, resolution: { sha: "abc1234" } });

/** As the original Maple reads: the last ledger alone, from the first opening anywhere in it. */
function readAsOriginal({ comments }) {
  const { body } = comments.findLast((comment) => comment.body.includes("```maple"));
  return JSON.parse(/```maple\n([\s\S]*?)\n```/.exec(body)[1]);
}

let processes = 0;

function pullRequest({ isPrivate = true, ...pull } = {}) {
  const github = createFakeGitHub({ isPrivate });
  const { branch, number } = github.openPull(pull);
  const clock = { skippedMs: 0, now: () => Date.now() + clock.skippedMs, sleep: async (ms) => (clock.skippedMs += ms) };
  /** Each has an address of its own, so that it shares no queue with the others, as in another process. */
  function connect({ token = github.addUser("reviewer"), around = (send) => send(), ...options } = {}) {
    const fetch = (url, init) => around(() => github.handle(new Request(url, init)), init);
    const apiUrl = `https://process-${++processes}.test/api/v3`;
    const store = githubStore({ owner: "acme", repo: "shop", token, apiUrl, fetch, clock, ...options });
    return {
      read: () => store.read(branch),
      act: async (...actions) => (await act(store, branch, person, actions)).comments,
    };
  }
  const writes = () => github.requests.filter(({ method }) => method !== "GET").map(({ method }) => method);
  return { github, number, connect, writes };
}

describe("the original's ledger", () => {
  const { branch, comments } = readAsOriginal({ comments: [{ body: ORIGINAL }] });
  const number = Number(comments[0].id.split("_")[1]);

  it.each([
    ["as it was written", ORIGINAL],
    ["after GitHub's editor", ORIGINAL.replaceAll("\n", "\r\n")],
  ])("opens whole %s, and a resolve changes only its fence and our count", async (_how, text) => {
    const { github, connect } = pullRequest({ branch, number });
    github.addUser("reviewer");
    github.addComment(number, "reviewer", text);
    const store = connect();
    expect((await store.read()).comments).toEqual(comments.map((each, index) => ({ ...each, number: index + 1 })));

    const { id } = comments.find(({ status }) => status === "open");
    await store.act(resolve(id));
    const { start, end } = findFence(text);
    const [{ body }, ...others] = github.comments;
    expect([others, body.startsWith(text.slice(0, start)), body.trimEnd().endsWith(text.slice(end).trimEnd())]).toEqual(
      [[], true, true],
    );
    expect(readAsOriginal(github).comments).toMatchObject(
      comments.map((comment) => (comment.id === id ? { ...comment, status: "resolved" } : comment)),
    );
  });

  it("is never deleted, and what follows it can be read by the original", async () => {
    const { github, connect } = pullRequest({ branch, number });
    const store = connect();
    github.addComment(number, "reviewer", ORIGINAL);
    await store.act(post("One more"));
    await store.act(post("And another"));
    expect(github.comments.map(({ body }) => body === ORIGINAL)).toEqual([true, false]);
    expect(readAsOriginal(github)).toMatchObject({ version: 1, branch });
    expect(readAsOriginal(github).comments).toHaveLength(comments.length + 2);
  });
});

it("keeps one readable ledger, and posts nothing for twenty resolves", async () => {
  const { github, connect, writes } = pullRequest();
  const store = connect();
  const draft = { anchor: { source: "src/app.tsx:12:3" }, context: { url: "https://preview.test/orders" } };
  const posted = await store.act(...Array.from({ length: 20 }, (_, at) => post(`Note ${at}`, draft)));
  await store.act(post("Last"));
  const before = writes().length;
  for (const { id } of posted) await store.act(resolve(id));

  expect(new Set(writes().slice(before))).toEqual(new Set(["PATCH"]));
  const [{ body }, ...others] = github.comments;
  expect(others).toEqual([]);
  expect(body).toMatch(/^### Maple review: 1 of 21 comments open/);
  expect(body).toMatch(/Resolved in .*Note 7 \| \[src\/app.tsx:12\]\(.*#L12\) \| \[\/orders\]\(https:\/\/preview.test/);
});

it("links a comment to where the fix goes, and not to the wrapper", async () => {
  const { github, connect } = pullRequest();
  const anchor = { source: "src/ui/card.tsx:3:1", place: { source: "src/app.tsx:12:3" } };
  await connect().act(post("Too small", { anchor }));
  expect(github.comments[0].body).toMatch(/Too small \| \[src\/app.tsx:12\]/);
});

it("leaves alone a ledger that a person has added words to", async () => {
  const { github, connect } = pullRequest();
  const store = connect();
  await store.act(post("First"));
  github.comments[0].body = `Ship it by Friday.\n\n${github.comments[0].body}`;
  await store.act(post("Second"));
  expect(github.comments.map(({ body }) => body.startsWith("Ship it"))).toEqual([true, false]);
});

it("keeps every word of a review far larger than one GitHub comment", async () => {
  const { github, connect } = pullRequest();
  const store = connect();
  const long = (at) => `${at} ${"wörd `".repeat(1_300)}`.trim();
  const ids = [];
  for (let at = 0; at < 20; at++) ids.push((await store.act(post(long(at))))[0].id);
  await store.act(...Array.from({ length: 20 }, (_, at) => reply(ids[0], long(at))));
  await store.act(resolve(ids[0]), resolve(ids[1]));

  const { comments } = await connect().read();
  const byId = (id) => comments.find((comment) => comment.id === id);
  expect(ids.map((id) => byId(id).body)).toEqual(ids.map((_, at) => long(at)));
  expect(new Set(byId(ids[0]).replies.map(({ body }) => body))).toEqual(new Set(ids.map((_, at) => long(at))));
  expect(decideGate({ comments })).toMatchObject({ open: 18, total: 20 });
  expect(github.comments.filter(({ body }) => body.includes("```maple"))).toHaveLength(1);
});

it("lets no text break its ledger, add a fence or mention anybody", async () => {
  const piece = fc.constantFrom(
    "```maple\n",
    "\n```\n",
    "@admin",
    "#12",
    "<img src=x>",
    "![a](b)",
    "|",
    "\u2028",
    "\ud83d",
    "-->",
    "</details>",
    "é",
    "\\",
    "\r",
  );
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => `x${pieces.join("")}x`);
  const check = async (words) => {
    const { github, connect } = pullRequest();
    const anchor = { source: `${words}:1:1`, component: words };
    await connect().act(post(words, { anchor, context: { url: `https://preview.test/${words}` } }));
    const [{ body }] = github.comments;
    const readable = body.slice(0, findFence(body).start).replace("<details><summary>", "");
    expect(readAsOriginal(github).comments[0].body).toBe(words);
    expect(body.match(/```/g)).toHaveLength(2);
    expect(readable).not.toMatch(/@\w|<img|!\[|<\/details|[ >]#\d/);
    expect(
      readable
        .split("\n")
        .filter((line) => line.startsWith("|"))
        .map((line) => line.split("|").length),
    ).toEqual([7, 7, 7]);
  };
  await fc.assert(fc.asyncProperty(text, check), { seed: 1, numRuns: 60 });
});

it("reads any fence as a review or a problem, and reads back what it wrote", () => {
  const comment = fc.record({ id: fc.string(), body: fc.string({ unit: "binary" }), more: fc.string() });
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (json) => {
      const parsed = parseFence(findFence(`\`\`\`maple\n${json}\n\`\`\``), "feature");
      expect(parsed.ok || parsed.problem.length > 0).toBe(true);
    }),
    { seed: 1 },
  );
  fc.assert(
    fc.property(fc.array(comment), fc.boolean(), (some, archived) => {
      const comments = some.map((each) => ({ ...each, branch: "feature", status: "open" }));
      const content = { archived, unknown: { later: 1 }, comments, approvals: [] };
      expect(parseFence(findFence(writeFence(content, "feature")), "feature").value).toEqual(content);
    }),
    { seed: 1 },
  );
});

describe("on a public repository", () => {
  const fenceOf = (comments) => writeFence({ comments, approvals: [] }, "feature");

  it("never merges, edits or deletes an outsider's fence, however it is made", async () => {
    const { github, connect } = pullRequest({ isPrivate: false });
    const store = connect();
    const [real] = await store.act(post("Real"));
    github.addUser("stranger", { permission: "none" });
    const forged = [
      fenceOf([
        { ...real, status: "resolved", revision: 9 },
        { ...real, id: "gh_1_1" },
      ]),
      "```maple\n{",
    ];
    for (const body of forged) github.addComment(1, "stranger", body);
    await store.act(post("Another"));

    const snapshot = await store.read();
    expect(decideGate(snapshot)).toMatchObject({ reason: "comments-open", open: 2, total: 2 });
    expect(snapshot.hints.join()).toContain("2 ledgers were ignored");
    expect(github.comments.filter(({ login }) => login === "stranger").map(({ body }) => body)).toEqual(forged);
  });

  it("refuses an outsider's post with the cure, unless they are listed", async () => {
    const { github, connect } = pullRequest({ isPrivate: false });
    const token = github.addUser("client", { permission: "none" });
    await expect(connect({ token }).act(post("Hello"))).rejects.toThrow("MAPLE_TRUSTED_AUTHORS");
    expect(github.comments).toEqual([]);
    await connect({ token, trustedAuthors: ["Client"] }).act(post("Hello"));
    expect((await connect({ trustedAuthors: ["client"] }).read()).comments).toHaveLength(1);
    expect((await connect().read()).comments).toEqual([]);
  });

  it("trusts a private member by their permission, and holds the gate where that cannot be looked up", async () => {
    const { github, connect } = pullRequest({ isPrivate: false });
    await connect({ token: github.addUser("hidden", { privateMember: true }) }).act(post("Hello"));
    expect((await connect().read()).comments).toHaveLength(1);
    github.intercept((request, next) =>
      request.url.endsWith("/permission")
        ? Response.json({ message: "Must have push access" }, { status: 403 })
        : next(),
    );
    expect(decideGate(await connect().read())).toMatchObject({ reason: "unreadable", total: 0 });
  });
});

it("names a damaged ledger, leaves it, holds the gate and still reads the rest, and ignores a quoted fence", async () => {
  const { github, connect } = pullRequest();
  const store = connect();
  const damaged = github.addComment(1, "reviewer", '```maple\n{"version":1,"comments":[{\n```');
  github.addComment(1, "reviewer", "> ```maple\n> {\n> ```");
  await store.act(post("Fine"));
  const snapshot = await store.read();
  expect([snapshot.comments.length, github.comments.length]).toEqual([1, 3]);
  expect(snapshot.unreadable.match(/issuecomment-\d+/g)).toEqual([`issuecomment-${damaged.id}`]);
  expect(decideGate(snapshot).reason).toBe("unreadable");
});

it("reads with a read-only token, and says why it cannot resolve", async () => {
  const { github, connect } = pullRequest();
  const [{ id }] = await connect().act(post("Fix"));
  const token = github.addToken("reviewer", { permissions: { pull_requests: "read" } });
  expect((await connect({ token }).read()).comments).toHaveLength(1);
  const message = await connect({ token }).act(resolve(id)).catch(String);
  expect(message).toMatch(/403.*Pull requests: Read and write/);
  expect(message).not.toContain(token);
});

describe("writers at once", () => {
  const FAULTS = fc.array(fc.constantFrom("none", "none", "none", "none", "lost answer", "crash"), { minLength: 12 });

  it("lose nothing that was acknowledged, in any order of calls, with lost answers and crashes", async () => {
    const check = async (scheduler, faults) => {
      const { connect } = pullRequest();
      const [first, second, third] = await connect().act(post("First"), post("Second"), post("Third"));
      await connect().act(resolve(third.id));
      function writer() {
        let dead = false;
        async function around(send, { method }) {
          await scheduler.schedule(Promise.resolve());
          const fault = method === "GET" ? "none" : faults.shift();
          dead ||= fault === "crash";
          if (dead) throw new TypeError("fetch failed");
          const response = await send();
          if (fault === "lost answer") throw new TypeError("fetch failed");
          return response;
        }
        return connect({ around });
      }
      const byId = (comments, { id }) => comments.find((comment) => comment.id === id);
      const once = (records, body) => records?.filter((record) => record.body === body).length === 1;
      const jobs = [
        [post("A"), (comments) => once(comments, "A")],
        [post("B"), (comments) => once(comments, "B")],
        [reply(first.id, "C"), (comments) => once(byId(comments, first).replies, "C")],
        [
          { type: "mark", id: third.id, status: "needs_reverify" },
          (comments) => byId(comments, third).status !== "resolved",
        ],
        [resolve(second.id), (comments) => byId(comments, second).status === "resolved"],
      ];
      const outcomes = await scheduler.waitFor(Promise.allSettled(jobs.map(([action]) => writer().act(action))));

      const { comments } = await connect().read();
      expect([first, second, third].map((comment) => byId(comments, comment).body)).toEqual([
        "First",
        "Second",
        "Third",
      ]);
      const lost = jobs.filter(([, holds], at) => outcomes[at].status === "fulfilled" && !holds(comments));
      expect(lost.map(([action]) => action)).toEqual([]);
      if (!faults.hadCrash) expect(outcomes.some(({ status }) => status === "fulfilled")).toBe(true);
    };
    const property = fc.asyncProperty(fc.scheduler(), FAULTS, (scheduler, faults) =>
      check(scheduler, Object.assign([...faults], { hadCrash: faults.includes("crash") })),
    );
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });
});

describe("the ledger's table", () => {
  const numbersIn = ({ comments }) => comments.at(-1).body.match(/(?<=^\| )\d+(?= \|)/gm);

  it("keeps each comment's number, and names no commit for an uncommitted fix", async () => {
    const { github, connect } = pullRequest();
    const store = connect();
    const [first, second] = await store.act(post("First"), post("Second"), post("Third"));
    await store.act({ type: "withdraw", id: first.id });
    await store.act({ type: "resolve", id: second.id, resolution: { sha: "abc1234", uncommitted: true } });
    expect(numbersIn(github)).toEqual(["3", "2"]);
    expect(github.comments.at(-1).body).toContain("| 2 | ✅ Resolved | **Reviewer**: Second");
  });

  it("numbers comments that store no number as a read does", async () => {
    const { branch, comments } = readAsOriginal({ comments: [{ body: ORIGINAL }] });
    const number = Number(comments[0].id.split("_")[1]);
    const { github, connect } = pullRequest({ branch, number });
    github.addUser("reviewer");
    github.addComment(number, "reviewer", ORIGINAL);
    const store = connect();
    await store.act(post("New"));
    const rows = github.comments.at(-1).body.split("\n");
    for (const { id, number, body } of (await store.read()).comments) {
      const row = rows.find((line) => line.includes(`maple-comment=${id}`) || line.includes(`: ${body} |`));
      expect(row).toMatch(new RegExp(`^\\| ${number} \\|`));
    }
  });
});
