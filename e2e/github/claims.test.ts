import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createAttendance } from "../../src/agent/presence/attendance.ts";
import { boardsOf } from "../../src/agent/presence/boards.ts";
import { publishAfterChanges } from "../../src/gate/publish.ts";
import { claimKey } from "../../src/review/presence.ts";
import { randomSeed } from "../../src/review/seed.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { createFakeGitHub } from "../support/fake-github/index.js";
import { tempDir } from "../support/repo.ts";
import { startTeam } from "./team.ts";

const BRANCH = "feature";
const person = { id: "reviewer", name: "Reviewer", provenance: "server" };
const post = (body) => ({ type: "post", seed: randomSeed(), draft: { body } });
const resolve = ({ id }) => ({ type: "resolve", id, resolution: { sha: "abc1234" } });
const fenceOf = ({ body }) => JSON.parse(/```maple\n([\s\S]*?)\n```/.exec(body)[1]);

function skip(minutes) {
  const later = Date.now() + minutes * 60_000;
  const clock = vi.spyOn(Date, "now").mockReturnValue(later);
  onTestFinished(() => clock.mockRestore());
}

let processes = 0;

async function reviewWith(count, { isPrivate = true } = {}) {
  const github = createFakeGitHub({ isPrivate });
  const pull = github.openPull();

  /** Each has an address of its own, so that it shares no queue with the others, as in another process. */
  function connect(agent, { token = github.addUser(agent), around = (send) => send() } = {}) {
    const id = `process ${++processes}`;
    const fetch = (url, init) => around(() => github.handle(new Request(url, init)), init);
    const apiUrl = `https://process-${processes}.test/api/v3`;
    const store = githubStore({ owner: "acme", repo: "shop", token, apiUrl, fetch });
    const presence = (comments, stage = "working") => {
      const claims = comments.map((comment) => ({ key: claimKey(comment), stage }));
      return { id, agent, name: agent, listening: true, claims };
    };
    return {
      store,
      act: async (...actions) => (await act(store, BRANCH, person, actions)).comments,
      read: async () => (await store.read(BRANCH)).comments,
      statusOf: async ({ id }) => (await store.read(BRANCH)).comments.find((each) => each.id === id).status,
      claim: (comments, stage) => store.agents.post(BRANCH, presence(comments, stage)),
      leave: () => store.agents.remove(BRANCH, id),
    };
  }

  const reviewer = connect("reviewer");
  const comments = await reviewer.act(...Array.from({ length: count }, (_, index) => post(`WORDS ${index}`)));
  /** The requests since this was last called. */
  const taken = () => github.requests.splice(0);
  const writes = () => taken().flatMap(({ method }) => (method === "GET" ? [] : method));
  const holders = async () =>
    (await reviewer.store.agents.list(BRANCH)).map(({ name, claims }) => `${name} ${claims.length}`);
  taken();
  return { github, pull, connect, reviewer, comments, taken, writes, holders };
}

/** Lets `meanwhile` run whole just before a process's request with this number, counted from 0. */
function raceAt(number, meanwhile) {
  const race = { requests: [] };
  race.around = async (send, { method }) => {
    if (race.requests.push(method) === number + 1) await meanwhile();
    return send();
  };
  return race;
}

function attend(store, name) {
  const attendance = createAttendance({ agent: name, name, boards: boardsOf(store, join(tempDir(), ".maple")) });
  onTestFinished(attendance.leave);
  return attendance;
}

describe("an agent on GitHub", () => {
  it("claims twenty comments with one edit and no mail, and keeps another agent off them", async () => {
    const { github, connect, comments, taken, writes, holders } = await reviewWith(20);
    const [ours, theirs] = [connect("ours"), connect("theirs")];
    const publish = vi.fn();
    const [first, second] = [attend(publishAfterChanges(ours.store, publish), "First"), attend(theirs.store, "Second")];
    await first.listen(BRANCH, true);
    expect(taken()).toEqual([]);

    for (const comment of comments) {
      expect(await first.claim(BRANCH, [comment], { review: { comments } })).toEqual([comment]);
      await first.claim(BRANCH, [comment], { review: { comments }, stage: "checking" });
    }
    expect(await second.claim(BRANCH, comments)).toEqual([]);
    expect([writes(), await holders(), publish.mock.calls]).toEqual([["PATCH"], ["First 20"], []]);

    for (const [index, comment] of comments.entries()) {
      await first.claim(BRANCH, [comment], { review: { comments: comments.slice(index) } });
      await ours.act(resolve(comment));
    }
    await first.release();
    await first.leave();
    expect(writes()).toEqual(comments.map(() => "PATCH"));
    expect(github.comments.map((ledger) => Object.keys(fenceOf(ledger)))).toEqual([["branch", "comments", "version"]]);
  });

  it("costs one edit for a batch that it reads through the tools", async () => {
    const team = await startTeam({ onMain: { "a.txt": "a\n" }, onFeature: { "b.txt": "b\n" } });
    const { comments } = await act(team.store, BRANCH, person, ["One", "Two", "Three"].map(post));
    const { call } = await team.agent();
    team.github.requests.length = 0;
    for (const { id } of comments) await call("get_comment_context", { id });
    const writes = team.github.requests.filter(({ method }) => method !== "GET");
    expect(writes).toMatchObject([{ method: "PATCH", status: 200 }]);
    expect(await team.store.agents.list(BRANCH)).toMatchObject([{ claims: { length: 3 } }]);
  });

  it("gives up what it did not finish, with one edit", async () => {
    const { connect, comments, writes, holders } = await reviewWith(3);
    const first = attend(connect("ours").store, "First");
    await first.claim(BRANCH, [comments[0]], { review: { comments } });
    await first.leave();
    expect([writes(), await holders()]).toEqual([["PATCH", "PATCH"], []]);
    expect(await attend(connect("theirs").store, "Second").claim(BRANCH, comments)).toEqual(comments);
  });
});

