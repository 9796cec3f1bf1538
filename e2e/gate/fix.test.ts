import { describe, expect, it } from "vitest";
import { startTeam } from "../github/team.ts";

const [CLEAR, HELD] = ["all-resolved", "fix-not-pushed"];
const rules = (...names) => names.map((name) => `.${name} {\n  color: red;\n  margin: 0;\n}\n`).join("\n");
const colour = (clone, path, name, to, from = "red") =>
  clone.replace(path, `.${name} {\n  color: ${from};`, `.${name} {\n  color: ${to};`);

const BASE = "base.css";
const OWN = "own.css";

/** A comment on a file that the pull request adds, or on one that it leaves as the base branch has it. */
async function reviewed(path) {
  const team = await startTeam({
    onMain: { [BASE]: rules("a", "b", "c"), "theme.css": "body {\n  gap: 1px;\n}\n" },
    onFeature: { [OWN]: rules("a", "b", "c", "d", "e"), "theme.css": "body {\n  gap: 9px;\n}\n" },
  });
  const { call } = await team.agent();
  const { id } = await team.post("Make it blue", path);
  const resolve = (input) => call("resolve_comment", { id, sha: "HEAD", ...input });
  async function fix(...commitOptions) {
    colour(team.dev, path, "a", "blue");
    team.dev.commit(...commitOptions);
    expect((await resolve()).json.status).toBe("resolved");
  }
  return { ...team, call, id, resolve, fix };
}

describe.each([BASE, OWN])("a fix to %s", (path) => {
  it("holds while a teammate pushes to the same file, and passes after a rebase, an amend and a squash", async () => {
    const { dev, clone, fix, gate } = await reviewed(path);
    await fix();
    expect(await gate()).toBe(HELD);
    const mate = clone("mate");
    colour(mate, path, "c", "blue");
    mate.commit();
    mate.push();
    expect(await gate()).toBe(HELD);

    dev.git("pull", "--rebase");
    dev.push();
    expect(await gate()).toBe(CLEAR);
    dev.replace(path, "margin: 0", "margin: 2px");
    dev.commit("--amend", "--reset-author");
    dev.push();
    expect(await gate()).toBe(CLEAR);
    dev.git("reset", "--soft", "origin/main");
    dev.commit();
    dev.push();
    expect(await gate()).toBe(CLEAR);
  });

  it("holds while only the first of two fixes is pushed, and again when a push or a revert loses one", async () => {
    const { dev, pull, post, fix, resolve, gate, maple } = await reviewed(path);
    const reviewedCommit = pull.head;
    const second = await post("And that green", path);
    await fix();
    colour(dev, path, "b", "green");
    dev.commit();
    await resolve({ id: second.id });
    dev.git("push", "origin", "HEAD~:feature");
    expect(await gate()).toBe(HELD);
    const { summary } = JSON.parse((await maple("gate", "--json")).stdout);
    expect([summary.includes("Make it blue"), summary.includes("And that green")]).toEqual([false, true]);

    dev.push();
    expect(await gate()).toBe(CLEAR);
    dev.git("push", "--force", "origin", `${reviewedCommit}:feature`);
    expect(await gate()).toBe(HELD);
    dev.git("revert", "--no-edit", "HEAD~");
    dev.push();
    expect(await gate()).toBe(HELD);
  });

  it("that was amended into the reviewed commit holds until it is pushed", async () => {
    const { dev, clone, fix, gate } = await reviewed(path);
    await fix("--amend");
    const mate = clone("mate");
    colour(mate, path, "a", "pink");
    mate.commit();
    mate.push();
    expect(await gate()).toBe(HELD);
    dev.push();
    expect(await gate()).toBe(CLEAR);
  });

  it("passes after later work changes its line, indents it or renames its file", async () => {
    const { dev, fix, gate } = await reviewed(path);
    await fix();
    dev.write({ [path]: dev.read(path).replaceAll("  ", "\t").replaceAll("\n", "\r\n") });
    dev.commit("--amend", "--reset-author");
    dev.push();
    expect(await gate()).toBe(CLEAR);

    const later = await reviewed(path);
    await later.fix();
    colour(later.dev, path, "a", "navy", "blue");
    later.dev.git("mv", path, "moved.css");
    later.dev.commit();
    later.dev.push();
    expect(await later.gate()).toBe(CLEAR);
  });
});

