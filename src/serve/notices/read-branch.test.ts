import { expect, it, vi } from "vitest";
import { applyChanges, localNaming } from "../../review/change.ts";
import { randomSeed } from "../../review/seed.ts";
import { readBranch } from "./read-branch.ts";

const ANN = { id: "ann", name: "Ann", provenance: "server" };
const GIL = { id: "guest:gil", name: "Gil", provenance: "guest" };

it("finds every kind of news in one read of the branch, and keeps no key for what is behind the horizon", async () => {
  const seed = randomSeed();
  const id = `loc_${seed}`;
  const reply = () => ({ type: "reply", id, seed: randomSeed(), body: "Still so", by: GIL });
  const changes = [
    { type: "post", seed, draft: { body: "Too small" }, by: ANN },
    reply(),
    { type: "resolve", id, resolution: { sha: "" }, by: ANN },
    { type: "mark", id, status: "needs_reverify", by: GIL },
    reply(),
    { type: "repin", id, anchor: { selector: "h1" }, by: GIL },
  ].map((change, index) => ({ ...change, at: new Date(index * 1000).toISOString() }));
  const { comments } = applyChanges({ comments: [], approvals: [] }, changes, localNaming("cart"));
  const reviews = { allOf: vi.fn(async () => ({ parts: [{ comments }] })), storeOf: vi.fn() };
  const reading = { reviews, project: { id: "shop" }, horizonMs: 3000, redated: new Map() };

  const { mark, fresh } = await readBranch(reading, { branch: "cart", keys: [], unfinished: [], latestMs: 0 });
  expect(fresh.map(({ topic }) => topic)).toEqual(["comment.replied", "comment.reopened", "comment.edited"]);
  expect([mark.keys.length, reviews.allOf.mock.calls.length, reviews.storeOf.mock.calls.length]).toEqual([3, 1, 0]);
  expect((await readBranch(reading, mark)).fresh).toEqual([]);
});
