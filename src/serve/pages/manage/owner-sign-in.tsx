/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { raw } from "hono/html";
import { MAX_NAME_CHARS, nameProblem } from "../../../review/guest-name.ts";
import { randomSeed } from "../../../review/seed.ts";
import { asOwner, findOwnerLink, spendOwnerLink } from "../../access/owners.ts";
import { takeReturn } from "../../access/return-address.ts";
import { browserOf, keepSignedIn } from "../../access/sessions.ts";
import { OWNER_PATH } from "../../links.ts";
import type { Team, TeamEnv } from "../../team.ts";
import { readForm } from "../form.ts";
import { CardPage } from "../layout.tsx";
import { SignedInView } from "../sign-in-views.tsx";
import { stayScript } from "../stay-script.ts";

function OwnerView({ link, name, problem }: { link: string; name: string; problem?: string }) {
  return (
    <CardPage title="Sign in as an owner">
      <p class="muted">An owner sees every project on this server, and decides who else gets in.</p>
      <form class="stack" method="post" action={OWNER_PATH}>
        <input type="hidden" name="link" value={link} />
        <input type="hidden" name="attempt" value={randomSeed()} />
        <label>
          Your name
          <input name="name" value={name} maxlength={MAX_NAME_CHARS} autocomplete="name" required autofocus />
        </label>
        <p class="notice" role="alert">
          {problem}
        </p>
        <button class="button large primary" type="submit">
          Sign in
        </button>
      </form>
      <p class="muted small">
        The link works once. This browser then stays signed in. Owners who give the same name count as one person.
      </p>
      <script>{raw(stayScript)}</script>
    </CardPage>
  );
}

export function ownerSignInRoutes(team: Team) {
  const { registry } = team.storage;
  return (
    new Hono<TeamEnv>()
      // Opening the link changes nothing, because mail scanners and chat previews open it too.
      .get(OWNER_PATH, async (c) => {
        const { owner, member, guest } = browserOf(c).session;
        if (owner && c.req.query("stay")) return c.html(<SignedInView name={owner.name} next="/projects" />);
        if (owner) return c.redirect("/projects", 303);
        const link = c.req.query("link") ?? "";
        await findOwnerLink(registry, link);
        return c.html(<OwnerView link={link} name={(member?.user ?? guest)?.name ?? ""} />);
      })

      .post(OWNER_PATH, async (c) => {
        const browser = browserOf(c);
        if (browser.session.owner) return c.redirect("/projects", 303);
        const form = await readForm(c.req.raw);
        const link = form.get("link") ?? "";
        const name = form.get("name") ?? "";
        const problem = nameProblem(name);
        if (problem) return c.html(<OwnerView link={link} name={name} problem={problem} />, 400);
        await spendOwnerLink(registry, link, form.get("attempt")?.slice(0, 64) || randomSeed());
        await keepSignedIn(team, c, { ...browser, session: asOwner(browser.session, name) });
        team.log("info", "owner_signed_in", { client: `session:${browser.session.id}` });
        return c.redirect(takeReturn(team, c) ?? "/projects", 303);
      })
  );
}
