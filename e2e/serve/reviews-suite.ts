import { expect, it, onTestFinished, vi } from "vitest";
import { copyReviews } from "../../src/serve/transfer.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { RELEASES } from "../release/stored.ts";
import { connectAgent } from "../support/bins.ts";
import { tempDir, tempRepo } from "../support/repo.ts";
import { pushed, startGateApp } from "./gate-app.ts";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, png } from "./team-server.ts";

const DAY_MS = 24 * 3_600_000;

/** Which comments are whose review, which must hold whatever the storage. `emptyEnv` gives an empty one's variables. */
export function reviewRules(emptyEnv) {
  async function start(access = (app) => app.env) {
    const app = await startGateApp();
    const { github } = app;
    const server = await serveInProcess({ ...(await emptyEnv()), ...access(app) }, { repo: "acme/shop" });
    const guest = await server.guest({ branch: "feature" });
    const call = caller(server.origin, guest.pass, PREVIEW);
    const on = (pull) => `?branch=feature${pull ? `&pullRequest=${pull.number}` : ""}`;
    /** Tells the server of a pull request, and waits until it has published what follows. */
    async function announce(pull) {
      await app.deliver(server.origin, "pull_request", pushed(pull));
      await expect.poll(() => server.registry.list("job")).toEqual([]);
      return pull;
    }
    return {
      ...{ ...server, github, call, announce, inbox: guest.open, on },
      stored: server.storage.storeOf(await server.registry.get("project", "shop")),
      /** From a pull request's preview, or from one that does not know its number. */
      post: async (body, pull = undefined, more = {}) =>
        (await call("POST", `/comments${on(pull)}`, { body, ...more })).json,
      bodies: async (pull = undefined) =>
        (await call("GET", `/comments${on(pull)}`)).json.comments.map(({ body }) => body),
      resolve: ({ id }) => call("PATCH", `/comments/${id}`, { status: "resolved" }),
      expectCheck: (pull, conclusion) => expect.poll(() => github.gate(pull.head).check).toBe(conclusion),
    };
  }

  it("gives each fork's branch, and the repository's own, a review and a gate of its own", async () => {
    const { github, origin, token, call, on, post, bodies, resolve, announce, expectCheck } = await start();
    const [ann, bob] = [github.openPull({ fork: "ann" }), github.openPull({ fork: "bob" })];
    const anns = await post("Ann's", ann);
    await expectCheck(ann, "failure");
    await expectCheck(bob, "success");
    expect(await post("Whose?")).toMatchObject({
      error: "several_pull_requests",
      reason: expect.stringContaining("#2, #1"),
    });
    await post("Bob's", undefined, { commit: bob.head });
    expect((await call("POST", `/approvals${on(bob)}`, {})).json.commit).toBe(bob.head);
    expect((await call("GET", `/approvals${on(ann)}`)).json.approvals).toEqual([]);

    const own = await announce(github.openPull());
    expect([await bodies(ann), await bodies(bob), await bodies()]).toEqual([["Ann's"], ["Bob's"], []]);
    expect((await call("GET", `/gate${on(bob)}`)).json).toMatchObject({ sha: bob.head, verdict: { open: 1 } });
    await expectCheck(own, "success");
    await resolve(anns);
    await expectCheck(ann, "success");
    await expectCheck(bob, "failure");

    const env = {
      MAPLE_STORE: "server",
      MAPLE_URL: `${origin}/api/maple`,
      MAPLE_TOKEN: token,
      MAPLE_PULL_REQUEST: "2",
    };
    const agent = await connectAgent({ cwd: tempRepo().dir, env });
    expect((await agent.call("list_comments")).json).toMatchObject([{ body: "Bob's" }]);
  });

  it("starts a reused name empty, and keeps the merged review in the inbox and in exports", async () => {
    const { github, call, inbox, stored, post, bodies, announce, expectCheck } = await start();
    const first = github.openPull();
    const { attachments } = await call.comment("feature", "Merged as it was", { picture: png() });
    await announce(github.closePull(first, { merged: true }));
    expect(await bodies()).toEqual([]);
    await post("Before the pull request");
    await post("On the old preview", first);
    const second = await announce(github.openPull());
    expect(await bodies()).toEqual(["Before the pull request"]);
    expect(await bodies(first)).toEqual(["Merged as it was", "On the old preview"]);
    await expectCheck(second, "failure");

    expect((await inbox("/inbox/shop?branch=feature")).text).toMatch(
      /Pull request #2<.*Before the pull request.*Pull request #1, merged.*On the old preview.*Merged as it was/s,
    );
    expect((await inbox(`/inbox/shop/media/${attachments[0].key}`)).status).toBe(200);
    const exported = fileStoreAt(tempDir());
    expect(await copyReviews(stored, exported)).toMatchObject({ comments: 3, images: 1 });
    expect((await exported.read("feature")).comments.map(({ pullRequests }) => pullRequests)).toEqual([[1], [], [1]]);
  });

  it("carries comments to the branch's next pull request, and keeps them when one of two is merged", async () => {
    const { github, post, bodies, announce, expectCheck } = await start();
    const first = github.openPull();
    await post("First", first);
    await announce(github.closePull(first));
    expect(await bodies()).toEqual(["First"]);
    const second = await announce(github.openPull());
    await expectCheck(second, "failure");
    const scratch = await announce(github.openPull({ base: "scratch" }));
    await post("Second", scratch);
    await announce(github.closePull(scratch, { merged: true }));
    for (const pull of [undefined, first, second]) expect(await bodies(pull)).toEqual(["First", "Second"]);
  });

  it("loses no comment to a merge that it was not told of, or while GitHub is down", async () => {
    const { github, post, bodies, announce, expectCheck } = await start();
    const first = await announce(github.openPull({ openedAtMs: Date.now() - DAY_MS }));
    await post("Old");
    github.closePull(first, { merged: true, atMs: Date.now() - 2_000 });
    const second = github.openPull();
    await post("New");
    expect(await bodies()).toEqual(["New"]);
    await announce(second);

    const recover = github.intercept(() => Response.json({ message: "Bad credentials" }, { status: 401 }));
    await post("Meanwhile", second);
    expect(await bodies(second)).toEqual(["New", "Meanwhile"]);
    recover();
    await expectCheck(second, "failure");
  });

  it.each(RELEASES)("sorts what $version stored by the pull request that was open then", async ({ path, json }) => {
    const { github, stored, bodies, announce, inbox } = await start();
    await copyReviews(fileStoreAt(path("files")), stored);
    const { comments } = json("files.expected.json");
    const all = comments.map(({ body }) => body);
    const first = github.openPull({ openedAtMs: Date.parse(comments[0].createdAt) - DAY_MS });
    expect(await bodies()).toEqual(all);
    const fork = await announce(github.openPull({ fork: "ann" }));
    expect([await bodies(first), await bodies(fork)]).toEqual([all, []]);

    await announce(github.closePull(first, { merged: true }));
    expect([await bodies(await announce(github.openPull())), await bodies(first)]).toEqual([[], all]);
    expect((await inbox("/inbox/shop?branch=feature")).text).toContain("Pull request #1, merged");
  });

  it("gives a fork nothing of what was said on the repository's own branch before any pull request", async () => {
    const { github, post, bodies, announce } = await start();
    await post("Ours");
    const fork = await announce(github.openPull({ fork: "ann" }));
    expect([await bodies(fork), await bodies(await announce(github.openPull()))]).toEqual([[], ["Ours"]]);
  });

  it("does the same with GITHUB_TOKEN in place of an App, and notices a merge by itself", async () => {
    const withToken = ({ github }) => ({ MAPLE_GITHUB_API: github.apiUrl, GITHUB_TOKEN: github.addUser("server") });
    const { github, post, bodies } = await start(withToken);
    const [ann, own] = [github.openPull({ fork: "ann" }), github.openPull()];
    await post("Ann's", ann);
    await post("Ours");
    expect([await bodies(ann), await bodies()]).toEqual([["Ann's"], ["Ours"]]);
    github.closePull(own, { merged: true });
    github.openPull();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 15_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(await bodies()).toEqual([]);
  });

  it("goes by the previews' numbers where it cannot ask GitHub, and hides no open comment", async () => {
    const { post, bodies, resolve, inbox } = await start(() => ({}));
    const [first, second, third] = [1, 2, 3].map((number) => ({ number }));
    await resolve(await post("Done", first));
    expect(await bodies(second)).toEqual([]);
    const open = await post("Open", second);
    expect(await bodies(third)).toEqual(["Open"]);
    await resolve(open);
    expect([await bodies(first), await bodies(third), await bodies()]).toEqual([["Done"], ["Open"], ["Done", "Open"]]);
    expect((await inbox("/inbox/shop?branch=feature")).text).toMatch(/Pull request #2.*Open.*Pull request #1.*Done/s);
  });
}