describe("a ledger's claims", () => {
  it("cost no write for another process of the agent that holds them", async () => {
    const { connect, comments, writes, holders } = await reviewWith(3);
    const [runner, server] = [connect("agent"), connect("agent")];
    await runner.claim(comments.slice(0, 2));
    await server.claim(comments.slice(0, 2), "checking");
    await server.leave();
    expect([writes(), await holders()]).toEqual([["PATCH"], ["agent 2"]]);
    await server.claim(comments);
    await runner.leave();
    await server.leave();
    expect(await holders()).toEqual([]);
  });

  it("cost no write to end with a question or a deletion, and no counted request to list", async () => {
    const { connect, reviewer, comments, taken, writes, holders } = await reviewWith(3);
    const ours = connect("ours");
    await ours.claim(comments);
    const question = { type: "reply", id: comments[0].id, seed: randomSeed(), body: "Which?", needsAnswer: true };
    await act(ours.store, BRANCH, { ...person, agent: true }, [question]);
    await reviewer.act({ type: "withdraw", id: comments[1].id });
    taken();
    await ours.claim([comments[2]]);
    expect([await holders(), writes()]).toEqual([["ours 1"], []]);
    await holders();
    await ours.claim([comments[2]]);
    expect(taken().filter(({ counted }) => counted)).toEqual([]);
  });

  it("lapse after twenty minutes, which a watcher is told, and go at the next write", async () => {
    const { github, connect, reviewer, comments, holders } = await reviewWith(1);
    await connect("ours").claim(comments);
    const told = vi.fn();
    onTestFinished(reviewer.store.agents.watch(BRANCH, told));
    await expect.poll(() => told).toHaveBeenCalledTimes(1);
    skip(19);
    expect(await holders()).toEqual(["ours 1"]);
    skip(2);
    await expect.poll(() => told).toHaveBeenCalledTimes(2);
    expect(await holders()).toEqual([]);
    await reviewer.act(post("Another"));
    expect(github.comments.map((ledger) => fenceOf(ledger).claims)).toEqual([undefined]);
  });

  it("are not stored with a read-only token, which tries once", async () => {
    const { github, connect, comments, writes } = await reviewWith(2);
    const ours = connect("ours", { token: github.addToken("reviewer", { permissions: { pull_requests: "read" } }) });
    expect([await ours.claim([comments[0]]), await ours.claim(comments), writes()]).toEqual([[], [], ["PATCH"]]);
  });

  it("are not stored in a post that a person edited, nor without a pull request", async () => {
    const { github, pull, connect, comments, writes } = await reviewWith(1);
    github.comments[0].body = `My own words.\n\n${github.comments[0].body}`;
    const ours = connect("ours");
    expect(await ours.claim(comments)).toEqual([]);
    github.closePull(pull);
    expect([await ours.claim(comments), writes()]).toEqual([[], []]);
  });

  it("do not count in an outsider's post, and damage no ledger when they are malformed", async () => {
    const { github, reviewer, comments, holders } = await reviewWith(1, { isPrivate: false });
    const entry = { id: "a", agent: "a", name: "A", keys: comments.map(claimKey), untilMs: Date.now() + 60_000 };
    const withClaims = (claims) => `\`\`\`maple\n${JSON.stringify({ version: 1, comments: [], claims })}\n\`\`\``;
    github.addUser("stranger", { permission: "none" });
    github.addComment(1, "stranger", withClaims([entry]));
    for (const claims of ["all", [null, { ...entry, keys: 1 }], [{ ...entry, untilMs: Date.now() + 86_400_000 }]]) {
      github.addComment(1, "reviewer", withClaims(claims));
    }
    expect([await holders(), (await reviewer.store.read(BRANCH)).unreadable]).toEqual([[], undefined]);
    github.addComment(1, "reviewer", withClaims([entry]));
    expect(await holders()).toEqual(["A 1"]);
  });

  it("count on the pull request that took a closed one's place", async () => {
    const { github, pull, connect, reviewer, comments, holders } = await reviewWith(1);
    github.closePull(pull);
    github.openPull();
    const ours = connect("ours");
    await ours.claim(comments);
    await reviewer.act(post("Another"));
    expect(await holders()).toEqual(["ours 1"]);
    await ours.leave();
    expect(await holders()).toEqual([]);
  });

  it("take a part of a very large batch, once", async () => {
    const { connect, comments, writes, holders } = await reviewWith(200);
    const ours = connect("ours");
    await ours.claim(comments);
    const [holder] = await holders();
    expect(Number(holder.split(" ")[1])).toBeGreaterThan(150);
    expect(writes()).toEqual(["PATCH"]);
    await ours.act(resolve(comments[0]));
    writes();
    await ours.claim(comments);
    expect(writes()).toEqual([]);
  });

  it("give way to a comment that fills its ledger", async () => {
    const { github, connect, reviewer, comments, holders } = await reviewWith(150);
    await connect("ours").claim(comments);
    const [{ id }] = await reviewer.act({ ...post(), draft: { body: "Large", anchor: { later: "x".repeat(14_300) } } });
    expect(await holders()).toEqual(["ours 150"]);
    // Each of these is six characters once it is escaped.
    const [large] = await reviewer.act({ type: "reply", id, seed: randomSeed(), body: "\u0001".repeat(8_000) });
    expect(await reviewer.read()).toContainEqual(large);
    expect([await holders(), fenceOf(github.comments.at(-1)).comments.length]).toEqual([[], 1]);
  });
});

