import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { connectAgent, runBin } from "../support/bins.ts";
import { writeFiles } from "../support/repo.ts";
import { PNG, reviewedRepo, stored } from "./review.ts";

async function start() {
  const repo = await reviewedRepo({ "a.css": "a { color: red }\n" });
  const { call } = await connectAgent({ cwd: repo.dir });
  const { id } = await repo.post({ body: "Make it blue" });
  return {
    repo,
    call,
    id,
    resolve: (input) => call("resolve_comment", { id, sha: "HEAD", ...input }),
    patch: (body) => repo.send("PATCH", `/comments/${id}`, body),
    reply: (body) => repo.send("POST", `/comments/${id}/replies`, { body }),
    maple: async (...args) => (await runBin("maple", args, { cwd: repo.dir })).stdout,
    hook: async () => JSON.parse((await runBin("maple-stop-hook", [], { cwd: repo.dir })).stdout),
  };
}

it("refuses a resolve once with what is new since this agent read the comment", async () => {
  const { repo, call, id, resolve, patch, reply, maple } = await start();
  await call("get_comment_context", { id });
  await patch({ body: "Make it green" });
  await reply("The brand's green");
  // Another agent's reading is not this one's.
  await (await connectAgent({ cwd: repo.dir })).call("list_comments");
  const { error } = await resolve();
  expect(error).toContain('It now says "Make it green".\n"Test Reviewer" replied "The brand\'s green".');
  expect((await repo.send("GET", "/comments")).comments[0].status).toBe("open");

  await maple("resolve", id, "--note", "I did it myself");
  const second = (await resolve()).error;
  expect(second).toMatch(/has resolved it with \w{7}, noting "I did it myself"/);
  expect(second).not.toContain("green");
  expect((await resolve()).json.resolution.by.agent).toBe(true);
  expect((await resolve()).json.history).toHaveLength(1);
});

it("remembers across a restart that an edited comment was read", async () => {
  const { repo, call, id, patch } = await start();
  await patch({ body: "Make it green" });
  await call("get_comment_context", { id });
  const restarted = await connectAgent({ cwd: repo.dir });
  expect((await restarted.call("resolve_comment", { id, sha: "HEAD" })).json.status).toBe("resolved");
});

it("tells an agent that never read a comment all that followed it", async () => {
  const { resolve, reply } = await start();
  await reply("On mobile too");
  expect((await resolve()).error).toContain("On mobile too");
  expect((await resolve()).json.status).toBe("resolved");
});

it("brings a reply or an edit on a resolved comment to the agent, and holds the hook until it is read", async () => {
  const { repo, call, id, resolve, patch, reply, hook } = await start();
  await resolve();
  expect(await hook()).toEqual({});
  await reply("Still red on mobile");
  expect((await hook()).reason).toContain(`1. [${id}] the whole page — Still red on mobile`);

  const restarted = await connectAgent({ cwd: repo.dir });
  const { json } = await restarted.call("wait_for_comments");
  expect(json.comments[0].replies[0].body).toBe("Still red on mobile");
  expect(await hook()).toEqual({});
  expect((await restarted.call("wait_for_comments", { timeoutMs: 1000 })).json.status).toBe("timeout");

  await patch({ body: "Make it navy" });
  expect((await hook()).decision).toBe("block");
  const waited = await restarted.call("wait_for_comments", { cursor: json.cursor });
  expect(waited.json.comments[0].body).toBe("Make it navy");
  await reply("Never mind");
  await patch({ status: "resolved" });
  expect(await hook()).toEqual({});

  const receipts = join(repo.dir, ".git/maple-read");
  const kept = readdirSync(receipts).map((name) => readFileSync(join(receipts, name), "utf8"));
  expect([kept.length, /mobile|navy/.test(kept.join())]).toEqual([1, false]);
  expect((await call("list_comments")).json).toHaveLength(1);
});

it("hears a reply to a resolve that was dated by a fast clock", async () => {
  const { repo, hook } = await start();
  const resolution = { sha: "abc1234", at: new Date(Date.now() + 3_600_000).toISOString() };
  const comment = stored({ status: "resolved", resolution });
  repo.store([comment]);
  await repo.send("POST", `/comments/${comment.id}/replies`, { body: "Still red" });
  expect((await hook()).reason).toContain("Still red");
});

