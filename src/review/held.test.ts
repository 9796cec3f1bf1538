import fc from "fast-check";
import { expect, it } from "vitest";
import { applyChanges, localNaming } from "./change.ts";
import { NOBODY } from "./comment.ts";
import { awaitsAnswer } from "./filters.ts";
import { heldKeys, withoutHeld } from "./held.ts";

const GUEST = { id: "guest:1", name: "HELD name", provenance: "guest" };
const MEMBER = { id: "member", name: "Member", provenance: "server" };
const AGENT = { ...MEMBER, agent: true };

let clock = 0;
function change(comment, by, action) {
  const at = new Date(++clock * 1000).toISOString();
  const review = { comments: comment ? [comment] : [], approvals: [] };
  return applyChanges(review, [{ id: "loc_1", seed: `${clock}`, by, at, ...action }], localNaming("b")).comments[0];
}
const post = (by, body = "Words") => change(undefined, by, { type: "post", seed: "1", draft: { body } });
const send = (comment, by = MEMBER, keys = heldKeys(comment)) => change(comment, by, { type: "send", keys });

it.each([
  [MEMBER, true],
  [NOBODY, true],
  [{ id: "script", name: "Script" }, true],
  [GUEST, false],
  [{ id: "guest", name: "Guest", provenance: "guest" }, false],
  [{ id: "anyone", name: "Anyone", provenance: "client" }, false],
])("lets %o start an agent: %s", (author, starts) => {
  expect(withoutHeld(post(author)) !== undefined).toBe(starts);
});

it("sends only what the member saw, and only for a member", () => {
  const seen = post(GUEST);
  const edited = change(seen, GUEST, { type: "edit", body: "Other words" });
  expect(withoutHeld(send(edited, MEMBER, heldKeys(seen)))).toBeUndefined();
  expect(withoutHeld(send(edited))?.body).toBe("Other words");
  for (const by of [GUEST, AGENT]) expect(() => send(edited, by)).toThrow("Only a member");
});

it("holds a guest's reopening, and takes no held reply for an answer", () => {
  const resolved = change(post(MEMBER), AGENT, { type: "resolve", resolution: { sha: "a" } });
  const reopened = change(resolved, GUEST, { type: "mark", status: "needs_reverify" });
  expect(withoutHeld(reopened)).toBeUndefined();
  expect(withoutHeld(change(reopened, MEMBER, { type: "reply", body: "So it is" }))?.status).toBe("needs_reverify");

  const asked = change(send(reopened), AGENT, { type: "reply", body: "Which?", needsAnswer: true });
  const answered = change(asked, GUEST, { type: "reply", body: "That one" });
  expect(awaitsAnswer(withoutHeld(answered))).toBe(true);
  expect(awaitsAnswer(withoutHeld(send(answered)))).toBe(false);
});

it("shows nothing that a guest has written since the last send, in any field", () => {
  const actions = [
    { type: "reply", body: "HELD" },
    { type: "edit", body: "HELD" },
    { type: "repin", anchor: { selector: "HELD" } },
    { type: "repin", anchor: {}, context: { url: "HELD" } },
    { type: "post", seed: "1", draft: { body: "Words", anchor: { selector: "HELD" } } },
    { type: "resolve", resolution: { sha: "HELD", note: "HELD" } },
    ...["open", "needs_reverify", "orphaned"].map((status) => ({ type: "mark", status, sha: "HELD" })),
  ];
  const guest = { ...GUEST, name: "Visitor" };
  const step = fc.tuple(fc.constantFrom(guest, GUEST, MEMBER), fc.constantFrom(...actions));
  fc.assert(
    fc.property(fc.constantFrom(guest, MEMBER), fc.array(step, { maxLength: 8 }), (author, steps) => {
      let comment = send(post(author));
      for (const [by, action] of steps) {
        if (action.type === "edit" && by.id !== author.id) continue;
        comment = change(
          comment,
          by,
          by === MEMBER ? JSON.parse(JSON.stringify(action).replaceAll("HELD", "x")) : action,
        );
        expect(JSON.stringify(withoutHeld(comment) ?? {})).not.toContain("HELD");
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
