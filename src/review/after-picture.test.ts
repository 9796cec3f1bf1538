import { expect, it } from "vitest";
import { applyChanges, localNaming } from "./change.ts";
import { mergeReviews } from "./merge.ts";

const by = { id: "reviewer", name: "Reviewer" };
const id = "loc_000000000001";
const attachment = { connector: "file", key: "after.png", contentType: "image/png" };
const time = (minute) => `2026-03-01T10:0${minute}:00.000Z`;
const apply = (review, minute, action, author = by) =>
  applyChanges(review, [{ id, ...action, by: author, at: time(minute) }], localNaming("feature"));

const RESOLVE = { type: "resolve", resolution: { sha: "abc1234" } };
const posted = apply({ comments: [], approvals: [] }, 0, { type: "post", seed: id.slice(4), draft: { body: "Hi" } });
const { review: resolved } = apply(posted.review, 1, RESOLVE);
const illustrate = (review) =>
  apply(review, 5, { type: "illustrate", resolvedAt: time(1), attachment }, { id: "agent", name: "Agent" });

it("adds a late picture to a resolve, changes nothing else, and keeps it in a merge", () => {
  const [before] = resolved.comments;
  const { review } = illustrate(resolved);
  expect(review.comments).toEqual([{ ...before, resolution: { ...before.resolution, attachments: [attachment] } }]);
  expect(mergeReviews([resolved, review])).toEqual(review);
  expect(mergeReviews([review, resolved])).toEqual(review);
});

it.each([{ type: "mark", status: "needs_reverify" }, { type: "withdraw" }])(
  "drops a picture that comes after a $type, and loses to one that is made at the same moment",
  (action) => {
    const { review } = apply(resolved, 2, action);
    expect(illustrate(review)).toMatchObject({ dropped: [attachment] });
    expect(illustrate(review).review).toEqual(review);
    expect(mergeReviews([illustrate(resolved).review, review])).toEqual(review);
  },
);

it("leaves a late picture with its own attempt, when another attempt is made at the same moment", () => {
  const { review } = apply(resolved, 2, { type: "resolve", resolution: { sha: "def5678" } });
  expect(illustrate(review)).toMatchObject({ dropped: [attachment] });
  const [merged] = mergeReviews([illustrate(resolved).review, review]).comments;
  expect(merged.resolution).toEqual(review.comments[0].resolution);
  expect(merged.history).toMatchObject([{ sha: "abc1234", attachments: [attachment] }]);
});

it("never undoes an edit that is made at the same moment", () => {
  const { review } = apply(resolved, 2, { type: "edit", body: "Hello" });
  expect(mergeReviews([illustrate(resolved).review, review]).comments[0].body).toBe("Hello");
});
