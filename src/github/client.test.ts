import { createPrivateKey } from "node:crypto";
import { describe, expect, it } from "vitest";
import { startFakeGitHub } from "../../e2e/support/fake-github.ts";
import { listen } from "../../e2e/support/listen.ts";
import { assertSafeForSecrets } from "../review/hosts.ts";
import { webUrlOf } from "./address.ts";
import { asInstallation } from "./app.ts";
import { conversation } from "./comments.ts";
import { pullFinder } from "./pulls.ts";
import { writePacer } from "./rate-limit.ts";
import { openRepository, readAccess } from "./repository.ts";

function testClock() {
  const clock = { slept: [], nowMs: Date.now(), now: () => clock.nowMs };
  clock.sleep = async (ms) => {
    clock.slept.push(ms);
    clock.nowMs += ms;
  };
  return clock;
}

async function setUp() {
  const github = await startFakeGitHub();
  const token = github.addUser("developer");
  const clock = testClock();
  const open = (options) =>
    openRepository({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token, clock, ...options });
  const repository = open();
  const answerOnce = (response) => {
    const remove = github.intercept(() => remove() && response);
  };
  return {
    github,
    token,
    clock,
    open,
    repository,
    answerOnce,
    comments: conversation(repository, github.openPull().number),
  };
}

describe("a refusal", () => {
  it.each([
    [401, /rejected GITHUB_TOKEN.*new token/],
    [403, /Pull requests: Read and write/],
    [404, /misspelt.*hidden from GITHUB_TOKEN/],
    [422, /Correct what it names/],
    [429, /rate limit.*Try again in 60 s/],
    [503, /may be down/],
  ])("with %i has its status, cause and cure, and never the token", async (status, cure) => {
    const { github, comments, token } = await setUp();
    github.intercept(() => Response.json({ message: `No to ${token}` }, { status }));
    const error = await comments.post("Hello").catch((thrown) => thrown);
    expect(error.message).toContain(`acme/shop#1: GitHub answered ${status} (No to …)`);
    expect(error.message).toMatch(cure);
    expect(JSON.stringify([error, error.stack, error.cause])).not.toContain(token);
    expect(github.requests).toHaveLength(1);
  });

  it("keeps a token with a line break out of the message", async () => {
    const { open } = await setUp();
    await expect(readAccess(open({ token: "ghp_one\ntwo" }))).rejects.toThrow(/^(?!.*ghp_one).*line break/s);
  });

  it.each(["<html>Sign in to the Wi-Fi</html>", '{"message":"hello"}', '[{"id":1', ""])(
    "is what %j with a 200 becomes, not an empty list",
    async (body) => {
      const { github, comments } = await setUp();
      github.intercept(() => new Response(body));
      await expect(comments.list()).rejects.toMatchObject({ kind: "unavailable" });
    },
  );
});

describe("limits and faults", () => {
  it("waits out a short secondary limit", async () => {
    const { github, comments, clock, answerOnce } = await setUp();
    answerOnce(Response.json({ message: "secondary rate limit" }, { status: 403, headers: { "retry-after": "2" } }));
    await comments.post("Hello");
    expect(clock.slept).toEqual([2000]);
    expect(github.comments).toHaveLength(1);
  });

  it("reports a spent primary limit, and asks nothing more until it lifts", async () => {
    const { github, comments, clock, answerOnce } = await setUp();
    const headers = {
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": String(Math.floor(clock.now() / 1000) + 1200),
    };
    answerOnce(Response.json({ message: "API rate limit exceeded" }, { status: 403, headers }));
    await expect(comments.list()).rejects.toThrow(/403.*20 minutes/);
    await expect(comments.list()).rejects.toMatchObject({ kind: "rate_limited" });
    expect(github.requests).toHaveLength(1);
    clock.nowMs += 1_200_000;
    expect(await comments.list()).toEqual([]);
  });

  it("lets a burst of writes through, and slows a flood to sixty a minute", async () => {
    const clock = testClock();
    const pace = writePacer(clock);
    for (let write = 0; write < 121; write++) await pace();
    expect(clock.slept).toEqual([60_000, 60_000]);
  });

  it("reads again after a server error", async () => {
    const { comments, answerOnce } = await setUp();
    answerOnce(new Response("Bad gateway", { status: 502 }));
    expect(await comments.list()).toEqual([]);
  });
});

