import { Hono } from "hono";
import * as z from "zod/mini";
import type { GateAnswer } from "../../gate/judge.ts";
import type { GitHubRepository } from "../../github/index.ts";
import { isDenied, readAccess, statusOf } from "../../github/index.ts";
import { assertBranch } from "../../review/branch-name.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import { invalid, parse, readJson } from "../body.ts";
import { noSuchPath } from "../errors.ts";
import type { GitHubHandlerOptions } from "../options.ts";
import type { CallerWith } from "./callers.ts";
import { bearerOf } from "./callers.ts";
import type { PublishAsApp } from "./gate-app.ts";

const refreshSchema = z.object({ branch: z.optional(z.string()) });

function unauthenticated(problem: string): MapleError {
  const fix = "Send a current GitHub token as authorization: Bearer.";
  return new MapleError("unauthenticated", { kind: "unauthenticated", problem, fix });
}

async function assertCanPush(repository: GitHubRepository): Promise<void> {
  const access = await readAccess(repository).catch((error) => {
    if (statusOf(error) === 401) throw unauthenticated("GitHub rejected the token.");
    if (!isDenied(error)) throw error;
  });
  if (access?.canPush) return;
  throw new MapleError("cannot_push", {
    kind: "forbidden",
    problem: `The token cannot push to ${repository.fullName}, so the gate was not refreshed.`,
    fix: "Use the token of somebody with write access.",
  });
}

/** To the caller, 401, 403 and 404 are about their own token and address. The App's troubles must not look like those. */
function asRoutesOwnFault(error: unknown): never {
  if (!isMapleError(error) || statusOf(error) === undefined) throw error;
  throw new MapleError("gate_not_published", { kind: "unavailable", problem: error.problem, fix: error.fix });
}

export function refreshRoutes(
  options: GitHubHandlerOptions,
  callerWith: CallerWith,
  publish: PublishAsApp | undefined,
): Hono {
  return new Hono().post("/gate/refresh", async (c) => {
    if (!options.gateRefresh) return noSuchPath();
    const token = bearerOf(c.req.raw);
    if (!token) throw unauthenticated("The request has no token.");
    const { repository, store } = callerWith(token, options.pullRequest);
    await assertCanPush(repository);
    const named = parse(refreshSchema, await readJson(c.req.raw)).branch || options.branch;
    if (!named) throw invalid("the request names no branch");
    if (!publish) {
      throw new MapleError("no_gate_app", {
        kind: "not_found",
        problem: "This route has no gate App, so it cannot publish the check.",
        fix: "Set MAPLE_GATE_APP_ID, MAPLE_GATE_INSTALLATION_ID and MAPLE_GATE_PRIVATE_KEY for it.",
      });
    }
    const published = publish(assertBranch(named), store, options.pullRequest);
    const { sha, verdict, sharedWith } = await published.catch(asRoutesOwnFault);
    return c.json({ branch: named, sha, verdict, sharedWith } satisfies GateAnswer);
  });
}
