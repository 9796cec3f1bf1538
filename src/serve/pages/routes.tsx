/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { MapleError } from "../../review/error.ts";
import { STATUS_OF_KIND } from "../../route/errors.ts";
import { addressOf } from "../access/address.ts";
import { ALLOWANCES } from "../access/limits.ts";
import { withCurrentMembership } from "../access/members.ts";
import { findBrowser } from "../access/sessions.ts";
import { presentable, tooMany } from "../failure.ts";
import { STOP_PATH } from "../notices/email/letters.tsx";
import { noticeRoutes } from "../notices/routes.tsx";
import { ownOrigin, type Team, type TeamContext, type TeamEnv } from "../team.ts";
import { keepUnsentWords } from "./inbox/unsent.tsx";
import { inboxRoutes } from "./inbox.tsx";
import { PAGE_HEADERS } from "./layout.tsx";
import { manageRoutes } from "./manage/routes.tsx";
import { signInRoutes } from "./sign-in.tsx";
import { ProblemView } from "./sign-in-views.tsx";

/** Without this, another site's form could sign a visitor out, or in as somebody else. */
function assertOwnForm(team: Team, c: TeamContext): void {
  const origin = c.req.header("origin");
  const site = c.req.header("sec-fetch-site");
  if (site ? site === "same-origin" : origin === undefined || origin === ownOrigin(team, c)) return;
  throw new MapleError("other_origin", {
    kind: "forbidden",
    problem: "This form was sent from another website, so it was refused.",
    fix: "Open the link again, and use the form there.",
  });
}

/** What people see on the server's own address. They are known here by a cookie. */
export function pageRoutes(team: Team): Hono<TeamEnv> {
  const { limiter, log } = team;
  return new Hono<TeamEnv>()
    .onError((thrown, c) => {
      const error = presentable(log, thrown);
      const status = STATUS_OF_KIND[error.kind];
      if (c.req.header("accept") === "application/json")
        return c.json({ error: error.code, reason: error.message }, status);
      return c.html(<ProblemView error={error} />, status);
    })
    .post("/inbox/:project", keepUnsentWords(team))
    .use(async (c, next) => {
      for (const [name, value] of Object.entries(PAGE_HEADERS)) c.header(name, value);
      const browser = await findBrowser(team, c);
      // Counted apart from the same person's previews, whose code could otherwise lock them out of here.
      const client = browser ? `pages:${browser.session.id}` : `pages:${addressOf(c)}`;
      const waitSeconds = limiter.spend(client, browser ? ALLOWANCES.reviewer : ALLOWANCES.stranger);
      if (waitSeconds) {
        c.header("retry-after", String(waitSeconds));
        throw tooMany(waitSeconds);
      }
      // A mail program stops mail from its own site, with a key in the address and no cookie.
      if (c.req.method === "POST" && c.req.path !== STOP_PATH) assertOwnForm(team, c);
      if (!browser) return next();
      c.set("client", `session:${browser.session.id}`);
      c.set("browser", await withCurrentMembership(team, browser));
      return limiter.inTurn(client, next);
    })
    .route("/", signInRoutes(team))
    .route("/", manageRoutes(team))
    .route("/", noticeRoutes(team))
    .route("/", inboxRoutes(team));
}
