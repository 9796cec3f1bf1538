import { Hono } from "hono";
import * as z from "zod/mini";
import { sameCommit } from "../review/commit.ts";
import { MapleError } from "../review/error.ts";
import { randomSeed } from "../review/seed.ts";
import { parse, readJson } from "./body.ts";
import { branchFor, claimedCommit, type RouteEnv, save, servedCommit, type Visit, writer } from "./visit.ts";

const text = z.optional(z.string());
const approveSchema = z.object({ branch: text, note: text, commit: text });

/** An approval says that a person has looked, so the agent whose work it is must not be able to give one. */
export function assertMayApprove({ hasToken }: Visit): void {
  if (!hasToken) return;
  throw new MapleError("token_cannot_approve", {
    kind: "forbidden",
    problem: "Nothing was approved: this request came with a token, and only a reviewer who is signed in can approve.",
    fix: "Have a reviewer sign in on the branch's preview and press Approve.",
  });
}

export const approvalRoutes = new Hono<RouteEnv>()
  .get("/approvals", async (c) => {
    const { approvals } = await c.var.visit.store.read(branchFor(c));
    return c.json({ approvals: approvals.filter(({ commit }) => commit) });
  })

  .post("/approvals", async (c) => {
    const { visit } = c.var;
    const user = writer(visit);
    assertMayApprove(visit);
    const { note, commit, ...request } = parse(approveSchema, await readJson(c.req.raw));
    const branch = branchFor(c, request.branch);
    const { approvals, pullRequest } = await visit.store.read(branch);
    // If only the page knows its commit, the page is believed. The gate counts an approval only if it names the head.
    const head = pullRequest?.head ?? servedCommit(visit, branch) ?? claimedCommit(commit);
    if (!head) {
      throw new MapleError("no_head_commit", {
        kind: "conflict",
        problem: "Nothing was approved: an approval is for one commit, and this branch has no known head commit.",
        fix: "Open a pull request for the branch, or set MAPLE_COMMIT for the route.",
      });
    }
    if (commit !== undefined && !sameCommit(commit, head)) {
      const isCheckedOut = visit.served.checkout && sameCommit(head, servedCommit(visit, branch));
      throw new MapleError("not_the_head", {
        kind: "conflict",
        problem: `Nothing was approved: the branch has moved on to ${head.slice(0, 7)}.`,
        fix: isCheckedOut
          ? "Look at the page again, then approve."
          : "Reload the preview once that commit is deployed, look again, then approve.",
      });
    }
    const standing = approvals.find((each) => each.author.id === user.id && each.commit === head && each.note === note);
    const approve = { type: "approve", seed: randomSeed(), commit: head, note } as const;
    return c.json(standing ?? (await save(visit, branch, [approve])).approvals[0], 201);
  })

  .delete("/approvals/:id", async (c) => {
    const { approvals } = await save(c.var.visit, branchFor(c), [{ type: "unapprove", id: c.req.param("id") }]);
    return c.json(approvals[0]);
  });