it("follows a fix that puts back what the base branch has, adds a file, or changes a picture", async () => {
  const { dev, clone, resolve, gate } = await reviewed("theme.css");
  const mate = clone("mate");
  for (const files of [{ "theme.css": "body {\n  gap: 1px;\n}\n" }, { "new.css": rules("n") }, { "a.png": "\0\x01" }]) {
    dev.write(files);
    dev.commit();
    await resolve();
    mate.git("pull", "--rebase");
    mate.commit();
    mate.push();
    expect(await gate()).toBe(HELD);
    dev.git("pull", "--rebase");
    dev.commit("--amend", "--reset-author");
    dev.push();
    expect(await gate()).toBe(CLEAR);
  }
});

it("passes after a squash of two fixes to one line, and after one part of a shared commit is done again", async () => {
  const { dev, post, fix, resolve, change, call, gate } = await reviewed(OWN);
  await fix();
  const second = await post("Darker", OWN);
  const third = await post("And this", OWN);
  colour(dev, OWN, "a", "navy", "blue");
  colour(dev, OWN, "c", "green");
  dev.commit();
  for (const { id } of [second, third]) await resolve({ id });
  dev.git("reset", "--soft", "origin/main");
  dev.commit();
  dev.push();
  expect(await gate()).toBe(CLEAR);

  await change({ type: "mark", id: third.id, status: "needs_reverify" });
  await call("list_comments");
  colour(dev, OWN, "c", "red", "green");
  colour(dev, OWN, "b", "green");
  dev.commit();
  await resolve({ id: third.id });
  expect(await gate()).toBe(HELD);
  dev.push();
  expect(await gate()).toBe(CLEAR);
  colour(dev, OWN, "a", "blue", "navy");
  dev.commit();
  dev.push();
  expect(await gate()).toBe(HELD);
});

it("does not take a fix to undo a teammate's commit that was reviewed, fetched and not yet pulled", async () => {
  const { dev, clone, post, resolve, gate, change, id } = await reviewed(OWN);
  const mate = clone("mate");
  colour(mate, BASE, "c", "pink");
  mate.commit();
  mate.push();
  await change({ type: "withdraw", id });
  const later = await post("Make it blue", OWN);
  dev.git("fetch");
  colour(dev, OWN, "a", "blue");
  dev.commit("--amend");
  await resolve({ id: later.id });
  expect(await gate()).toBe(HELD);
  dev.git("cherry-pick", "origin/feature");
  dev.push();
  expect(await gate()).toBe(CLEAR);
});

it("looks for the commit that changed the comment's file, when a later one is named", async () => {
  const { dev, resolve, gate } = await reviewed(OWN);
  colour(dev, OWN, "a", "blue");
  dev.commit();
  colour(dev, BASE, "b", "green");
  dev.commit();
  await resolve();
  dev.git("rebase", "--onto", "HEAD~2", "HEAD~");
  dev.push();
  expect(await gate()).toBe(HELD);
});

it("judges a diff that GitHub does not show, and a resolve from a shallow clone", async () => {
  const { pull, clone, agent, id, gate } = await reviewed(BASE);
  const job = clone("job", "--depth=1");
  colour(job, BASE, "a", "blue");
  job.commit();
  await (await agent(job.dir)).call("resolve_comment", { id, sha: "HEAD" });
  expect(await gate()).toBe(HELD);
  colour(job, BASE, "c", "green");
  job.commit();
  job.push();
  pull.hasLongDiff = true;
  job.git("reset", "--soft", "HEAD~2");
  job.commit();
  job.push();
  expect(await gate()).toBe(CLEAR);
});

