/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { CardPage } from "../../pages/layout.tsx";
import type { Team, TeamContext, TeamEnv } from "../../team.ts";
import { CONFIRM_PATH, STOP_PATH } from "../email/letters.tsx";
import { activate, findByLink } from "../email/subscriptions.ts";
import type { Subscription } from "../entries.ts";
import { removeRecipient } from "../recipients.ts";
import { Scope } from "./email-view.tsx";

function Question({ title, button, subscription }: { title: string; button: string; subscription: Subscription }) {
  return (
    <CardPage title={title}>
      <p class="muted">
        This is for email to <strong>{subscription.address}</strong> about <Scope {...subscription} />.
      </p>
      <form class="stack" method="post">
        <button class="button large primary" type="submit">
          {button}
        </button>
      </form>
    </CardPage>
  );
}

function Confirmed({ subscription }: { subscription: Subscription }) {
  return (
    <CardPage title="Email is on">
      <p class="muted">
        <strong>{subscription.address}</strong> will hear about <Scope {...subscription} />. Every email has a link that
        stops it. You can close this page.
      </p>
    </CardPage>
  );
}

const Over = () => (
  <CardPage title="This link no longer works">
    <p class="muted">
      It is more than a day old, or the email was stopped or asked for again, or only a part of the link was copied. You
      can ask for email again in the <a href="/">inbox</a>.
    </p>
  </CardPage>
);

const Stopped = () => (
  <CardPage title="These emails have stopped">
    <p class="muted">
      You can ask for them again in the <a href="/">inbox</a>.
    </p>
  </CardPage>
);

/**
 * Where the links in a mail lead. Their key is all that they need, since mail is often read on another device.
 * Opening one changes nothing, because mail scanners open every link.
 */
export function linkRoutes({ storage: { registry } }: Team) {
  const find = (c: TeamContext, purpose: "confirm" | "stop") => findByLink(registry, purpose, c.req.query("key"));

  /** A link that was cut short must not pass for one whose mail has stopped. */
  async function stopped(c: TeamContext) {
    const id = /^([0-9a-f]{12})\./.exec(c.req.query("key") ?? "")?.[1];
    if (id && !(await registry.get("subscription", id))) return c.html(<Stopped />);
    return c.html(<Over />, 404);
  }

  return (
    new Hono<TeamEnv>()
      .on(["GET", "POST"], CONFIRM_PATH, async (c) => {
        const subscription = await find(c, "confirm");
        if (!subscription) return c.html(<Over />, 404);
        if (c.req.method === "POST" && subscription.expiresAt) await activate(registry, subscription);
        if (c.req.method === "POST" || !subscription.expiresAt)
          return c.html(<Confirmed subscription={subscription} />);
        return c.html(<Question title="Confirm your address" button="Confirm" subscription={subscription} />);
      })

      .get(STOP_PATH, async (c) => {
        const subscription = await find(c, "stop");
        if (!subscription) return stopped(c);
        return c.html(<Question title="Stop these emails?" button="Stop emails" subscription={subscription} />);
      })

      // Also a mail program's own button (RFC 8058), which must not be answered with a redirect.
      .post(STOP_PATH, async (c) => {
        const subscription = await find(c, "stop");
        if (subscription) await removeRecipient(registry, subscription);
        return stopped(c);
      })
  );
}
