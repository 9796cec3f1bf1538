import { expect, it } from "vitest";
import { randomSeed } from "../../src/review/seed.ts";
import { githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempRepo } from "../support/repo.ts";
import { startTeam } from "./team.ts";

const NAME = "maple/visual-review";
const JOB = { contents: "write", pull_requests: "write", statuses: "write" };

/** An agent with a workflow's token pushes a fix, which starts no workflow, and resolves the comment. */
async function resolveInJob({ publishedAs, permissions, env = {} }) {
  const github = await startFakeGitHub();
  const repo = tempRepo({ "app.css": "p {}" });
  const pull = github.openPull({ head: repo.head });
  const store = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token: github.addUser("reviewer") });
  const post = { type: "post", seed: randomSeed(), draft: { body: "Fix", commit: repo.head } };
  const [{ id }] = (await act(store, "feature", { id: "reviewer", name: "Reviewer", provenance: "server" }, [post]))
    .comments;
  if (publishedAs === "status") github.statuses.push({ sha: repo.head, context: NAME, state: "failure" });
  if (publishedAs === "check") github.checkRuns.push({ id: 1, head_sha: repo.head, name: NAME, app: { id: 1 } });

  pull.head = repo.commit({ "app.css": "p { color: blue }" });
  const token = github.actionsToken({ ...JOB, ...permissions });
  const agent = await connectAgent({ cwd: repo.dir, env: { ...github.env(token), ...env } });
  const { json, hints } = await agent.call("resolve_comment", { id, sha: "HEAD" });
  expect(json.status).toBe("resolved");
  return { gate: github.gate(pull.head), hints: hints.join() };
}

it.each([{ publishedAs: "status" }, { permissions: { checks: "read" } }])(
  "publishes the status after a resolve with a workflow's token: %j",
  async (job) => {
    expect((await resolveInJob(job)).gate).toEqual({ status: "success" });
  },
);

it.each([
  [{ publishedAs: "check", permissions: { checks: "read" } }, "MAPLE_GATE_TOKEN"],
  [{ publishedAs: "check" }, "checks: read"],
  [{ publishedAs: "status", env: { MAPLE_GATE_APP_ID: "1" } }, "MAPLE_GATE_TOKEN"],
])("puts no status where a gate App may publish: %j", async (job, cure) => {
  expect(await resolveInJob(job)).toEqual({ gate: {}, hints: expect.stringContaining(cure) });
});

it.each([
  ["false", "success"],
  ["true", "pending"],
])("publishes after a push that follows the resolve, with the workflow's approval rule of %s", async (rule, state) => {
  const { github, dev, pull, post } = await startTeam({
    onMain: { "a.css": "a {}\n" },
    onFeature: { "b.css": "b {}\n" },
  });
  const { id } = await post("Fix");
  const workflow = { ...github.env(github.actionsToken()), MAPLE_PULL_REQUEST: "1", MAPLE_REQUIRE_APPROVAL: rule };
  await runBin("maple", ["gate", "--publish"], { cwd: dev.dir, env: workflow });

  const job = { cwd: dev.dir, env: github.env(github.actionsToken(JOB)) };
  dev.write({ "b.css": "b { color: blue }\n" });
  dev.commit();
  await (await connectAgent(job)).call("resolve_comment", { id, sha: "HEAD" });
  dev.push();
  expect(github.gate(pull.head).status).toBeUndefined();
  expect((await runBin("maple-stop-hook", [], job)).stdout).toBe("{}\n");
  expect(github.gate(pull.head).status).toBe(state);
});
