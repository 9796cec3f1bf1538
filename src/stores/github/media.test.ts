import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createFakeGitHub } from "../../../e2e/support/fake-github/index.js";
import { randomSeed } from "../../review/seed.ts";
import { act } from "../store.ts";
import { githubMedia, githubStore } from "./index.ts";

const person = { id: "reviewer", name: "Reviewer", provenance: "server" };
const image = (mark) => ({ bytes: new Uint8Array([0xff, 0xd8, 0xff, 0, mark]), contentType: "image/jpeg" });

let sites = 0;

function start({ isPrivate = true } = {}) {
  const github = createFakeGitHub({ isPrivate });
  const pull = github.openPull();
  github.addRepository("shots");
  const { git } = github.repositories.get("shots");
  const fetch = (url, init) => github.handle(new Request(url, init));
  const clock = { now: () => Date.now(), sleep: async () => {} };
  const apiUrl = `https://media-${++sites}.test/api/v3`;
  const access = { owner: "acme", apiUrl, fetch, clock, token: github.addUser("reviewer") };
  const media = githubMedia({ ...access, repo: "shots" });
  const ledger = githubStore({ ...access, repo: "shop" });
  const store = ledger.withMedia(media);
  async function show(attachment, branch = "feature") {
    const draft = { body: "Fix", attachments: [attachment] };
    return (await act(store, branch, person, [{ type: "post", seed: randomSeed(), draft }])).comments[0];
  }
  /** As 0.1.0 stored a picture. */
  function commitPicture(mark) {
    const key = `shot-${String(mark).repeat(32)}.jpg`;
    git.commitFile("Add a screenshot", `shots/${key.slice(5, 7)}/${key}`, image(mark).bytes);
    return { connector: "github-repo", key, contentType: "image/jpeg" };
  }
  return {
    ...{ github, pull, git, access, media, ledger, store, show, commitPicture },
    put: (mark, branch = "feature") => store.putPicture(branch, image(mark)),
    withdraw: ({ id, branch }, from = store) => act(from, branch, person, [{ type: "withdraw", id }]),
    kept: (...marks) => marks.filter((mark) => git.reaches(image(mark).bytes)),
  };
}

function skipHours(hours) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
}

it("leaves a deleted picture in no commit, and loses none that is uploaded meanwhile", async () => {
  const { store, put, show, withdraw, kept } = start();
  const [first] = await Promise.all([put(1), put(2)]);
  const [saved, third] = await Promise.all([withdraw(await show(first)), put(3)]);
  expect([saved.remains, kept(1, 2, 3), await store.getPicture(third)]).toEqual([undefined, [2, 3], image(3)]);
});

it("deletes the picture of a branch that was renamed", async () => {
  const { pull, put, show, withdraw, kept } = start();
  const comment = await show(await put(1));
  pull.branch = "renamed";
  await withdraw({ ...comment, branch: "renamed" });
  expect(kept(1)).toEqual([]);
});

it("says so when a rule protects the picture's tag", async () => {
  const { git, put, show, withdraw } = start();
  const picture = await put(1);
  git.protectedRefs.add(`refs/tags/maple/${picture.key}`);
  expect((await withdraw(await show(picture))).remains).toEqual([expect.stringContaining("could not be deleted")]);
});