it("keeps each attempt and each change of status, and shows them to the agent and in the terminal", async () => {
  const { repo, call, id, resolve, patch, maple } = await start();
  const first = repo.commit({ "a.css": "a { color: teal }\n" });
  await resolve({ note: "Now teal" });
  const picture = await repo.send("POST", "/media", PNG, "image/png");
  const file = JSON.parse(readFileSync(repo.file, "utf8"));
  file.comments[0].resolution.attachments = [picture];
  repo.store(file.comments);
  await patch({ status: "needs_reverify" });
  await call("list_comments");
  const second = repo.commit({ "a.css": "a { color: blue }\n" });
  await resolve({ note: "Now blue" });

  const { comment } = (await call("get_comment_context", { id })).json;
  expect(comment.history).toMatchObject([
    { status: "resolved", sha: first, note: "Now teal", by: { agent: true }, attachments: [picture] },
    { status: "needs_reverify", by: { name: "Test Reviewer" }, at: expect.any(String) },
  ]);
  expect(comment.resolution).toMatchObject({ sha: second, note: "Now blue" });
  expect(await maple("show", "1")).toMatch(/Now teal.*Not fixed, said by Test Reviewer.*Now blue/s);

  const media = join(repo.dir, ".maple/feature/media");
  expect(readdirSync(media)).toEqual([`${picture.key}.png`]);
  await repo.send("DELETE", `/comments/${id}`, {});
  expect([readdirSync(media), readFileSync(repo.file, "utf8").includes("teal")]).toEqual([[], false]);
});

it("accepts uncommitted edits on files, and says so", async () => {
  const { repo, resolve, maple } = await start();
  writeFiles(repo.dir, { "a.css": "a { color: blue }\n" });
  expect((await resolve()).json.resolution.uncommitted).toBe(true);
  expect(await maple("show", "1")).toContain("not committed yet");
  repo.git("commit", "--allow-empty", "-m", "Something else");
  expect(await maple("show", "1")).toContain("not committed yet");
  repo.commit();
  expect(await maple("show", "1")).not.toContain("not committed yet");
  expect((await resolve()).json.resolution.uncommitted).toBeUndefined();
});

it("moves only the pin of a resolved comment, with the new page's context and screenshot", async () => {
  const { repo, resolve, patch, hook } = await start();
  const upload = async (source) => ({ ...(await repo.send("POST", "/media", PNG, "image/png")), source });
  const [old, offered, fresh] = [await upload("capture"), await upload("offered"), await upload("capture")];
  await patch({ anchor: { selector: "h1" }, context: { url: "http://app/a", steps: [] }, attachments: [old, offered] });
  await resolve();
  const { resolution } = (await resolve()).json;

  const moved = await patch({ anchor: { selector: "h2" }, context: { url: "http://app/b" }, attachments: [fresh] });
  expect(moved).toMatchObject({ status: "resolved", resolution, attachments: [fresh, offered] });
  expect(moved.context).toEqual({ url: "http://app/b" });
  expect(readdirSync(join(repo.dir, ".maple/feature/media")).sort()).toEqual(
    [fresh, offered].map(({ key }) => `${key}.png`).sort(),
  );
  expect(await hook()).toEqual({});
});

it("never changes a number, and takes it in place of an id", async () => {
  const { repo, call, maple, hook } = await start();
  const earlier = [stored({ body: "One" }), stored({ body: "Two", author: { id: "Test Reviewer", name: "T" } })];
  repo.store([...earlier, stored({ branch: "Feature", body: "Of another branch" })]);
  const third = await repo.post({ body: "Three" });
  await repo.post({ body: "Four" });
  for (const { id } of [earlier[1], third]) await repo.send("DELETE", `/comments/${id}`, {});
  expect((await repo.post({ body: "Five" })).number).toBe(5);

  expect(await maple("list")).toMatch(/^5 .*Five\n4 .*Four\n1 .*One$/m);
  expect((await hook()).reason).toMatch(/^1\. .*One\n4\. .*Four\n5\. .*Five$/m);
  for (const id of [4, "4", "#4"]) {
    expect((await call("get_comment_context", { id })).json.comment).toMatchObject({ number: 4, body: "Four" });
  }
  expect((await call("reply_to_comment", { id: 3, body: "Hm" })).error).toContain("was deleted");
  expect((await call("resolve_comment", { id: 9, sha: "HEAD" })).error).toContain("does not exist");
  expect(await maple("reply", "5", "Soon")).toContain("Replied to comment 5");
  expect((await call("resolve_comment", { id: 4, sha: "HEAD" })).json.body).toBe("Four");
});

it("refuses once a number that has come to mean a comment that the agent never read", async () => {
  const { repo, call } = await start();
  await call("get_comment_context", { id: 1 });
  repo.git("switch", "--orphan", "other");
  repo.commit();
  await repo.post({ body: "Of the other branch" });
  expect((await call("resolve_comment", { id: 1, sha: "HEAD" })).error).toContain("Of the other branch");
});
