import fc from "fast-check";
import { expect, it } from "vitest";
import { applyChanges } from "./change.ts";
import { commentSchema } from "./comment.ts";
import { awaitsAnswer } from "./filters.ts";
import { check } from "./parse.ts";

const naming = { branch: "b", commentId: (seed) => `c${seed}`, approvalId: (seed) => `a${seed}` };
const [person, other] = [
  { id: "p", name: "P" },
  { id: "o", name: "O" },
];
const agent = { ...person, agent: true };
const EMPTY = { comments: [], approvals: [] };

const seed = fc.constantFrom("1", "2");
const id = seed.map(naming.commentId);
const body = fc.string({ unit: "binary", maxLength: 5 });
const of = (type, fields) =>
  fc.record({
    type: fc.constant(type),
    by: fc.constantFrom(person, other, agent),
    at: fc.constant("2026-01-01T00:00:00.000Z"),
    ...fields,
  });
const change = fc.oneof(
  of("post", { seed, draft: fc.record({ body }) }),
  of("reply", { id, seed, body, needsAnswer: fc.boolean() }),
  of("resolve", { id, resolution: fc.record({ sha: body }) }),
  of("mark", { id, status: fc.constantFrom("open", "needs_reverify", "orphaned") }),
  of("edit", { id, body }),
  of("repin", { id, anchor: fc.record({ key: body }) }),
  of("withdraw", { id }),
);

it("gives a valid review or a clear error for any changes, and never goes back on one", () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 40, size: "max" }), (changes) => {
      let review = EMPTY;
      for (const next of changes) {
        const before = structuredClone(review);
        try {
          review = applyChanges(review, [next], naming).review;
        } catch (error) {
          expect(error.name).toBe("MapleError");
          expect(review).toEqual(before);
        }
        for (const comment of review.comments) expect(check(commentSchema, comment).ok).toBe(true);
        for (const [index, old] of before.comments.entries()) {
          const now = review.comments[index];
          const facts = ({ status, resolution, body, anchor }) => JSON.stringify([status, resolution, body, anchor]);
          if (facts(now) !== facts(old)) expect(now.revision).toBe((old.revision ?? 0) + 1);
          if (old.withdrawn) expect(now).toEqual(old);
          if (!now.withdrawn) expect((now.replies ?? []).slice(0, old.replies?.length ?? 0)).toEqual(old.replies ?? []);
          if (old.resolution) expect(now.resolution).toBeDefined();
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("takes Not fixed, with no words, as the answer to an agent's question", () => {
  const at = (second) => `2026-01-01T00:00:0${second}.000Z`;
  const changes = [
    { type: "post", seed: "1", draft: { body: "Off" }, by: person, at: at(0) },
    { type: "reply", id: "c1", seed: "2", body: "Like this?", needsAnswer: true, by: agent, at: at(1) },
    { type: "resolve", id: "c1", resolution: { sha: "abc" }, by: agent, at: at(2) },
    { type: "mark", id: "c1", status: "needs_reverify", by: person, at: at(3) },
  ];
  const after = (count) => applyChanges(EMPTY, changes.slice(0, count), naming).comments[0];
  expect([awaitsAnswer(after(2)), awaitsAnswer(after(4))]).toEqual([true, false]);
});

it("pins a comment with a blurred screenshot again without quoting the page", () => {
  const draft = { body: "Tight", anchor: { selector: "td" }, context: { screenshot: "blurred" } };
  const quoted = { selector: "tr", quote: { exact: "Ada" }, fingerprint: {} };
  const changes = [
    { type: "post", seed: "1", draft },
    { type: "repin", id: "c1", anchor: { ...quoted, members: [{ anchor: quoted }] } },
  ].map((action) => ({ ...action, by: person, at: "now" }));
  expect(applyChanges(EMPTY, changes, naming).comments[0].anchor).toEqual({
    selector: "tr",
    members: [{ anchor: { selector: "tr" } }],
  });
});
