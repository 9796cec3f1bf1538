/** @jsxImportSource hono/jsx */
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { assertBranch } from "../../../review/branch-name.ts";
import { isMapleError, MapleError } from "../../../review/error.ts";
import { STATUS_OF_KIND } from "../../../route/errors.ts";
import { readForm } from "../../pages/form.ts";
import { InboxPage } from "../../pages/layout.tsx";
import type { RefusedForm } from "../../pages/manage/parts.tsx";
import { grantsWithin, signedIn, type ViewerEnv } from "../../pages/viewer.tsx";
import { ownOrigin, type Team } from "../../team.ts";
import { parseTopics } from "../destinations.ts";
import { askForMail } from "../email/ask.ts";
import { subscriptionsOf } from "../email/subscriptions.ts";
import { removeRecipient } from "../recipients.ts";
import { EmailView, emailPath } from "./email-view.tsx";

/** The errors that are shown beside the form, with what was typed. */
const ABOUT_THE_FORM = ["bad_subscription", "no_events", "too_many_confirmations", "mail_not_sent"];

/** Without a branch it is the whole project, or else the branch that a guest was last invited to. */
function scopeOf(c: Context<ViewerEnv>) {
  const project = c.req.param("project") ?? "";
  const asked = c.req.query("branch") || undefined;
  const grants = grantsWithin(c.var.viewer, project, asked && assertBranch(asked));
  const overAll = grants.find(({ invitation }) => !invitation?.branch);
  const grant = overAll ?? grants[0];
  return { project, branch: asked ?? grant.invitation?.branch, grant, reachesAll: overAll !== undefined };
}

/** Where a reviewer asks for email. */
export function emailRoutes(team: Team) {
  const { registry } = team.storage;

  const needsMail: MiddlewareHandler = (_c, next) => {
    if (team.settings.mail) return next();
    throw new MapleError("no_mail", {
      kind: "not_found",
      problem: "This server is not set up to send email.",
      fix: "Whoever runs it can give it MAPLE_SMTP_URL and MAPLE_MAIL_FROM.",
    });
  };

  /** A guest who has since signed in as a member keeps what they asked for before. */
  async function ownOf(c: Context<ViewerEnv>) {
    const { project, grant } = scopeOf(c);
    const users = new Set([grant.user.id, c.var.browser?.session.guest?.id ?? grant.user.id]);
    return (await Promise.all([...users].map((user) => subscriptionsOf(registry, project, user)))).flat();
  }

  async function show(c: Context<ViewerEnv>, refused?: RefusedForm) {
    const { grant, ...scope } = scopeOf(c);
    return c.html(
      <InboxPage title={`Email about ${scope.project}`} viewer={c.var.viewer}>
        <EmailView
          {...scope}
          subscriptions={await ownOf(c)}
          isGuest={grant.invitation !== undefined}
          isSaved={c.req.query("saved") !== undefined}
          refused={refused}
        />
      </InboxPage>,
    );
  }

  return new Hono<ViewerEnv>()
    .basePath("/inbox/:project/email")
    .use(signedIn(team), needsMail)
    .get("/", (c) => show(c))

    .post("/", async (c) => {
      const { project, branch, grant } = scopeOf(c);
      const typed = await readForm(c.req.raw);
      try {
        const asked = { address: typed.get("address")?.trim() ?? "", events: parseTopics(typed.getAll("event")) };
        const wish = { ...asked, project, branch, user: grant.user.id, session: c.var.browser?.session.id ?? "" };
        await askForMail(team, ownOrigin(team, c), wish, grant.invitation?.id);
      } catch (error) {
        if (!isMapleError(error) || !ABOUT_THE_FORM.includes(error.code)) throw error;
        c.status(STATUS_OF_KIND[error.kind]);
        return show(c, { section: "ask", typed, problem: error.message });
      }
      return c.redirect(`${emailPath(project, branch)}${branch === undefined ? "?" : "&"}saved`, 303);
    })

    .post("/stop", async (c) => {
      const { project, branch } = scopeOf(c);
      const id = (await readForm(c.req.raw)).get("id");
      const subscription = (await ownOf(c)).find((each) => each.id === id);
      if (subscription) await removeRecipient(registry, subscription);
      return c.redirect(emailPath(project, branch), 303);
    });
}
