/** @jsxImportSource hono/jsx */
import type { Context, MiddlewareHandler } from "hono";
import type { Author } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import { webPage } from "../../review/hosts.ts";
import { ownPath, type SignInDestination } from "../access/destination.ts";
import { type Grant, grantsOf, ownerOf, reaches } from "../access/grants.ts";
import { signInApp } from "../access/members.ts";
import { rememberReturn } from "../access/return-address.ts";
import { ownOrigin, type Team, type TeamEnv } from "../team.ts";
import { SignInView } from "./sign-in-views.tsx";

/** Somebody who is signed in on the server's own pages. */
export interface Viewer {
  user: Author;
  isOwner: boolean;
  /** Empty for the owner of a server that has no project yet. */
  grants: Grant[];
}

export type ViewerEnv = TeamEnv & { Variables: { viewer: Viewer } };

/** The page that was asked for, or that a form was sent from. A picture or an icon is nowhere to return to. */
function wantedPage(team: Team, c: Context): SignInDestination {
  if ((c.req.header("sec-fetch-dest") ?? "document") !== "document") return {};
  const { pathname, search } = new URL(c.req.url);
  const referer = webPage(c.req.header("referer"));
  const form = referer?.origin === ownOrigin(team, c) ? referer.pathname + referer.search : undefined;
  const path = ownPath(c.req.method === "GET" ? pathname + search : form);
  return path === "/" ? {} : { path };
}

export function signedIn(team: Team): MiddlewareHandler<ViewerEnv> {
  return async (c, next) => {
    const session = c.var.browser?.session;
    const grants = await grantsOf(team.storage.registry, session);
    const owner = ownerOf(session);
    const user = owner ?? grants[0]?.user;
    if (!user) {
      const destination = wantedPage(team, c);
      rememberReturn(team, c, destination);
      return c.html(<SignInView destination={destination} github={Boolean(signInApp(team))} />, 401);
    }
    c.set("viewer", { user, isOwner: owner !== undefined, grants });
    return next();
  };
}

/** Follows `signedIn`. */
export const ownersOnly: MiddlewareHandler<ViewerEnv> = (c, next) => {
  if (c.var.viewer.isOwner) return next();
  throw new MapleError("not_an_owner", {
    kind: "forbidden",
    problem: "Only an owner of this server can see or change this.",
    fix: "Ask an owner to do it. Whoever runs the server gets an owner's link from `maple serve owner`.",
  });
};

/** The refusal is the same for a project that does not exist, so that nobody learns the names of others'. */
export function grantsWithin({ grants }: Viewer, project: string, branch?: string): [Grant, ...Grant[]] {
  const [first, ...rest] = grants.filter(
    (grant) => grant.project.id === project && (!branch || reaches(grant, branch)),
  );
  if (first) return [first, ...rest];
  throw new MapleError("no_access", {
    kind: "forbidden",
    problem: "You have no access to this project or branch.",
    fix: "Ask the team for an invitation to it.",
  });
}
