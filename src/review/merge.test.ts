import fc from "fast-check";
import { expect, it } from "vitest";
import { beyond, contains, mergeReviews } from "./merge.ts";
import { STATUSES } from "./status.ts";

// Few values, so that copies of one record meet often.
const few = (...values) => fc.constantFrom(...values);
const time = few("2026-03-01T10:00:00.000Z", "2026-03-02T10:00:00.000Z");
const unique = (record) => fc.uniqueArray(record, { selector: ({ id }) => id });
const comment = fc.record(
  {
    id: few("gh_1_9", "gh_1_10", "gh_1_11"),
    status: few(...STATUSES),
    body: few("a", "b"),
    createdAt: time,
    changedAt: time,
    revision: few(0, 1, 2),
    withdrawn: few(true),
    resolution: few(1, 2).map((day) => ({ sha: `${day}`, at: `2026-03-0${day}` })),
    history: fc.subarray(
      [
        { sha: "1", at: "2026-03-01", status: "resolved" },
        { at: "2026-03-03", status: "needs_reverify" },
      ],
      { minLength: 1 },
    ),
    // A reply is never edited, so its copies are alike.
    replies: unique(few(1, 2, 3).map((day) => ({ id: `r${day}`, body: `${day}`, createdAt: `2026-03-0${4 - day}` }))),
  },
  { requiredKeys: ["id", "status", "body"] },
);
const approval = fc.record({ id: few("gha_1_1", "gha_1_2"), commit: few("", "abc"), at: time });
const review = fc.record({ comments: unique(comment), approvals: unique(approval) });
const merge = (...reviews) => mergeReviews(reviews);
const holds = (law) => fc.assert(fc.property(review, review, review, law), { seed: 1, numRuns: 500 });

it("is commutative", () => holds((a, b) => void expect(merge(a, b)).toEqual(merge(b, a))));

it("is associative", () => holds((a, b, c) => void expect(merge(merge(a, b), c)).toEqual(merge(a, merge(b, c)))));

it("is idempotent", () => holds((a, b) => void expect(merge(merge(a, b), a)).toEqual(merge(a, b))));

it("contains what went into it, and needs only what is beyond the known", () =>
  holds((a, b) => {
    expect(contains(merge(a, b), b)).toBe(true);
    expect(merge(a, beyond(merge(a), merge(b)))).toEqual(merge(a, b));
  }));

it.each([
  ["a deletion over any revision", { withdrawn: true, status: "resolved" }, { revision: 5 }],
  ["the higher revision", { revision: 2, status: "resolved" }, { revision: 1 }],
  ["on a tie, the copy that holds the gate", { revision: 1 }, { revision: 1, status: "resolved" }],
])("keeps %s", (_name, winner, loser) => {
  const copy = (fields) => ({ comments: [{ id: "gh_1_1", body: "", status: "open", ...fields }], approvals: [] });
  expect(merge(copy(loser), copy(winner))).toEqual(copy(winner));
});
