/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { destinationIn, queryOf, type SignInDestination, signInFor } from "../access/destination.ts";
import { browserOf, keepSignedIn, signOut } from "../access/sessions.ts";
import { asReturningGuest, findWayBack, keepWayBack, spendWayBack } from "../access/way-back.ts";
import { ownOrigin, type Team, type TeamContext, type TeamEnv } from "../team.ts";
import { readForm } from "./form.ts";
import { CardPage } from "./layout.tsx";
import { Copyable } from "./manage/copyable.tsx";
import { PREVIEWS_PATH } from "./previews.tsx";

const WAY_BACK_PATH = "/sign-in/back";

interface Losses {
  isOwner: boolean;
  /** Set for a guest. */
  wayBackLink: string | undefined;
  destination: SignInDestination;
}

function SignOutView({ isOwner, wayBackLink, destination }: Losses) {
  return (
    <CardPage title="Sign out?">
      <p class="muted">
        This signs you out here and on every preview in this browser. Unsent drafts stay on their previews until
        somebody discards them there.
      </p>
      {isOwner && (
        <p>
          <strong>This browser will no longer be an owner.</strong> To get back in you need a new link, from another
          owner or from <code>maple serve owner</code> beside the server.
        </p>
      )}
      {wayBackLink && (
        <>
          <p>
            <strong>As a guest you have no account.</strong> Your comments stay, but an invitation would bring you back
            as somebody new, who cannot edit or delete them. To come back as yourself, keep this link.
          </p>
          <Copyable label="Your link for coming back" text={wayBackLink} />
          <p class="muted small">It works once, in any browser. Whoever opens it becomes you, so do not share it.</p>
        </>
      )}
      <form class="stack" method="post" action={`/sign-out${queryOf(destination)}`}>
        <input type="hidden" name="sure" value="yes" />
        <button class="button large primary" type="submit">
          Sign out
        </button>
        <a class="button large" href={signInFor(destination)}>
          Stay signed in
        </a>
      </form>
    </CardPage>
  );
}

function WayBackView({ secret, name, replaces }: { secret: string; name: string; replaces: string | undefined }) {
  return (
    <CardPage title="Welcome back">
      <p class="muted">
        Go on as <bdi>{name}</bdi>, with your comments and the invitations that have not ended.
      </p>
      {replaces && (
        <p class="notice">
          This browser is now another guest, <bdi>{replaces}</bdi>, and will no longer be able to edit that guest’s
          comments.
        </p>
      )}
      <form class="stack" method="post" action={WAY_BACK_PATH}>
        <input type="hidden" name="link" value={secret} />
        <button class="button large primary" type="submit">
          Continue
        </button>
      </form>
    </CardPage>
  );
}

/** Signing out on the server's own pages, and a guest's way back in. */
export function signOutRoutes(team: Team) {
  const { registry } = team.storage;
  const destinationOf = (c: TeamContext) => destinationIn(new URL(c.req.url).searchParams);

  return (
    new Hono<TeamEnv>()
      .get("/sign-out", async (c) => {
        const { browser } = c.var;
        if (!browser) return c.redirect("/sign-in", 303);
        const { owner, guest } = browser.session;
        const secret = guest && (await keepWayBack(registry, browser, guest));
        const link = secret && `${ownOrigin(team, c)}${WAY_BACK_PATH}?link=${secret}`;
        return c.html(<SignOutView isOwner={Boolean(owner)} wayBackLink={link} destination={destinationOf(c)} />);
      })

      .post("/sign-out", async (c) => {
        const { owner, guest } = browserOf(c).session;
        // A member loses nothing, since GitHub lets them in again.
        const mustWarn = (owner || guest) && !(await readForm(c.req.raw)).has("sure");
        if (mustWarn) return c.redirect(`/sign-out${queryOf(destinationOf(c))}`, 303);
        await signOut(team, c);
        return c.redirect(signInFor(destinationOf(c)), 303);
      })

      // Opening the link changes nothing, because mail scanners open it too.
      .get(WAY_BACK_PATH, async (c) => {
        const secret = c.req.query("link") ?? "";
        const { guest } = await findWayBack(registry, secret);
        const current = browserOf(c).session.guest;
        const replaces = current?.id === guest.id ? undefined : current?.name;
        return c.html(<WayBackView secret={secret} name={guest.name} replaces={replaces} />);
      })

      .post(WAY_BACK_PATH, async (c) => {
        const wayBack = await findWayBack(registry, (await readForm(c.req.raw)).get("link") ?? "");
        const browser = browserOf(c);
        if (wayBack.session !== browser.session.id) {
          await keepSignedIn(team, c, { ...browser, session: asReturningGuest(browser.session, wayBack) });
          await spendWayBack(registry, wayBack);
        }
        return c.redirect(PREVIEWS_PATH, 303);
      })
  );
}