describe("a picture that 0.1.0 committed", () => {
  it.each([["after a person's first commit"], ["alone"]])("opens, and leaves the history, %s", async (how) => {
    const { git, store, commitPicture, show, withdraw, kept } = start();
    if (how !== "alone") git.commitFile("Initial commit", "README.md", "Shots");
    const first = git.resolve();
    const pictures = [1, 2].map(commitPicture);
    const comments = [await show(pictures[0]), await show(pictures[1])];
    expect((await withdraw(comments[0])).warnings).toBeUndefined();
    expect([kept(1, 2), await store.getPicture(pictures[1])]).toEqual([[2], image(2)]);
    expect((await withdraw(comments[1])).warnings).toBeUndefined();
    expect([kept(1, 2), git.history(git.resolve())[1]]).toEqual([[], first]);
  });

  it("takes nothing with it that an older preview commits at the same moment", async () => {
    const { github, commitPicture, show, withdraw, kept } = start();
    const comment = await show(commitPicture(1));
    const stop = github.intercept((request, next) => {
      if (request.url.endsWith("/graphql") && stop()) commitPicture(2);
      return next();
    });
    await withdraw(comment);
    expect(kept(1, 2)).toEqual([2]);
  });

  it.each([
    ["a person has committed since", (git) => git.commitFile("Add notes", "notes.md", "Ours")],
    ["a person has used Maple's message", (git) => git.commitFile("Add a screenshot", "logo.png", "Ours")],
    ["the branch is protected", (git) => git.protectedRefs.add("refs/heads/main")],
  ])("stays in the history, and the reviewer is told, where %s", async (_why, arrange) => {
    const { git, store, commitPicture, show, withdraw } = start();
    const picture = commitPicture(1);
    arrange(git);
    const head = git.resolve();
    expect((await withdraw(await show(picture))).remains).toEqual([expect.stringContaining("history")]);
    expect([await store.getPicture(picture), git.history(git.resolve())[1]]).toEqual([undefined, head]);
  });

  it("stays while a closed pull request shows the same image", async () => {
    const { github, pull, commitPicture, show, withdraw, kept } = start();
    const picture = commitPicture(1);
    await show(picture);
    pull.state = "closed";
    github.openPull();
    expect((await withdraw(await show(picture))).remains).toEqual([expect.stringContaining("another comment")]);
    expect(kept(1)).toEqual([1]);
  });
});

describe("a sweep", () => {
  it("clears after a day what was never sent or could not be deleted, also on a closed pull request", async () => {
    const { github, pull, ledger, store, put, show, withdraw, kept } = start();
    await put(1);
    await show(await put(2));
    const { remains } = await withdraw(await show(await put(3)), ledger);
    expect(remains).toEqual([expect.stringContaining("clears it away later")]);
    await put(4, "without-a-pull-request");
    pull.state = "closed";
    github.openPull();
    skipHours(23);
    await put(5);
    await store.sweepPictures("feature");
    expect(kept(1, 2, 3, 4, 5)).toEqual([1, 2, 3, 4, 5]);
    skipHours(2);
    expect([await store.sweepPictures("feature"), kept(1, 2, 3, 4, 5)]).toEqual([[], [2, 5]]);
  });

  it("keeps what a fork, a damaged ledger, an outsider's or another repository shows, and what 0.1.0 stored", async () => {
    const { github, access, media, store, put, show, commitPicture, kept } = start({ isPrivate: false });
    github.openPull({ branch: "topic", fork: "stranger" });
    await show(await put(1), "topic");
    github.addComment(1, "reviewer", `\`\`\`maple\n{"key":"${(await put(2)).key}`);
    github.addUser("stranger", { permission: "none" });
    github.addComment(1, "stranger", `\`\`\`maple\n{"key":"${(await put(3)).key}"}\n\`\`\``);
    github.addRepository("blog");
    await githubStore({ ...access, repo: "blog" })
      .withMedia(media)
      .putPicture("feature", image(4));
    commitPicture(5);
    await put(6);
    skipHours(25);
    await store.sweepPictures("feature");
    expect(kept(1, 2, 3, 4, 5, 6)).toEqual([1, 2, 3, 4, 5]);
  });

  it("keeps what the branch's next pull request shows, in a repository too busy to read whole", async () => {
    const { github, pull, store, put, show, kept } = start();
    const [picture] = [await put(1), await put(2)];
    pull.state = "closed";
    github.openPull();
    for (let at = 0; at < 400; at++) github.addComment(99, "reviewer", "Chatter");
    await show(picture);
    skipHours(25);
    await store.sweepPictures("feature");
    expect(kept(1, 2)).toEqual([1]);
  });

  it("keeps everything while GitHub cannot be read", async () => {
    const { github, store, put, kept } = start();
    await put(1);
    skipHours(25);
    github.intercept((request, next) =>
      request.url.includes("/comments") ? Response.json({}, { status: 502 }) : next(),
    );
    expect([(await store.sweepPictures("feature")).join(), kept(1)]).toEqual([expect.stringContaining("502"), [1]]);
  });

  it("takes ten requests for thirty pull requests, and none again within the hour", async () => {
    const { github, store, put, show } = start();
    for (let at = 0; at < 30; at++) {
      const { branch } = github.openPull({ branch: `topic-${at}` });
      await show(await put(at, branch), branch);
    }
    skipHours(25);
    github.requests.length = 0;
    await store.sweepPictures("feature");
    await store.sweepPictures("feature");
    expect(github.requests).toHaveLength(10);
  });
});
