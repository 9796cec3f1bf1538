import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { judge } from "../../src/gate/judge.ts";
import { randomSeed } from "../../src/review/seed.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

const REVIEWER = { id: "reviewer", name: "Reviewer", provenance: "server" };

function cloneOf(origin, name, ...options) {
  const dir = tempDir();
  const git = (...args) => execFileSync("git", args, { cwd: dir, encoding: "utf8", stdio: "pipe" }).trim();
  const identity = [`user.name=${name}`, `user.email=${name}@example.test`, "commit.gpgsign=false"];
  git("clone", ...identity.flatMap((setting) => ["-c", setting]), ...options, `file://${origin}`, ".");
  const read = (path) => readFileSync(join(dir, path), "utf8");
  let commits = 0;
  return {
    dir,
    git,
    read,
    write: (files) => writeFiles(dir, files),
    replace(path, from, to) {
      if (!read(path).includes(from)) throw new Error(`${path} does not have ${from}`);
      writeFiles(dir, { [path]: read(path).replace(from, to) });
    },
    commit(...more) {
      git("add", "-A");
      git("commit", "--allow-empty", "-m", `Change ${++commits} by ${name}`, ...more);
      return git("rev-parse", "HEAD");
    },
    push: () => git("push", "--force", "origin", "HEAD"),
  };
}

/**
 * A pull request from `feature` into `main`, with a real repository behind the stand-in for GitHub, a developer's clone
 * with an agent in it, and a reviewer.
 */
export async function startTeam({ onMain, onFeature, isPrivate = true }) {
  const github = await startFakeGitHub({ isPrivate });
  github.origin = tempDir();
  const inOrigin = (...args) => execFileSync("git", args, { cwd: github.origin, encoding: "utf8" }).trim();
  inOrigin("init", "--quiet", "--bare", "-b", "main");
  const dev = cloneOf(github.origin, "dev");
  for (const [branch, files] of Object.entries({ main: onMain, feature: onFeature })) {
    dev.git("checkout", "-B", branch);
    dev.write(files);
    dev.commit();
    dev.git("push", "-u", "origin", branch);
  }
  const pull = github.openPull();
  const head = () => readFileSync(join(github.origin, "refs/heads", pull.branch), "utf8").trim();
  Object.defineProperty(pull, "head", { get: head, enumerable: true });

  const storeWith = (token) => githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token });
  const store = storeWith(github.addUser("reviewer"));
  const judges = [github.actionsToken(), github.addApp().token()].map(storeWith);
  const env = github.env(github.addUser("dev"));
  const change = async (action) =>
    (await act(store, pull.branch, REVIEWER, [{ seed: randomSeed(), ...action }])).comments[0];

  return {
    github,
    pull,
    dev,
    env,
    store,
    change,
    inOrigin,
    clone: (name, ...options) => cloneOf(github.origin, name, "--branch", pull.branch, ...options),
    agent: (cwd = dev.dir) => connectAgent({ cwd, env }),
    post: (body, path) =>
      change({ type: "post", draft: { body, commit: pull.head, anchor: path && { source: `${path}:1:1` } } }),
    maple: (...args) => runBin("maple", args, { cwd: dev.dir, env }),
    hook: async () => JSON.parse((await runBin("maple-stop-hook", [], { cwd: dev.dir, env })).stdout),

    /** The gate's reason, as the workflow judges, which may read the code, and as the gate App does, which may not. */
    async gate() {
      const judged = await Promise.all(judges.map((each) => judge(each, { pullRequest: pull.number }, {})));
      const [byWorkflow, byApp] = judged.map(({ verdict, unreadable }) => unreadable ?? verdict.reason);
      return byWorkflow === byApp ? byWorkflow : `${byWorkflow}, but ${byApp} without the code`;
    },
  };
}
