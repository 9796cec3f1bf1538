import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { expect, it, onTestFinished, vi } from "vitest";
import { claimKey } from "../../src/review/presence.ts";
import { githubStore } from "../../src/stores/github/store.ts";
import { PNG } from "../core/review.ts";
import { connectAgent, ROOT } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir, tempRepo, writeFiles } from "../support/repo.ts";
import { gateAppEnv, previewEnv, reviewerAt, startPreview } from "./preview.ts";

const DRAFT = { body: "Too tight", anchor: {} };

async function deploy(more = () => ({}), start = startPreview) {
  const github = await startFakeGitHub();
  const pull = github.openPull();
  const token = github.addUser("reviewer");
  const url = await start(previewEnv(github, more(github)));
  return { github, pull, token, url, reviewer: reviewerAt(url, github) };
}

/** The built route in Cloudflare's runtime, with no Node compatibility, able to reach this machine only. */
async function startInWorkerd(env) {
  const dir = tempDir();
  const embed = (name, file) => `(name = "${name}", esModule = embed "${relative(dir, file)}")`;
  const chunks = readdirSync(join(ROOT, "dist/chunks/portable")).map((name) => `chunks/portable/${name}`);
  const modules = ["route.js", ...chunks].map((name) => embed(name, join(ROOT, "dist", name)));
  const bindings = Object.entries(env).map(([name, text]) => `(name = "${name}", text = ${JSON.stringify(text)})`);
  writeFiles(dir, {
    "main.js": `import { handlerFromEnv } from "route.js";
      let route;
      export default { fetch: (request, env) => (route ??= handlerFromEnv(env))(request) };`,
    "config.capnp": `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [
          (name = "main", worker = (compatibilityDate = "2025-01-01", bindings = [${bindings}],
            modules = [${embed("main.js", join(dir, "main.js"))}, ${modules}])),
          (name = "internet", network = (allow = ["local"]))],
        sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  });
  const args = ["serve", join(dir, "config.capnp"), "--control-fd=3"];
  const child = spawn(createRequire(import.meta.url)("workerd").default, args, { stdio: [0, 1, 2, "pipe"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [line] = await once(createInterface(child.stdio[3]), "line");
  return `http://127.0.0.1:${JSON.parse(line).port}`;
}

it.each([
  ["Node", startPreview],
  ["workerd", startInWorkerd],
])("signs in, posts, keeps a screenshot and publishes the check, on %s", async (_runtime, start) => {
  const settings = (github) => {
    github.addRepository("shots");
    const media = { MAPLE_MEDIA_REPO: "acme/shots", MAPLE_MEDIA_TOKEN: github.addUser("media") };
    return { ...media, ...gateAppEnv(github.addApp()) };
  };
  const { github, pull, url, reviewer } = await deploy(settings, start);
  expect((await fetch(`${url}/api/maple/overlay.js`)).status).toBe(200);
  expect((await reviewer.send("POST", "/comments", DRAFT)).status).toBe(401);

  const { json, setCookies } = await reviewer.signIn("reviewer");
  expect(json).toEqual({ status: "linked" });
  expect(setCookies.find((line) => line.startsWith("maple-session="))).toMatch(/HttpOnly/);
  expect(setCookies.join()).not.toMatch(/gh[ur]_[0-9a-f]{20}/);

  const attachment = (await reviewer.send("POST", "/media", PNG, "image/png")).json;
  const posted = await reviewer.send("POST", "/comments", {
    ...DRAFT,
    attachments: [attachment],
    author: { id: "boss" },
  });
  expect(posted).toMatchObject({ status: 201, json: { branch: "feature", author: { name: "reviewer" } } });
  expect([github.comments[0].login, github.gate(pull.head)]).toEqual(["reviewer", { check: "failure" }]);
  expect((await fetch(`${url}/api/maple/media/${attachment.key}`)).status).toBe(401);
  expect((await reviewer.send("GET", `/media/${attachment.key}`)).status).toBe(200);

  await reviewer.send("DELETE", "/auth/github");
  expect((await reviewer.send("GET", "/me")).json).toMatchObject({ user: null, github: { linked: false } });
});

it("answers 404 in production, and names a missing variable in a preview", async () => {
  const production = await deploy(() => ({ MAPLE_PREVIEW: "", NODE_ENV: "production" }));
  for (const path of ["/overlay.js", "/me"]) expect((await production.reviewer.send("GET", path)).status).toBe(404);
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  const unset = await deploy(() => ({ MAPLE_SESSION_SECRET: "" }));
  expect((await unset.reviewer.send("GET", "/me")).json.reason).toContain("MAPLE_SESSION_SECRET is not set");
});

it.each([
  { VERCEL_GIT_COMMIT_REF: "topic", VERCEL_GIT_COMMIT_SHA: "abc1234", VERCEL_GIT_PULL_REQUEST_ID: "7" },
  { NETLIFY: "true", HEAD: "topic", BRANCH: "pull/7/head", COMMIT_REF: "abc1234", REVIEW_ID: "7" },
  { CF_PAGES_BRANCH: "topic", CF_PAGES_COMMIT_SHA: "abc1234", MAPLE_PULL_REQUEST: "7" },
  { GITHUB_REF: "refs/heads/topic", GITHUB_SHA: "abc1234", MAPLE_PULL_REQUEST: "7" },
])("learns what it serves from %j", async (host) => {
  const { reviewer } = await deploy(() => ({ MAPLE_BRANCH: "", ...host }));
  expect((await reviewer.send("GET", "/context")).json).toMatchObject({
    branch: "topic",
    commit: "abc1234",
    pullRequest: 7,
  });
});

it("does not take the merge commit of a pull request's job for the one that it serves", async () => {
  const job = { GITHUB_HEAD_REF: "topic", GITHUB_SHA: "abc1234", GITHUB_REF: "refs/pull/7/merge" };
  const { reviewer } = await deploy(() => ({ MAPLE_BRANCH: "", ...job }));
  expect((await reviewer.send("GET", "/context")).json).toMatchObject({
    branch: "topic",
    commit: null,
    pullRequest: 7,
  });
});

it("renews a token once for requests that come together, and signs out a forged or revoked cookie", async () => {
  const { github, reviewer } = await deploy();
  github.userTokenSeconds = 30;
  await reviewer.signIn("reviewer");
  github.userTokenSeconds = 28_800;
  const answers = await Promise.all([1, 2, 3].map(() => reviewer.send("GET", "/me")));
  expect(answers.map(({ json }) => json.github.login)).toEqual(["reviewer", "reviewer", "reviewer"]);
  expect(github.requests.filter(({ path }) => path.endsWith("/access_token"))).toHaveLength(2);

  const real = reviewer.cookies.get("maple-session");
  reviewer.cookies.set("maple-session", `${real.slice(0, -30)}${"A".repeat(30)}`);
  expect((await reviewer.send("GET", "/comments")).status).toBe(401);
  reviewer.cookies.set("maple-session", real);
  github.tokens.clear();
  expect((await reviewer.send("POST", "/comments", DRAFT)).status).toBe(401);
});

it("ties an approval to the head commit", async () => {
  const settings = (github) => ({ MAPLE_REQUIRE_APPROVAL: "true", ...gateAppEnv(github.addApp()) });
  const { github, pull, reviewer } = await deploy(settings);
  await reviewer.signIn("reviewer");
  expect((await reviewer.send("POST", "/approvals", { commit: "c".repeat(40) })).status).toBe(409);
  const { id } = (await reviewer.send("POST", "/approvals", { commit: pull.head })).json;
  expect([id, github.gate(pull.head).check]).toEqual([expect.stringMatching(/^gha_1_\d+$/), "success"]);
  await reviewer.send("DELETE", `/approvals/${id}`);
  expect(github.gate(pull.head).check).toBe("failure");
});

it("takes no approval from a bearer token, even that of a reviewer who has approved", async () => {
  const { github, token, url, reviewer } = await deploy();
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  async function approveByToken() {
    const response = await fetch(`${url}/api/maple/approvals`, { method: "POST", headers, body: "{}" });
    return [response.status, (await response.json()).error];
  }
  expect([await approveByToken(), github.comments]).toEqual([[403, "token_cannot_approve"], []]);
  await reviewer.signIn("reviewer");
  expect((await reviewer.send("POST", "/approvals")).status).toBe(201);
  expect(await approveByToken()).toEqual([403, "token_cannot_approve"]);
});

it("refreshes the gate only for a token that can push, and a failed refresh fails no resolve", async () => {
  const { github, token, url, reviewer } = await deploy((github) => gateAppEnv(github.addApp()));
  const refresh = (bearer, branch = "feature", origin = url) =>
    fetch(`${origin}/api/maple/gate/refresh`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(bearer && { authorization: `Bearer ${bearer}` }) },
      body: JSON.stringify({ branch }),
    }).then(({ status }) => status);
  const off = await startPreview(previewEnv(github));
  const reader = github.addUser("reader", { permission: "read" });
  const statuses = [
    refresh(),
    refresh("ghp_x"),
    refresh(reader),
    refresh(token, "none"),
    refresh(token, "feature", off),
  ];
  expect([...(await Promise.all(statuses)), await refresh(token)]).toEqual([401, 401, 403, 409, 404, 200]);

  await reviewer.signIn("reviewer");
  const { id } = (await reviewer.send("POST", "/comments", DRAFT)).json;
  const agent = await connectAgent({
    cwd: tempRepo().dir,
    env: { ...github.env(token), MAPLE_URL: `${off}/api/maple` },
  });
  const { json, hints } = await agent.call("resolve_comment", { id, sha: "HEAD" });
  expect(json.status).toBe("resolved");
  expect(hints.join()).toMatch(/404.*MAPLE_URL is wrong.*gateRefresh off/);
});

it("shows a claim for no more requests than the comments cost, and does not say that nobody listens", async () => {
  const { github, token, reviewer } = await deploy();
  await reviewer.signIn("reviewer");
  const comment = (await reviewer.send("POST", "/comments", DRAFT)).json;
  const { MAPLE_GITHUB_OWNER: owner, MAPLE_GITHUB_REPO: repo, MAPLE_GITHUB_API: apiUrl } = github.env();
  const store = githubStore({ owner, repo, apiUrl, token });
  const claims = [{ key: claimKey(comment), stage: "working" }];
  await store.agents.post("feature", { id: "1", agent: "1", name: "Codex", listening: true, claims });
  expect((await reviewer.send("GET", "/comments")).json.agents).toEqual({
    state: "unknown",
    progress: { [comment.id]: { stage: "working", agent: "Codex" } },
  });

  async function requestsFor(read) {
    const before = github.requests.length;
    await read();
    return github.requests.slice(before);
  }
  const forStore = await requestsFor(() => store.read("feature"));
  const forPoll = await requestsFor(() => reviewer.send("GET", "/comments"));
  expect(forPoll.map(({ status }) => status)).toEqual(forStore.map(() => 304));
});
