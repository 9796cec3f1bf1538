import { randomBytes } from "node:crypto";
import { type Context, Hono } from "hono";
import { GUEST_ID_PREFIX } from "../../review/comment.ts";
import { oneLine } from "../../review/describe.ts";
import { MAX_NAME_CHARS, nameProblem } from "../../review/guest-name.ts";
import { readBytes } from "../../route/body.ts";
import { ROUTE_PATH } from "../../route/core.ts";
import { errorResponse } from "../../route/errors.ts";
import { isOwnOrigin } from "../../route/guard.ts";
import type { Arrival } from "../arrival.ts";
import { isHttps } from "../forwarding.ts";
import { isDeveloper } from "../this-machine.ts";
import type { PairingCookies } from "./cookies.ts";
import { readKey, verify } from "./key.ts";
import { PAIR_PATH } from "./link.ts";
import { namePage, noLinkPage, otherOriginPage, PAIRING_HEADERS } from "./pages.ts";

const MAX_FORM_BYTES = 1024 * 1024;

interface Options {
  home: string;
  cookies: PairingCookies;
  /** Where the browser finds the route and the app. */
  routePath: string;
  appPath: string;
  /** Has the dev server print a link that works. */
  announce(arrival: Arrival): Promise<void>;
}

type PairingEnv = { Bindings: Arrival };

/** From a pairing link, through a form that asks for a name, into the app. */
export function pairingRoutes({ home, cookies, routePath, appPath, announce }: Options) {
  const formPath = routePath + PAIR_PATH;

  /** The project's key, if the browser has followed a link that still works. */
  async function keyIfInvited(c: Context<PairingEnv>): Promise<Buffer | undefined> {
    const key = await readKey(home);
    return verify(key, "link", cookies.link(c)) === undefined ? undefined : key;
  }

  async function withoutLink(c: Context<PairingEnv>): Promise<Response> {
    // An old link, or the Back button, is no reason to stop somebody who is paired.
    if (await cookies.guest(c)) return c.redirect(appPath, 303);
    await announce(c.env);
    return c.html(noLinkPage(), 403);
  }

  return new Hono<PairingEnv>()
    .onError(errorResponse)
    .use((c, next) => {
      for (const [name, value] of Object.entries(PAIRING_HEADERS)) c.header(name, value);
      return next();
    })

    .get(ROUTE_PATH + PAIR_PATH, async (c) => {
      if (isDeveloper(c.env)) return c.redirect(appPath, 303);
      // The secret moves into a cookie before any page is shown, so no address bar and no Referer ever holds it.
      // Opening a link does not use it up, because chat apps open it too.
      const secret = c.req.query("key");
      if (secret !== undefined) {
        if (verify(await readKey(home), "link", secret) !== undefined) cookies.keepLink(c, secret, isHttps(c.env));
        return c.redirect(formPath, 303);
      }
      if (!(await keyIfInvited(c))) return withoutLink(c);
      return c.html(namePage((await cookies.guest(c))?.name ?? ""));
    })

    .post(ROUTE_PATH + PAIR_PATH, async (c) => {
      if (!isOwnOrigin(c.req.raw)) return c.html(otherOriginPage(), 403);
      const key = await keyIfInvited(c);
      if (!key) return withoutLink(c);
      const form = new TextDecoder().decode(await readBytes(c.req.raw, MAX_FORM_BYTES, "form"));
      const name = new URLSearchParams(form).get("name") ?? "";
      const problem = nameProblem(name);
      if (problem) return c.html(namePage(name, problem), 400);
      // The id is not made from the name, so no name lets a guest edit another's comments or pass for the developer.
      const id = (await cookies.guest(c))?.id ?? GUEST_ID_PREFIX + randomBytes(12).toString("hex");
      cookies.keepGuest(c, key, { id, name: oneLine(name, MAX_NAME_CHARS), provenance: "guest" }, isHttps(c.env));
      return c.redirect(appPath, 303);
    });
}
