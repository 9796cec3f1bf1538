import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { randomSeed } from "../../src/review/seed.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { ROOT, runBin } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { listen } from "../support/listen.ts";
import { tempDir, tempRepo, writeFiles } from "../support/repo.ts";
import { actionsFor } from "./actions-runner.ts";
import { bin } from "./app-copy.js";

// The build without its dependencies, so that no test here needs a registry. install.test.ts installs the whole.
const MAPLE = { name: "maple-loop", version: "0.1.0", type: "module", files: ["dist"] };

function mapleTarball(more = {}) {
  const dir = tempDir();
  writeFiles(dir, { "package/package.json": JSON.stringify({ ...MAPLE, ...more }) });
  cpSync(join(ROOT, "dist"), join(dir, "package/dist"), { recursive: true });
  return execFileSync("tar", ["-cz", "package"], { cwd: dir, maxBuffer: 2 ** 26 });
}

/** Serves a repository by git's protocol for HTTP, since Yarn takes no file: address. */
function serveGit(dir) {
  return listen(async (request) => {
    const uploadPack = (args, input) =>
      execFileSync("git", ["upload-pack", "--stateless-rpc", ...args, dir], { input });
    const answer = (kind, body) =>
      new Response(body, { headers: { "content-type": `application/x-git-upload-pack-${kind}` } });
    if (request.method === "POST") return answer("result", uploadPack([], Buffer.from(await request.arrayBuffer())));
    return answer("advertisement", `001e# service=git-upload-pack\n0000${uploadPack(["--advertise-refs"])}`);
  });
}

/** A repository in which, as in the real one, `prepare` makes dist. `breakIt` pushes a version that cannot run. */
async function mapleRepository() {
  const manifest = (prepare) => ({ "package.json": JSON.stringify({ ...MAPLE, scripts: { prepare } }) });
  const lock = JSON.stringify({ name: MAPLE.name, lockfileVersion: 3, packages: {} });
  const { dir, commit } = tempRepo(
    { ...manifest(`cp -R "${join(ROOT, "dist")}" dist`), "package-lock.json": lock },
    "main",
  );
  return { url: `git+${await serveGit(dir)}/maple.git#main`, breakIt: () => commit(manifest("exit 1")) };
}

/** Its install script moves the program, where that is allowed to run. */
function bunPath() {
  const unmoved = readdirSync(bin("@oven")).map((name) => bin(`@oven/${name}/bin/bun`));
  return unmoved.find(existsSync) ?? bin("bun/bin/bun.exe");
}

const LOCK_COMMANDS = {
  npm: () => ["npm", "install", "--package-lock-only", "--ignore-scripts", "--no-audit"],
  pnpm: () => [
    "node",
    bin("pnpm/bin/pnpm.cjs"),
    "install",
    "--lockfile-only",
    "--no-frozen-lockfile",
    "--ignore-scripts",
  ],
  "yarn 1": () => ["node", bin("yarn/bin/yarn.js"), "install", "--ignore-scripts"],
  "yarn 4": () => ["node", bin("@yarnpkg/cli-dist/bin/yarn.js"), "install", "--mode=update-lockfile", "--no-immutable"],
  bun: () => [bunPath(), "install", "--lockfile-only", "--ignore-scripts"],
};

/** An app whose lockfile its own package manager wrote, with the workflows that `init` wrote, on a fake GitHub. */
async function project({ spec = "file:vendor/maple.tgz", manager, folder = "", files = {}, ...settings } = {}) {
  const manifest = {
    name: "web",
    version: "1.0.0",
    scripts: { postinstall: "exit 1" },
    devDependencies: { "maple-loop": spec },
  };
  const workspace = {
    "package.json": '{ "private": true, "workspaces": ["apps/*"] }',
    ...(manager === "pnpm" && { "pnpm-workspace.yaml": "packages:\n  - apps/*\n" }),
  };
  const repo = tempRepo(
    {
      ".gitignore": "node_modules\n.yarn\n.pnp.*\n",
      ...(spec.includes("vendor/") && { "vendor/maple.tgz": mapleTarball() }),
      ...(folder && workspace),
      [join(folder, "package.json")]: JSON.stringify(manifest),
      ...files,
    },
    "main",
  );
  if (manager) {
    const [command, ...args] = LOCK_COMMANDS[manager]();
    const cache = tempDir();
    const env = { ...process.env, XDG_CACHE_HOME: cache, XDG_DATA_HOME: cache, BUN_INSTALL_CACHE_DIR: cache };
    await promisify(execFile)(command, args, { cwd: repo.dir, env }).catch((error) => {
      throw new Error(`${error.message}${error.stdout}`);
    });
  }
  await runBin("maple", ["init", "--yes", "--workflow"], { cwd: join(repo.dir, folder) });
  repo.commit();

  const github = await startFakeGitHub({ isPrivate: false });
  const token = github.addUser("reviewer");
  const app = settings.hasApp ? github.addApp() : undefined;
  const post = ({ branch, number }) => {
    const store = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token, pullRequest: number });
    const by = { id: "reviewer", name: "Reviewer", provenance: "server" };
    return act(store, branch, by, [{ type: "post", seed: randomSeed(), draft: { body: "Fix" } }]);
  };
  return { ...repo, github, post, actions: actionsFor({ github, dir: repo.dir, app, vars: settings.vars }) };
}

/** The log of each job that failed. */
const failures = (jobs) => jobs.filter(({ failed }) => failed).map(({ log }) => log);

