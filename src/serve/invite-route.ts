import { Hono } from "hono";
import * as z from "zod/mini";
import { MapleError } from "../review/error.ts";
import { webPage } from "../review/hosts.ts";
import type { NewInvitation } from "../review/invitation.ts";
import { scrubUrl } from "../review/secrets/scrub.ts";
import { invalid, parse, readJson } from "../route/body.ts";
import { branchFor, type RouteContext, type RouteEnv } from "../route/visit.ts";
import { invite, liveCredentials } from "./admin.ts";
import { invitationLink } from "./links.ts";
import { ownOrigin, type Team } from "./team.ts";
import type { TeamVisit } from "./visit.ts";

// A preview's own code can use a member's pass, so what can be made here is less than an owner can make.
const DAYS = "14";
const MAX_PER_MEMBER = 100;

const inviteSchema = z.object({ page: z.string().check(z.maxLength(4_000)) });

const isFitForGuests = (part: string) => scrubUrl(part) === part;

/** The member's address may hold a secret of theirs, or say which comment and data they are looking at. */
function pageForGuests({ origin, pathname, search, hash }: URL): string {
  if (!isFitForGuests(pathname)) return `${origin}/`;
  const pairs = search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !pair.startsWith("maple-") && isFitForGuests(`?${pair}`));
  const query = pairs.length > 0 ? `?${pairs.join("&")}` : "";
  return origin + pathname + query + (isFitForGuests(hash) ? hash : "");
}

function member(c: RouteContext) {
  const { project, user, pass } = (c.var.visit as TeamVisit).caller;
  if (pass && user.provenance === "server") return { project, user, pass };
  throw new MapleError("not_a_member", {
    kind: "forbidden",
    problem: "Only a member who is signed in on a preview can invite guests.",
    fix: "Ask a member or an owner for an invitation.",
  });
}

/** Lets a member invite guests to the page that they are on, and to its branch alone. */
export function inviteRoute(team: Team) {
  const { registry } = team.storage;
  return new Hono<RouteEnv>()
    .post("/invitations", async (c) => {
      const { project, user, pass } = member(c);
      const page = webPage(parse(inviteSchema, await readJson(c.req.raw)).page);
      if (page?.origin !== pass.origin) throw invalid("the page is not at the origin that you signed in on");
      const live = await liveCredentials(registry, "invitation", project.id);
      if (live.filter(({ by }) => by?.id === user.id).length >= MAX_PER_MEMBER) {
        throw new MapleError("too_many_invitations", {
          kind: "conflict",
          problem: `You have ${MAX_PER_MEMBER} invitations that still work, which is the limit.`,
          fix: "Send one of those, or ask an owner to revoke some.",
        });
      }
      const given = { branch: branchFor(c), page: pageForGuests(page), days: DAYS, by: user };
      const { id, secret, expiresAt } = await invite(registry, project.id, given);
      const link = invitationLink(ownOrigin(team, c), secret);
      return c.json({ id, link, page: given.page, expiresAt } satisfies NewInvitation, 201);
    })

    .delete("/invitations/:id", async (c) => {
      const { project, user } = member(c);
      const invitation = await registry.get("invitation", c.req.param("id"));
      if (invitation && (invitation.project !== project.id || invitation.by?.id !== user.id)) {
        throw new MapleError("not_yours", {
          kind: "forbidden",
          problem: "Somebody else made this invitation, so it still works.",
          fix: "An owner can revoke it on the project's page.",
        });
      }
      if (invitation) await registry.remove("invitation", invitation.id);
      return c.json({});
    });
}
