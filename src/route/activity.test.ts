import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir } from "../../e2e/support/repo.ts";
import { NOBODY } from "../review/comment.ts";
import { claimKey } from "../review/presence.ts";
import { fileStoreAt } from "../stores/file/store.ts";
import { act } from "../stores/store.ts";
import { createRoute } from "./core.ts";

const MEMBER = { id: "member", name: "Member", provenance: "server" };
const GUEST = { id: "guest:1", name: "Visitor", provenance: "guest" };
const AGENT = { ...MEMBER, agent: true };

function start(board = {}) {
  const files = fileStoreAt(tempDir());
  const store = { ...files, agents: { ...files.agents, ...board } };
  function as(user) {
    const route = createRoute({ admit: () => ({ user, store, served: { branch: "b" }, requireApproval: false }) });
    const request = (method, path, body) => {
      const init = { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } };
      return route(new Request(`http://localhost/api/maple${path}`, init));
    };
    return Object.assign(async (...args) => (await request(...args)).json(), { request });
  }
  const member = as(MEMBER);
  const attend = (id, more) =>
    files.agents.post("b", { id, agent: id, name: id, listening: false, claims: [], ...more });
  const activity = async () => (await member("GET", "/comments")).agents;
  return { store, as, member, guest: as(GUEST), attend, activity };
}

it("says who is there, and how far each comment is", async () => {
  const { store, member, attend, activity } = start();
  const comment = await member("POST", "/comments", { body: "Off" });
  const { id } = comment;
  expect(await activity()).toEqual({ state: "none", progress: { [id]: { stage: "waiting" } } });
  await attend("Cursor");
  expect(await activity()).toMatchObject({ state: "open", name: "Cursor" });
  for (const stage of ["working", "checking"]) {
    await attend("Codex", { listening: true, claims: [{ key: claimKey(comment), stage }] });
    expect(await activity()).toEqual({
      state: "listening",
      name: "Codex",
      progress: { [id]: { stage, agent: "Codex" } },
    });
  }
  await act(store, "b", AGENT, [{ type: "resolve", id, resolution: { sha: "" } }]);
  expect((await activity()).progress).toEqual({});
  await member("PATCH", `/comments/${id}`, { status: "needs_reverify" });
  expect((await activity()).progress).toEqual({ [id]: { stage: "waiting" } });
});

it("gives the claims of a board that cannot know who listens", async () => {
  const { member, attend, activity } = start({ writesRarely: true });
  const comment = await member("POST", "/comments", { body: "Off" });
  await attend("Codex", { claims: [{ key: claimKey(comment), stage: "working" }] });
  expect(await activity()).toEqual({
    state: "unknown",
    progress: { [comment.id]: { stage: "working", agent: "Codex" } },
  });
});

it("gives the comments when the board fails, or never answers", async () => {
  const list = vi.fn().mockRejectedValueOnce(new Error("down"));
  const { member } = start({ list });
  const comment = await member("POST", "/comments", { body: "Off" });
  const expected = { comments: [comment], agents: { state: "unknown" } };
  expect(await member("GET", "/comments")).toMatchObject(expected);

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  list.mockImplementation(() => new Promise(() => vi.runOnlyPendingTimers()));
  expect(await member("GET", "/comments")).toMatchObject(expected);
});

it("tells a stream that an agent has come", async () => {
  const { member, attend } = start();
  const events = (await member.request("GET", "/events")).body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => events.cancel());
  expect((await events.read()).value).toContain("ready");
  await attend("Codex");
  expect((await events.read()).value).toContain("event: change");
});

it("sends on only the words that a member saw, however often they click", async () => {
  const { as, member, guest, activity } = start();
  const { id } = await guest("POST", "/comments", { body: "Off" });
  const progress = async () => (await activity()).progress[id];
  const send = (caller, keys) => caller("POST", `/comments/${id}/send`, { keys });
  const seen = (await progress()).held;
  await guest("PATCH", `/comments/${id}`, { body: "Something else" });
  await send(member, seen);
  expect((await progress()).stage).toBe("held");

  const { held } = await progress();
  expect(await send(guest, held)).toMatchObject({ error: "not_a_member" });
  expect(await send(as(null), held)).toMatchObject({ error: "signed_out" });
  expect((await member.request("POST", `/comments/${id}/send`, {})).status).toBe(400);
  const developer = as(NOBODY);
  const sent = await send(developer, held);
  expect(await send(developer, held)).toEqual(sent);
  expect(await progress()).toEqual({ stage: "waiting" });
  const refusals = await Promise.all([guest, member, developer].map(async (ask) => (await ask("GET", "/me")).refused));
  expect(refusals).toEqual([["send-to-agent"], undefined, undefined]);
});

it("holds a guest's answer to a question, and forgets what was held before a resolve", async () => {
  const { store, member, guest, activity } = start();
  const { id } = await member("POST", "/comments", { body: "Off" });
  await act(store, "b", AGENT, [{ type: "reply", id, seed: "0".repeat(12), body: "Which?", needsAnswer: true }]);
  expect((await activity()).progress).toEqual({});
  const { replies } = await guest("POST", `/comments/${id}/replies`, { body: "That" });
  expect((await activity()).progress).toEqual({ [id]: { stage: "held", held: [replies[1].id] } });
  await member("PATCH", `/comments/${id}`, { status: "resolved" });
  expect((await activity()).progress).toEqual({});
});

it("takes no caller's word that something was sent on, or that they are the developer", async () => {
  const { guest, activity } = start();
  const author = { ...GUEST, local: true };
  const claims = { sent: ["words as posted"], guestEdit: "as posted", author, by: author, local: true };
  const { id } = await guest("POST", "/comments", { body: "Off", draftId: "1", ...claims });
  await guest("POST", "/comments", [{ body: "Off", draftId: "1", ...claims }]);
  await guest("PATCH", `/comments/${id}`, { body: "More", ...claims });
  const comment = await guest("POST", `/comments/${id}/replies`, { body: "And", ...claims });
  expect([comment.author, comment.replies[0].author, comment.sent]).toEqual([GUEST, GUEST, undefined]);
  expect(comment.guestEdit).not.toBe(claims.guestEdit);
  expect((await activity()).progress[id]).toEqual({ stage: "held", held: [expect.any(String), comment.replies[0].id] });
});