it("holds for a revert that GitHub's diff is too long to show", async () => {
  const { github, dev, fix, gate } = await reviewed(OWN);
  await fix();
  dev.git("revert", "--no-edit", "HEAD");
  colour(dev, OWN, "c", "green");
  dev.commit();
  dev.push();
  github.intercept(async (request, next) => {
    if (!request.url.includes("/files")) return next();
    return Response.json((await (await next()).json()).map(({ patch, ...file }) => file));
  });
  expect(await gate()).toBe(HELD);
});

it("holds for a commit that is made up, until a person settles the comment", async () => {
  const { dev, resolve, gate, maple } = await reviewed(OWN);
  const { hints } = await resolve({ sha: "0123abc" });
  expect(hints.join()).toContain("The gate holds until the pull request has that commit");
  dev.commit();
  dev.push();
  expect(await gate()).toBe(HELD);
  expect((await maple("resolve", "1", "--by-hand")).stdout).toContain("Resolved comment 1");
  expect(await gate()).toBe(CLEAR);
});

it("refuses a resolve once if its edits are uncommitted, or the reviewer has seen its commit", async () => {
  const { dev, id, pull, resolve, agent, change, call, gate } = await reviewed(OWN);
  colour(dev, OWN, "a", "blue");
  const { error } = await resolve();
  expect(error).toContain(`${pull.head.slice(0, 7)} is the commit that was reviewed`);
  expect(error).toContain('uncommitted edits in "own.css"');
  expect(await gate()).toBe("comments-open");
  dev.commit();
  dev.push();
  expect((await resolve()).json.status).toBe("resolved");

  await change({ type: "mark", id, status: "needs_reverify" });
  await call("get_comment_context", { id });
  expect((await resolve()).error).toContain("is an earlier attempt");
  dev.commit("--amend");
  expect((await resolve()).error).toContain("adds nothing to");
  dev.push();
  // Some clients start a server for each call.
  const { json } = await (await agent()).call("resolve_comment", { id, sha: "HEAD", note: "It is blue already." });
  expect(json.status).toBe("resolved");
  expect(await gate()).toBe(CLEAR);
});

it("does not judge what an earlier Maple resolved, even if it kept a later one's fields", async () => {
  const { id, change, gate, github } = await reviewed(OWN);
  await change({ type: "resolve", id, resolution: { sha: "d41f7b0" } });
  expect(await gate()).toBe(CLEAR);
  await change({ type: "resolve", id, resolution: { sha: "e52f8c1", fix: { commit: "0123abc" } } });
  expect(await gate()).toBe(CLEAR);
  expect(github.requests.filter(({ path }) => /\/(files|commits|contents)\b/.test(path))).toEqual([]);
});

it("posts nothing for twenty resolves with a large commit, and stores none of its code", async () => {
  const { dev, github, post, call, resolve, store, gate } = await reviewed(OWN);
  for (let count = 2; count <= 20; count++) await post(`Comment ${count} ${"of some length ".repeat(60)}`, OWN);
  const names = Array.from({ length: 40 }, (_, index) => `rule${index}`);
  for (const name of names.slice(0, 12)) dev.write({ [`src/deep/folder/${name}.css`]: rules(...names) });
  for (const name of ["a", "b", "c"]) colour(dev, OWN, name, "papayawhip");
  dev.commit();
  await call("list_comments");
  const posts = () => github.requests.filter(({ method }) => method === "POST").length;
  const before = posts();
  await Promise.all(Array.from({ length: 20 }, (_, index) => resolve({ id: index + 1 })));
  expect((await store.read("feature")).comments.filter(({ resolution }) => resolution?.fix.files)).toHaveLength(20);
  expect(posts()).toBe(before);
  expect(JSON.stringify(github.comments)).not.toContain("papayawhip");
  expect(await gate()).toBe(HELD);
  dev.push();
  expect(await gate()).toBe(CLEAR);
});