describe("a claim that races", () => {
  const CHANGES = {
    "a new comment": () => post("Another"),
    "a reply": ({ id }) => ({ type: "reply", id, seed: randomSeed(), body: "And this" }),
    "a resolve": resolve,
    "an edit": ({ id }) => ({ type: "edit", id, body: "Other words" }),
    "a deletion": ({ id }) => ({ type: "withdraw", id }),
  };

  async function expectWhole({ github, reviewer, holders }, changed, name) {
    expect(await reviewer.read()).toEqual(expect.arrayContaining(changed));
    const everything = JSON.stringify(github.comments);
    expect(everything.includes("WORDS 0")).toBe(!["an edit", "a deletion"].includes(name));
    expect(everything).toContain("WORDS 1");
    return holders();
  }

  it.each(Object.keys(CHANGES))("loses nothing to %s at any of its steps", async (name) => {
    for (let step = 0, changed = []; changed; step++) {
      const review = await reviewWith(2);
      const { connect, reviewer, comments } = review;
      changed = undefined;
      const race = raceAt(step, async () => (changed = await reviewer.act(CHANGES[name](comments[0]))));
      await connect("ours", race).claim([comments[1]]);
      if (!changed) return expect(race.requests).toContain("PATCH");
      // Only a resolve between the last look and the edit is overwritten, and its own process writes it again.
      const isOverwritten = name === "a resolve" && race.requests[step] === "PATCH";
      const status = await connect("bystander").statusOf(comments[0]);
      expect(status).toBe(isOverwritten || name === "a new comment" ? "open" : changed[0].status);
      expect(await expectWhole(review, changed, name)).toEqual(["ours 1"]);
    }
  });

  it.each(Object.keys(CHANGES))(
    "takes nothing from %s at any step of that, and is there after the next read",
    async (name) => {
      for (let step = 0; ; step++) {
        const review = await reviewWith(2);
        const { connect, comments } = review;
        const ours = connect("ours");
        const race = raceAt(step, () => ours.claim([comments[1]]));
        const changed = await connect("reviewer", race).act(CHANGES[name](comments[0]));
        if (race.requests.length <= step) return expect(step).toBeGreaterThan(3);
        await expectWhole(review, changed, name);
        await ours.claim([comments[1]]);
        expect(await review.holders()).toEqual(["ours 1"]);
      }
    },
  );

  it("looks at the ledger again after waiting for a rate limit", async () => {
    const { connect, reviewer, comments, holders } = await reviewWith(2);
    let isLimited = true;
    const ours = connect("ours", {
      async around(send, { method }) {
        if (method !== "PATCH" || !isLimited) return send();
        isLimited = false;
        await reviewer.act(resolve(comments[0]));
        return Response.json({ message: "Slow down" }, { status: 429, headers: { "retry-after": "0" } });
      },
    });
    await ours.claim([comments[1]]);
    expect([await ours.statusOf(comments[0]), await holders()]).toEqual(["resolved", ["ours 1"]]);
  });

  it("leaves one holder when two agents want the same comment, at any step", async () => {
    for (let step = 0; ; step++) {
      const { connect, comments, holders } = await reviewWith(1);
      const theirs = connect("theirs");
      const race = raceAt(step, () => theirs.claim(comments));
      const seenByOurs = await connect("ours", race).claim(comments);
      if (race.requests.length <= step) return expect(step).toBeGreaterThan(3);
      expect([await theirs.claim(comments), (await holders()).length]).toEqual([seenByOurs, 1]);
    }
  });
});
