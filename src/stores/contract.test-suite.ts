import { describe, expect, it, onTestFinished } from "vitest";
import { claimKey, holderOf } from "../review/presence.ts";
import { randomSeed } from "../review/seed.ts";
import { act } from "./store.ts";

const BRANCH = "feature";
const reviewer = { id: "reviewer", name: "Reviewer", provenance: "server" };
const other = { id: "other", name: "Other", provenance: "server" };
const agent = { ...reviewer, agent: true };

const post = (body, draft = {}, seed = randomSeed()) => ({ type: "post", seed, draft: { body, ...draft } });

const withdraw = (store, branch, { id }, by = reviewer) => act(store, branch, by, [{ type: "withdraw", id }]);
const presence = (name, ...comments) => {
  const claims = comments.map((comment) => ({ key: claimKey(comment), stage: "working" }));
  return { id: `process of ${name}`, agent: `agent ${name}`, name, listening: false, claims };
};
const IMAGE = { bytes: new Uint8Array([0xff, 0xd8, 0xff, 0, 1]), contentType: "image/jpeg" };

/**
 * What every store must do. `emptyStore` gives one on which the branches "feature", "Feature" and "topic" can be
 * reviewed and have no comments, while "unknown" has never been heard of.
 */
export function storeContract(emptyStore, { isByToken = false } = {}) {
  async function withComment(draft = {}) {
    const store = await emptyStore();
    const [comment] = (await act(store, BRANCH, reviewer, [post("Too tight", draft)])).comments;
    const change = async (by, action) => (await act(store, BRANCH, by, [{ id: comment.id, ...action }])).comments[0];
    const stored = async () => (await store.read(BRANCH)).comments.find(({ id }) => id === comment.id);
    return { store, comment, change, stored };
  }

  describe("the store contract", () => {
    it("reads an unknown branch as empty", async () => {
      expect(await (await emptyStore()).read("unknown")).toMatchObject({ comments: [], approvals: [] });
    });

    it("stores a comment with all four of its parts, and finds its branch", async () => {
      const { store, comment, stored } = await withComment();
      expect(comment).toMatchObject({
        branch: BRANCH,
        body: "Too tight",
        status: "open",
        author: reviewer,
        anchor: {},
        context: {},
      });
      expect(comment.id).toMatch(/^(loc_[0-9a-f]{12}|gh_\d+_\d+)$/);
      expect(new Date(comment.createdAt).toISOString()).toBe(comment.createdAt);
      expect(await stored()).toEqual(comment);
      expect(await store.branchOf(comment.id)).toBe(BRANCH);
      expect(await store.branchOf("loc_000000000000")).toBeUndefined();
    });

    it("gives each comment the next number, and never a deleted one's", async () => {
      const { store, comment, change } = await withComment();
      const add = async () => (await act(store, BRANCH, reviewer, [post("Another")])).comments[0];
      const second = await add();
      await withdraw(store, BRANCH, second);
      const replied = await change(other, { type: "reply", seed: randomSeed(), body: "Agreed" });
      expect([comment, replied, second, await add()].map(({ number }) => number)).toEqual([1, 1, 2, 3]);
    });

    it("keeps branches apart, even those whose names differ only in case", async () => {
      const { store } = await withComment();
      await act(store, "Feature", reviewer, [post("Elsewhere")]);
      expect((await store.read(BRANCH)).comments.map(({ body }) => body)).toEqual(["Too tight"]);
      expect((await store.read("Feature")).comments.map(({ body }) => body)).toEqual(["Elsewhere"]);
    });

    it("lists comments oldest first", async () => {
      const store = await emptyStore();
      for (const [day, seed] of ["ffffffffffff", "000000000001", "888888888888"].entries()) {
        await store.apply(BRANCH, [
          { ...post(`Day ${day}`, {}, seed), by: reviewer, at: `2026-01-0${day + 1}T00:00:00.000Z` },
        ]);
      }
      expect((await store.read(BRANCH)).comments.map(({ body }) => body)).toEqual(["Day 0", "Day 1", "Day 2"]);
    });

    it("keeps every comment and reply when many arrive together", async () => {
      const { store, change, stored } = await withComment();
      const words = Array.from({ length: 8 }, (_, index) => `Number ${index}`);
      await Promise.all([
        ...words.map((body) => act(store, BRANCH, reviewer, [post(body)])),
        ...words.map((body) => change(other, { type: "reply", seed: randomSeed(), body })),
      ]);
      expect((await store.read(BRANCH)).comments.map(({ body }) => body).sort()).toEqual([...words, "Too tight"]);
      expect((await stored()).replies.map(({ body }) => body).sort()).toEqual(words);
    });

    it("adds nothing when a post or a reply is repeated", async () => {
      const store = await emptyStore();
      const draft = post("Once");
      const [first] = (await act(store, BRANCH, reviewer, [draft])).comments;
      expect((await act(store, BRANCH, reviewer, [draft])).comments).toEqual([first]);
      const reply = { type: "reply", id: first.id, seed: randomSeed(), body: "Also once" };
      await act(store, BRANCH, reviewer, [reply]);
      await act(store, BRANCH, reviewer, [reply]);
      expect((await store.read(BRANCH)).comments).toMatchObject([{ body: "Once", replies: [{ body: "Also once" }] }]);
    });

    it("stores none of a batch when one of it is refused", async () => {
      const store = await emptyStore();
      await expect(act(store, BRANCH, reviewer, [post("Fine"), post("x".repeat(8_001))])).rejects.toThrow("8,000");
      expect((await store.read(BRANCH)).comments).toEqual([]);
    });

    it("takes a comment through every status, keeping its resolution", async () => {
      const { change, stored } = await withComment();
      const resolution = { sha: "a".repeat(40), note: "Added a gap." };
      await change(agent, { type: "resolve", resolution });
      expect(await stored()).toMatchObject({
        status: "resolved",
        revision: 1,
        resolution: { ...resolution, by: agent },
      });
      await change(reviewer, { type: "mark", status: "needs_reverify" });
      expect(await stored()).toMatchObject({ status: "needs_reverify", revision: 2, resolution });
      await change(reviewer, { type: "mark", status: "orphaned" });
      expect(await stored()).toMatchObject({ status: "orphaned", revision: 3 });
      await change(reviewer, { type: "repin", anchor: { key: "total" } });
      expect(await stored()).toMatchObject({ status: "open", revision: 4, anchor: { key: "total" }, resolution });
    });

    it("lets only the author edit or delete, and leaves an empty tombstone", async () => {
      const { change, stored } = await withComment();
      await expect(change(other, { type: "edit", body: "Mine now" })).rejects.toMatchObject({ kind: "forbidden" });
      await expect(change(other, { type: "withdraw" })).rejects.toMatchObject({ kind: "forbidden" });
      await change(reviewer, { type: "edit", body: "Far too tight" });
      expect(await stored()).toMatchObject({ body: "Far too tight", revision: 1 });
      await change(reviewer, { type: "withdraw" });
      expect(await stored()).toMatchObject({ body: "", status: "resolved", withdrawn: true });
      await expect(change(reviewer, { type: "mark", status: "open" })).rejects.toMatchObject({ kind: "not_found" });
    });

    it("keeps unknown fields and any text through later changes", async () => {
      const body =
        "```maple\n'; DROP TABLE comments; -- <img onerror=x> @all \\u0000 \u0000 \ud83c 🍁 مرحبا 日本語\r\n";
      const extras = { anchor: { later: { deep: [1, null] } }, context: { url: "https://a.test/", later: true } };
      const { change, stored } = await withComment({ body, ...extras });
      await change(agent, { type: "reply", seed: randomSeed(), body, needsAnswer: true });
      await change(agent, { type: "resolve", resolution: { sha: "abc1234" } });
      expect(await stored()).toMatchObject({ body, ...extras, replies: [{ body, needsAnswer: true }] });
    });

    it(isByToken ? "refuses an approval" : "keeps a withdrawn approval, with no commit", async () => {
      const store = await emptyStore();
      const commit = "c".repeat(40);
      const approving = act(store, BRANCH, reviewer, [{ type: "approve", seed: randomSeed(), commit }]);
      if (isByToken) return expect(approving).rejects.toMatchObject({ code: "token_cannot_approve" });
      const [approval] = (await approving).approvals;
      expect(approval.id).toMatch(/^(app_[0-9a-f]{12}|gha_\d+_\d+)$/);
      expect((await store.read(BRANCH)).approvals).toEqual([{ ...approval, commit, author: reviewer }]);
      await act(store, BRANCH, reviewer, [{ type: "unapprove", id: approval.id }]);
      expect((await store.read(BRANCH)).approvals).toEqual([{ ...approval, commit: "" }]);
    });

    it("keeps a suggestion and the check of its fix, and deletes both with the comment", async () => {
      const suggestions = [{ text: { from: "Pay latter", to: "Pay later" } }];
      const { store, comment, change, stored } = await withComment({ body: "", anchor: { key: "pay" }, suggestions });
      const check = { met: false, misses: [{ suggestion: 0, property: "text", wanted: "Pay later", now: "Pay" }] };
      await change(agent, { type: "resolve", resolution: { sha: "abc1234", check } });
      const body = "Change “Pay latter” to “Pay later”.";
      expect(await stored()).toMatchObject({ body, suggestions, resolution: { check } });
      await withdraw(store, BRANCH, comment);
      expect(JSON.stringify(await stored())).not.toContain("Pay");
    });

    it("gives a picture back, and deletes it with the last comment that shows it", async () => {
      const store = await emptyStore();
      const attachment = await store.putPicture(BRANCH, IMAGE);
      const drafts = ["One", "Two"].map((body) => post(body, { attachments: [attachment] }));
      const [first, second] = (await act(store, BRANCH, reviewer, drafts)).comments;
      await expect(withdraw(store, BRANCH, first, other)).rejects.toMatchObject({ kind: "forbidden" });
      await withdraw(store, BRANCH, first);
      expect(await store.getPicture(attachment)).toEqual(IMAGE);
      expect((await withdraw(store, BRANCH, second)).warnings).toBeUndefined();
      expect(await store.getPicture(attachment)).toBeUndefined();
    });

    it("deletes the picture of a fix with the next fix, and its picture and note with the comment", async () => {
      const { store, comment, change, stored } = await withComment();
      const later = { ...IMAGE, bytes: IMAGE.bytes.with(4, 2) };
      const pictures = [await store.putPicture(BRANCH, IMAGE), await store.putPicture(BRANCH, later)];
      for (const picture of pictures) {
        await change(agent, {
          type: "resolve",
          resolution: { sha: "abc1234", note: "Private", attachments: [picture] },
        });
      }
      expect(await Promise.all(pictures.map(store.getPicture))).toEqual([undefined, later]);
      await withdraw(store, BRANCH, comment);
      expect(await store.getPicture(pictures[1])).toBeUndefined();
      expect(JSON.stringify(await stored())).not.toContain("Private");
    });

    it("deletes no picture of another branch, even the same image or one that a comment claims", async () => {
      const store = await emptyStore();
      const theirs = await store.putPicture("topic", IMAGE);
      await act(store, "topic", other, [post("Theirs", { attachments: [theirs] })]);
      const attachments = [await store.putPicture(BRANCH, IMAGE), theirs];
      const [ours] = (await act(store, BRANCH, reviewer, [post("Ours", { attachments })])).comments;
      await withdraw(store, BRANCH, ours);
      expect(await Promise.all(attachments.map(store.getPicture))).toEqual([undefined, IMAGE]);
    });

    it("discards an upload of the branch, unless a comment shows it", async () => {
      const store = await emptyStore();
      const pictures = [];
      for (const branch of [BRANCH, BRANCH, "topic"]) pictures.push(await store.putPicture(branch, IMAGE));
      await act(store, BRANCH, reviewer, [post("Shown", { attachments: [pictures[1]] })]);
      for (const { key } of pictures) expect(await store.discardPicture(BRANCH, key)).toEqual([]);
      expect(await Promise.all(pictures.map(store.getPicture))).toEqual([undefined, IMAGE, IMAGE]);
    });

    it("tells a watcher of the first comment and of a later change", async () => {
      const store = await emptyStore();
      const seen = [];
      const reads = [];
      const stop = store.watch(BRANCH, () => {
        reads.push(store.read(BRANCH).then(({ comments }) => seen.push(comments[0]?.status)));
      });
      onTestFinished(async () => {
        stop();
        await Promise.all(reads);
      });
      const [{ id }] = (await act(store, BRANCH, reviewer, [post("Look")])).comments;
      await expect.poll(() => seen).toContain("open");
      await act(store, BRANCH, agent, [{ type: "resolve", id, resolution: { sha: "abc1234" } }]);
      await expect.poll(() => seen).toContain("resolved");
    });
  });

  describe("the board of agents", () => {
    it("gives a comment to the first agent that claims it, until that one leaves", async () => {
      const { store, comment, stored } = await withComment();
      const [another] = (await act(store, BRANCH, reviewer, [post("Too loose")])).comments;
      const first = presence("```maple\n'; -- \u0000 🍁", comment);
      expect(await store.agents.post(BRANCH, first)).toEqual([first]);
      const present = await store.agents.post(BRANCH, presence("Second", comment, another));
      expect(present).toEqual([first, presence("Second", another)]);
      expect([await store.agents.list(BRANCH), await stored()]).toEqual([present, comment]);
      await store.agents.remove(BRANCH, first.id);
      await store.agents.remove(BRANCH, "never there");
      expect(await store.agents.post(BRANCH, presence("Second", comment))).toEqual([presence("Second", comment)]);
      expect(await store.agents.list("unknown")).not.toContainEqual(first);
    });

    it("gives a comment to one of many that claim it together", async () => {
      const { store, comment } = await withComment();
      const names = ["A", "B", "C", "D"];
      const answers = await Promise.all(names.map((name) => store.agents.post(BRANCH, presence(name, comment))));
      const { name } = holderOf(comment, await store.agents.list(BRANCH));
      expect(answers.map((present) => holderOf(comment, present).name)).toEqual(names.map(() => name));
    });

    it("keeps a claim through new comments, and ends it with the resolve", async () => {
      const { store, comment, change, stored } = await withComment();
      const holder = async () => holderOf(await stored(), await store.agents.list(BRANCH))?.name;
      await store.agents.post(BRANCH, presence("First", comment));
      await act(store, BRANCH, reviewer, [post("Too loose")]);
      expect(await holder()).toBe("First");
      await change(agent, { type: "resolve", resolution: { sha: "abc1234" } });
      await change(reviewer, { type: "mark", status: "needs_reverify" });
      expect(await holder()).toBeUndefined();
    });

    it("says who is listening on which branch, unless it writes rarely", async () => {
      const { agents } = await emptyStore();
      const listener = { ...presence("Idle"), listening: true };
      await agents.post(BRANCH, listener);
      expect([await agents.list(BRANCH), await agents.list("topic")]).toEqual([
        agents.writesRarely ? [] : [listener],
        [],
      ]);
    });

    it("tells a watcher of a claim", async () => {
      const { store, comment } = await withComment();
      const reads = [];
      const stop = store.agents.watch(BRANCH, () => reads.push(store.agents.list(BRANCH)));
      onTestFinished(async () => {
        stop();
        await Promise.all(reads);
      });
      await store.agents.post(BRANCH, presence("First", comment));
      await expect.poll(() => Promise.all(reads)).toContainEqual([presence("First", comment)]);
    });
  });
}
