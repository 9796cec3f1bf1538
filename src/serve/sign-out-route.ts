import { Hono } from "hono";
import type { SignOutAnswer } from "../review/wire.ts";
import type { RouteEnv } from "../route/visit.ts";
import type { Team } from "./team.ts";
import type { TeamVisit } from "./visit.ts";

export const SIGN_OUT_PATH = "/auth/session";

/** Signing out from a preview. */
export const signOutRoute = ({ storage: { registry } }: Team) =>
  new Hono<RouteEnv>().delete(SIGN_OUT_PATH, async (c) => {
    const { pass, session } = (c.var.visit as TeamVisit).caller;
    if (!pass || !session) return c.json({});
    if (!session.owner) {
      // The whole session, or the next "Sign in" on a shared computer would let anybody straight back in.
      await registry.remove("session", session.id);
      return c.json({});
    }
    // An owner needs a new link to get back in, and a preview's own code can make this request.
    for (const { id, session: its, origin, project } of await registry.list("pass")) {
      if (its === session.id && origin === pass.origin && project === pass.project) await registry.remove("pass", id);
    }
    return c.json({ isStillOwner: true } satisfies SignOutAnswer);
  });
