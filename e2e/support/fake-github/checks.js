import { canPush, invalid, reach, refusal } from "./access.js";
import { paged } from "./protocol.js";

const R = "/repos/:owner/:repo";
const CONCLUSIONS = ["action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"];

function assertCommit(sha) {
  if (!/^[0-9a-f]{40}$/.test(sha)) throw refusal(422, `No commit found for SHA: ${sha}`);
}

export function checkRoutes(api, github) {
  api.post(`${R}/statuses/:sha`, async (c) => {
    reach(c, github, "statuses", "write");
    if (!canPush(c, github)) throw refusal(404, "Not Found");
    const status = { context: "default", ...(await c.req.json()), sha: c.req.param("sha"), id: github.nextId() };
    assertCommit(status.sha);
    if (!["error", "failure", "pending", "success"].includes(status.state)) throw invalid("state is not in the list");
    if (status.description?.length > 140) throw invalid("description is too long (maximum is 140 characters)");
    if (github.statuses.filter(({ sha, context }) => sha === status.sha && context === status.context).length >= 1000) {
      throw invalid("This SHA and context has reached the maximum number of statuses.");
    }
    github.statuses.push(status);
    return c.json(status, 201);
  });

  api.get(`${R}/commits/:sha/status`, (c) => {
    reach(c, github, "statuses");
    const all = github.statuses.filter(({ sha }) => sha === c.req.param("sha"));
    return c.json({ statuses: paged(c, [...new Map(all.map((status) => [status.context, status])).values()]) });
  });

  async function runOf(c) {
    reach(c, github);
    if (!c.var.caller?.app) throw refusal(403, "You must authenticate via a GitHub App.");
    reach(c, github, "checks", "write");
    const run = await c.req.json();
    if (run.status === "completed" && !run.conclusion) throw invalid("conclusion is required");
    if (run.conclusion && !CONCLUSIONS.includes(run.conclusion)) throw invalid("conclusion is not in the list");
    if (run.output && !(run.output.title && run.output.summary)) throw invalid("output needs a title and a summary");
    if (run.output?.summary.length > 65_535) throw invalid("Only 65535 characters are allowed");
    return run.conclusion ? { ...run, status: "completed" } : run;
  }

  api.post(`${R}/check-runs`, async (c) => {
    const run = { status: "queued", ...(await runOf(c)), id: github.nextId(), app: { id: c.var.caller.app.id } };
    assertCommit(run.head_sha);
    if (!run.name) throw invalid("name is required");
    github.checkRuns.push(run);
    return c.json(run, 201);
  });

  api.patch(`${R}/check-runs/:id`, async (c) => {
    const changes = await runOf(c);
    const run = github.checkRuns.find(({ id }) => id === Number(c.req.param("id")));
    if (!run) throw refusal(404, "Not Found");
    const { id } = c.var.caller.app;
    if (run.app.id !== id) {
      throw refusal(
        403,
        `Invalid app_id \`${id}\` - check run can only be modified by the GitHub App that created it.`,
      );
    }
    // A completed run never goes back to being in progress.
    return c.json(Object.assign(run, changes, run.status === "completed" && { status: "completed" }));
  });

  api.get(`${R}/commits/:sha/check-runs`, (c) => {
    reach(c, github, "checks");
    const { check_name, app_id, filter = "latest" } = c.req.query();
    const all = github.checkRuns
      .filter((run) => run.head_sha === c.req.param("sha") && run.name === (check_name ?? run.name))
      .filter((run) => !app_id || run.app.id === Number(app_id));
    const runs = filter === "all" ? all : [...new Map(all.map((run) => [`${run.app.id} ${run.name}`, run])).values()];
    return c.json({ total_count: runs.length, check_runs: paged(c, runs.reverse()) });
  });
}