describe("where a token goes", () => {
  it("follows a renamed repository", async () => {
    const { github, open, answerOnce } = await setUp();
    answerOnce(Response.redirect(`${github.apiUrl}/repos/acme/shop/issues/1/comments`, 307));
    await conversation(open({ repo: "old-name" }), 1).post("Hello");
    expect(github.comments).toMatchObject([{ body: "Hello" }]);
  });

  it("follows no redirect to another origin", async () => {
    const { comments, answerOnce } = await setUp();
    let visits = 0;
    answerOnce(Response.redirect(await listen(() => Response.json([++visits])), 302));
    await expect(comments.list()).rejects.toThrow("no redirect");
    expect(visits).toBe(0);
  });

  it.each(["http://ghe.example.test", "https://me:secret@ghe.example.test", "ghe.example.test"])(
    "refuses %s",
    (url) => {
      expect(() => assertSafeForSecrets(url, "MAPLE_GITHUB_API")).toThrow(/^(?!.*secret)MAPLE_GITHUB_API is not/);
    },
  );

  it.each([
    [undefined, "https://github.com"],
    ["https://api.octo.ghe.com", "https://octo.ghe.com"],
    ["https://ghe.example.test/api/v3/", "https://ghe.example.test"],
  ])("finds the web host of %s", (api, web) => expect(webUrlOf(api)).toBe(web));
});

describe("listing", () => {
  const fill = (github, count) =>
    Array.from({ length: count }, (_, n) => github.addComment(1, "developer", `No. ${n}`));

  it("costs nothing the second time, and still looks past a full last page", async () => {
    const { github, comments } = await setUp();
    fill(github, 200);
    await comments.list();
    github.requests.length = 0;
    expect(await comments.list()).toHaveLength(200);
    expect(github.requests.filter(({ counted }) => counted)).toEqual([]);
    fill(github, 1);
    expect(await comments.list()).toHaveLength(201);
  });

  it("misses nothing when a deletion shifts the pages", async () => {
    const { github, comments } = await setUp();
    const all = fill(github, 150);
    const remove = github.intercept((request, next) => {
      if (request.url.endsWith("&page=2") && remove()) github.comments.shift();
      return next();
    });
    expect((await comments.list()).map(({ id }) => id)).toEqual(all.slice(1).map(({ id }) => id));
  });
});

describe("a branch's pull request", () => {
  const numbers = async (found) => (await found).map(({ number }) => number);

  it("is the repository's own before a fork's, unless a number is given", async () => {
    const { github, repository } = await setUp();
    github.openPull({ branch: "feature", fork: "outsider" });
    expect(await numbers(pullFinder(repository)("feature"))).toEqual([1]);
    expect(await numbers(pullFinder(repository, 2)("feature"))).toEqual([2]);
  });

  it("is found in a fork past the first page, with its current head", async () => {
    const { github, repository } = await setUp();
    const pull = github.openPull({ branch: "fix/a&b#1", fork: "outsider" });
    for (let n = 0; n < 120; n++) github.openPull({ branch: `other-${n}` });
    const find = pullFinder(repository);
    expect(await numbers(find(pull.branch))).toEqual([2]);
    pull.head = "b".repeat(40);
    expect(await find(pull.branch)).toMatchObject([{ head: { sha: pull.head } }]);
    pull.state = "closed";
    expect(await find(pull.branch)).toEqual([]);
  });
});

describe("an App's key", () => {
  it.each([
    ["as GitHub gives it", (pem) => pem],
    ["in PKCS #8", (pem) => createPrivateKey(pem).export({ type: "pkcs8", format: "pem" })],
    ["with escaped line breaks", (pem) => JSON.stringify(pem)],
    ["as Windows saves it", (pem) => `\uFEFF${pem.replaceAll("\n", "\r\n")}`],
  ])("works %s, and its token is renewed before the hour is over", async (_how, save) => {
    const { github, open, clock } = await setUp();
    const { id, installationId, privateKey } = github.addApp();
    const { apiUrl } = github;
    const repository = open(asInstallation({ appId: id, installationId, privateKey: save(privateKey), apiUrl, clock }));
    const issued = () => github.requests.filter(({ path }) => path.endsWith("access_tokens")).length;
    await readAccess(repository);
    await readAccess(repository);
    expect(issued()).toBe(1);
    clock.nowMs += 56 * 60_000;
    // The fake's own clock has not moved, so it refuses a token signed in its future.
    await expect(readAccess(repository)).rejects.toThrow("clock is right");
    expect(issued()).toBe(2);
  });

  it("is named, and not printed, when it is no key", async () => {
    const { github, open } = await setUp();
    const app = asInstallation({ appId: 1, installationId: 2, privateKey: "hunter2", apiUrl: github.apiUrl });
    await expect(readAccess(open(app))).rejects.toThrow(/^(?!.*hunter2).*PEM/);
  });
});

it("tells the holder of a token that single sign-on refuses to authorise it", async () => {
  const { repository, answerOnce } = await setUp();
  answerOnce(Response.json({ message: "Resource protected by organization SAML enforcement." }, { status: 403 }));
  await expect(readAccess(repository)).rejects.toThrow(/Authorise GITHUB_TOKEN.*Configure SSO/);
});
