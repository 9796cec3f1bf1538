// A small stand-in for GitHub Actions. It runs a repository's real workflow files with GitHub's own expression library.
import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { parse } from "yaml";
import { tempDir } from "../support/repo.ts";

const STATUS_FUNCTIONS = ["success", "failure", "cancelled"];
/** For these, GitHub takes the workflow from the default branch. For the others, from the pull request. */
const TRUSTED_EVENTS = ["issue_comment", "workflow_run"];

function evaluate(expression, job) {
  const results = { success: !job.failed, failure: job.failed, cancelled: false };
  const functions = STATUS_FUNCTIONS.map((name) => ({
    name,
    minArgs: 0,
    maxArgs: 0,
    call: () => new data.BooleanData(results[name]),
  }));
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(job.contexts), functions).parse();
  const contexts = JSON.parse(JSON.stringify(job.contexts), data.reviver);
  return new Evaluator(tree, contexts, new Map(functions.map((each) => [each.name, each]))).evaluate().coerceString();
}

const fill = (text, job) => `${text}`.replace(/\$\{\{(.*?)\}\}/gs, (_, expression) => evaluate(expression, job));

function holds(condition, job) {
  const expression = (condition ?? "true").replace(/^\$\{\{(.*)\}\}$/s, "$1");
  const asksForStatus = STATUS_FUNCTIONS.some((name) => expression.includes(`${name}(`));
  return evaluate(`${asksForStatus ? "" : "success() && "}!!(${expression})`, job) === "true";
}

function runScript(step, job) {
  const file = join(job.env.RUNNER_TEMP, "step");
  writeFileSync(file, fill(step.run, job));
  const [command, ...args] = (step.shell ?? "bash -e {0}").split(" ").map((word) => word.replace("{0}", file));
  const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value, job)]);
  const env = { ...process.env, ...job.env, ...Object.fromEntries(own) };
  const cwd = join(job.env.GITHUB_WORKSPACE, fill(step["working-directory"] ?? "", job));
  return new Promise((resolve) => {
    execFile(command, args, { cwd, env }, (error, stdout, stderr) => {
      job.log += stdout + stderr;
      job.failed ||= error !== null;
      resolve();
    });
  });
}

/** `github` is the fake, and `dir` the repository, whose default branch is main. `app` is the gate App, if any. */
export function actionsFor({ github, dir, vars = {}, app }) {
  const repository = { id: 1, name: github.repo, full_name: `${github.owner}/${github.repo}`, default_branch: "main" };
  const folder = join(dir, ".github/workflows");
  const workflows = readdirSync(folder).map((name) => parse(readFileSync(join(folder, name), "utf8")));

  const actions = {
    "actions/setup-node": () => {},
    "actions/checkout": (step, job) => {
      const branch = fill(step.with?.ref ?? "", job).replace("refs/heads/", "") || "main";
      execFileSync("git", ["clone", "--quiet", "--branch", branch, dir, job.env.GITHUB_WORKSPACE]);
    },
    "actions/create-github-app-token": (step, job) => {
      job.contexts.steps[step.id] = { outputs: { token: app.token() } };
    },
  };

  async function runJob(workflow, { if: condition, steps }, eventName, event) {
    const permissions = Object.entries(workflow.permissions).map(([name, level]) => [name.replace("-", "_"), level]);
    if (!TRUSTED_EVENTS.includes(eventName) && permissions.length > 0) {
      throw new Error(`A pull request's own copy of "${workflow.name}" runs with permissions on ${eventName}.`);
    }
    const temp = tempDir();
    const env = {
      GITHUB_ACTIONS: "true",
      GITHUB_API_URL: github.apiUrl,
      GITHUB_EVENT_NAME: eventName,
      GITHUB_EVENT_PATH: join(temp, "event.json"),
      GITHUB_REF: "refs/heads/main",
      GITHUB_REPOSITORY: repository.full_name,
      GITHUB_SHA: execFileSync("git", ["rev-parse", "main"], { cwd: dir, encoding: "utf8" }).trim(),
      GITHUB_WORKSPACE: tempDir(),
      RUNNER_TEMP: temp,
    };
    writeFileSync(env.GITHUB_EVENT_PATH, JSON.stringify(event));
    const context = {
      api_url: github.apiUrl,
      event,
      event_name: eventName,
      repository: repository.full_name,
      repository_owner: github.owner,
      run_id: "77",
      server_url: github.webUrl,
      token: github.actionsToken(Object.fromEntries(permissions)),
    };
    const allVars = { ...vars, ...(app && { MAPLE_GATE_APP_ID: `${app.id}` }) };
    const job = { env, contexts: { github: context, vars: allVars, secrets: {}, steps: {} }, failed: false, log: "" };
    if (!holds(condition, job)) return [];
    for (const step of steps) {
      if (holds(step.if, job)) await (step.uses ? actions[step.uses.split("@")[0]] : runScript)(step, job);
    }
    return [{ workflow: workflow.name, failed: job.failed, log: job.log, workspace: env.GITHUB_WORKSPACE }];
  }

  function listensTo({ on }, eventName, { action, workflow_run }) {
    if (!(eventName in on)) return false;
    const { types = [action], workflows: names } = on[eventName] ?? {};
    return types.includes(action) && (!names || names.includes(workflow_run.name));
  }

  /** Gives the jobs that ran. `run` is what the `workflow_run` event says of a run that this event starts. */
  async function send(eventName, payload, run, { awaitsApproval = false } = {}) {
    const event = { ...payload, repository };
    const jobs = [];
    for (const workflow of workflows.filter((each) => listensTo(each, eventName, event))) {
      const announce = (action) => {
        const workflow_run = { id: 76, name: workflow.name, event: eventName, repository, ...run };
        return run ? send("workflow_run", { action, workflow_run }) : [];
      };
      jobs.push(...(await announce("requested")));
      if (awaitsApproval) continue;
      for (const job of Object.values(workflow.jobs)) jobs.push(...(await runJob(workflow, job, eventName, event)));
      jobs.push(...(await announce("completed")));
    }
    return jobs;
  }

  return {
    pullRequest(action, { number, branch, head, fork, state }, { base = "main", ...options } = {}) {
      const repo = fork ? { id: 2, name: github.repo, full_name: `${fork}/${github.repo}` } : repository;
      const pull_request = {
        number,
        state,
        head: { ref: branch, sha: head, repo },
        base: { ref: base, repo: repository },
      };
      // GitHub lists neither a fork's pull request here, nor a closed one.
      const pull_requests = fork || state !== "open" ? [] : [pull_request];
      const run = { head_branch: branch, head_sha: head, head_repository: repo, pull_requests };
      return send("pull_request", { action, number, pull_request }, run, options);
    },
    comment({ number, state }, { onIssue = false, action = "created" } = {}) {
      const pull_request = onIssue
        ? undefined
        : { url: `${github.apiUrl}/repos/${repository.full_name}/pulls/${number}` };
      const comment = { id: 9, body: "$(exit 1)" };
      return send("issue_comment", { action, issue: { number, state, pull_request }, comment });
    },
    mergeGroup(sha) {
      const branch = `gh-readonly-queue/main/pr-1-${sha}`;
      const merge_group = { head_sha: sha, head_ref: `refs/heads/${branch}`, base_ref: "refs/heads/main" };
      const run = { head_branch: branch, head_sha: sha, head_repository: repository, pull_requests: [] };
      return send("merge_group", { action: "checks_requested", merge_group }, run);
    },
  };
}