async function expectPublishesOnPush({ github, actions }) {
  const pull = github.openPull();
  const jobs = await actions.pullRequest("opened", pull);
  expect(failures(jobs)).toEqual([]);
  expect(github.gate(pull.head)).toEqual({ status: "success" });
  expect(
    execFileSync("git", ["status", "--short", "--ignored"], { cwd: jobs.at(-1).workspace, encoding: "utf8" }),
  ).toBe("");
}

describe.each(Object.keys(LOCK_COMMANDS))("an app that uses %s", (manager) => {
  const yarnSettings = 'approvedGitRepositories: ["**"]\nunsafeHttpWhitelist: [127.0.0.1]\nenableGlobalCache: false\n';
  const files = manager === "yarn 4" ? { ".yarnrc.yml": yarnSettings } : {};

  it("gets Maple at the locked commit of a git URL, in a workspace", async () => {
    const maple = await mapleRepository();
    const app = await project({ manager, files, spec: maple.url, folder: "apps/web" });
    maple.breakIt();
    await expectPublishesOnPush(app);
  });

  it("gets Maple from a tarball in the repository", async () => {
    await expectPublishesOnPush(await project({ manager, files }));
  });
});

it("gets a tarball from an address, and refuses one that is not what was locked", async () => {
  let tarball = mapleTarball();
  const app = await project({ manager: "npm", spec: `${await listen(() => new Response(tarball))}/maple.tgz` });
  await expectPublishesOnPush(app);
  tarball = mapleTarball({ description: "Replaced" });
  const jobs = await app.actions.pullRequest("opened", app.github.openPull({ branch: "next" }));
  expect(failures(jobs)).toEqual([expect.stringContaining("not the one in the lockfile")]);
});

it.each([
  ["^0.1.0", "as a git URL or a tarball"],
  ["git+file:///nowhere.git#main", "does not pin maple-loop to one commit"],
  ["file:../maple.tgz", "is not in the repository"],
])("installs nothing for %s, and says why", async (spec, reason) => {
  const { github, actions } = await project({ spec });
  expect(failures(await actions.pullRequest("opened", github.openPull()))).toEqual([expect.stringContaining(reason)]);
});

it("takes a folder's name as text", async () => {
  const folder = `apps/it's "$\{{ github.token }}" $(exit 1)`;
  await expectPublishesOnPush(await project({ spec: "file:../../vendor/maple.tgz", folder }));
});

it("follows a fork's pull request from before its workflows are approved, and on into the merge queue", async () => {
  const { github, actions, post } = await project();
  github.openPull({ branch: "gh-readonly-queue/main/x", fork: "somebody" });
  const pull = github.openPull({ branch: "gh-readonly-queue/main/x", fork: "newcomer" });
  const statusAfter = async (jobs, sha = pull.head) => [...failures(await jobs), github.gate(sha).status].join();

  expect(await statusAfter(actions.pullRequest("opened", pull, { awaitsApproval: true }))).toBe("success");
  await post(pull);
  expect(await statusAfter(actions.comment(pull))).toBe("failure");
  pull.head = "b".repeat(40);
  expect(await statusAfter(actions.pullRequest("synchronize", pull))).toBe("failure");
  expect(await statusAfter(actions.mergeGroup("c".repeat(40)), "c".repeat(40))).toBe("success");
  expect(await actions.comment({ number: 9, state: "open" }, { onIssue: true })).toEqual([]);
});

it("runs nothing from the base of a stacked pull request", async () => {
  const app = await project();
  app.git("switch", "-c", "lower");
  app.commit({ "vendor/maple.tgz": "Another program" });
  app.git("switch", "main");
  const pull = app.github.openPull({ branch: "upper" });
  expect(failures(await app.actions.pullRequest("opened", pull, { base: "lower" }))).toEqual([]);
  expect(app.github.gate(pull.head).status).toBe("success");
});

it("publishes for the next pull request when a comment is resolved on the closed one that it came from", async () => {
  const { github, actions, post } = await project();
  const first = github.openPull();
  const [{ id, author }] = (await post(first)).comments;
  github.closePull(first);
  expect([failures(await actions.comment(first, { action: "edited" })), github.statuses]).toEqual([[], []]);
  const second = github.openPull();
  await actions.pullRequest("opened", second);
  expect(github.gate(second.head).status).toBe("failure");

  const store = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token: github.addToken("reviewer") });
  await act(store, "feature", author, [{ type: "resolve", id, resolution: { sha: second.head } }]);
  await actions.comment(first, { action: "edited" });
  expect(github.gate(second.head).status).toBe("success");
});

it("publishes again for the other pull request on a commit when one is closed, as the gate App", async () => {
  const { github, actions, post } = await project({ hasApp: true });
  const first = github.openPull();
  const twin = github.openPull({ branch: "twin", head: first.head });
  await post(first);
  await actions.pullRequest("opened", twin);
  expect(github.gate(twin.head)).toEqual({ check: "failure" });
  first.state = "closed";
  await actions.pullRequest("closed", first);
  expect(github.gate(twin.head)).toEqual({ check: "success" });

  twin.state = "closed";
  const written = () => github.requests.filter(({ method }) => method !== "GET").length;
  const before = written();
  expect([failures(await actions.pullRequest("closed", twin)), written()]).toEqual([[], before]);
});

it.each([
  [{ status: "error" }, false],
  [{ check: "failure" }, true],
])("holds the merge with %j when it fails after a comment", async (held, hasApp) => {
  const { github, actions } = await project({ hasApp, vars: { MAPLE_REQUIRE_APPROVAL: "1" } });
  const pull = github.openPull();
  expect(failures(await actions.comment(pull))).toEqual([expect.stringContaining("neither true nor false")]);
  expect(github.gate(pull.head)).toEqual(held);
});
