import { Hono } from "hono";
import { isMapleError } from "../review/error.ts";
import { decideGate } from "../review/verdict.ts";
import type { Deployment, GateAnswer, Me } from "../review/wire.ts";
import type { Snapshot } from "../stores/store.ts";
import { branchFor, type RouteEnv, servedCommit } from "./visit.ts";

export const aboutRoutes = new Hono<RouteEnv>()
  .get("/context", (c) => {
    const { served, onlyBranch } = c.var.visit;
    return c.json({
      branch: served.branch ?? onlyBranch ?? null,
      commit: served.commit ?? null,
      pullRequest: served.pullRequest ?? null,
      pullRequestUrl: served.pullRequestUrl ?? null,
    } satisfies Deployment);
  })

  .get("/me", (c) => {
    const { user, media, requireApproval, github } = c.var.visit;
    return c.json({ user, media: media !== undefined, approval: { required: requireApproval }, github } satisfies Me);
  })

  .get("/gate", async (c) => {
    const { visit } = c.var;
    const branch = branchFor(c);
    const snapshot = await visit.store.read(branch).catch((error): Snapshot => {
      if (!isMapleError(error) || error.kind === "unauthenticated" || error.kind === "forbidden") throw error;
      return { comments: [], approvals: [], hints: [], unreadable: error.message };
    });
    const head = snapshot.pullRequest?.head ?? servedCommit(visit, branch);
    const verdict = decideGate({ ...snapshot, head, requireApproval: visit.requireApproval });
    return c.json({ branch, sha: head ?? null, verdict } satisfies GateAnswer);
  });
