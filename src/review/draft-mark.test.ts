import { expect, it } from "vitest";
import { applyChanges, localNaming } from "./change.ts";

const by = { id: "ana", name: "Ana", provenance: "server" };
const picture = { connector: "file", key: "plain.png", contentType: "image/png" };
const post = (version, body, attachments) => ({
  type: "post",
  seed: "1",
  by,
  at: "2026-01-01T00:00:00Z",
  draft: { body, attachments, context: { draft: { id: "1", version } } },
});
const commentsAfter = (...changes) =>
  applyChanges({ comments: [], approvals: [] }, changes, localNaming("feature")).review.comments;

it("stores a draft's latest version, in whichever order its sends arrive", () => {
  const sends = [post(0, "Tight", [picture]), post(1, "Too tight")];
  for (const order of [sends, sends.toReversed()]) {
    expect(commentsAfter(...order).map(({ body, attachments }) => [body, attachments])).toEqual([
      ["Too tight", undefined],
    ]);
  }
});

it("keeps an edit when the same version arrives again", () => {
  const edit = { type: "edit", id: "loc_1", body: "Edited", by, at: "2026-01-02T00:00:00Z" };
  expect(commentsAfter(post(0, "Tight"), edit, post(0, "Tight"))).toMatchObject([{ body: "Edited" }]);
});

it("refuses a later version without words, and takes a malformed mark for none", () => {
  expect(() => commentsAfter(post(0, "Tight"), post(1, " "))).toThrow("empty");
  expect(commentsAfter(post(0, "Tight"), post("2", "Other"))).toMatchObject([{ body: "Tight" }]);
});
