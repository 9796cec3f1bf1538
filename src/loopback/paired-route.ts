import type { IncomingMessage, ServerResponse } from "node:http";
import { MapleError } from "../review/error.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { homeFor } from "../stores/file/folder.ts";
import { type Arrival, arrivalOf } from "./arrival.ts";
import { hostsAskedFor } from "./forwarding.ts";
import { type HostCheck, refuseOtherHost } from "./host-guard.ts";
import { toNodeListener } from "./node-listener.ts";
import { createAnnouncer } from "./pairing/announce.ts";
import { pairingCookies } from "./pairing/cookies.ts";
import { guestVisit } from "./pairing/guest-visit.ts";
import { PAIR_PATH } from "./pairing/link.ts";
import { pairingRoutes } from "./pairing/routes.ts";
import { type LocalRouteOptions, localRoute } from "./route.ts";
import { isDeveloper, isLocalName } from "./this-machine.ts";

export interface PairedRouteOptions extends Omit<LocalRouteOptions, "basePath"> {
  /** Where a guest lands once they are paired. */
  appPath?: string | undefined;
  /** Where the browser finds the route, if a rewrite stands between them. */
  routePath?: string | undefined;
  /** Host names that are known to be the developer's. */
  ownNames?: readonly string[] | undefined;
  /** What holds for every request, where a proxy that cannot be asked hides how each one arrived. */
  arrival?: Partial<Arrival> | undefined;
  print?(text: string): void;
}

export interface PairedRoute {
  answer(request: Request, arrival: Arrival): Promise<Response>;
  serve(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Prints the pairing link for the origins at which other machines reach the server. */
  announce(origins: readonly string[]): Promise<void>;
}

function notPaired(): MapleError {
  return new MapleError("not_paired", {
    kind: "unauthenticated",
    problem: "This browser is not paired with the dev server.",
    fix: "Open the pairing link, or scan the QR code, that the dev server's terminal shows. If somebody else runs it, ask them for the link.",
  });
}

/**
 * Over plain http a browser does not say that a request is from the same origin, so behind a proxy that rewrites Host
 * a guest's own page would look like another website. This is never done for the developer, who needs no cookie: a dev
 * server's CORS may let another page send the proxy's header.
 */
function undoRewrittenHost(request: Request, arrival: Arrival): void {
  if (isDeveloper(arrival) || arrival.header("sec-fetch-site")) return;
  const [browsersHost] = hostsAskedFor(arrival);
  if (arrival.header("origin") === `http://${browsersHost}`) request.headers.set("origin", new URL(request.url).origin);
}

/** The route for a dev server or `maple review`. This machine is the developer, and anybody else has to pair. */
export async function pairedRoute(options: PairedRouteOptions): Promise<PairedRoute> {
  const {
    appPath = "/",
    routePath = ROUTE_PATH,
    ownNames = [],
    print = console.log,
    arrival: known,
    ...local
  } = options;
  const home = homeFor(local.cwd);
  const cookies = pairingCookies(home, routePath);
  const announcer = createAnnouncer({ home, routePath, ownNames, print });
  const pairing = pairingRoutes({ home, cookies, routePath, appPath, announce: announcer.visitor });
  const allowsHost: HostCheck = (hostname) => isLocalName(hostname) || (local.allowsHost?.(hostname) ?? false);
  const arrivals = new WeakMap<Request, Arrival>();

  const route = await localRoute({ ...local, allowsHost }, async (c, asDeveloper) => {
    const arrival = arrivals.get(c.req.raw);
    if (!arrival) throw notPaired();
    if (isDeveloper(arrival)) return asDeveloper();
    const guest = await cookies.guest(c);
    if (!guest) {
      await announcer.visitor(arrival);
      throw notPaired();
    }
    const stillAdmitted = async () => (await cookies.guest(c)) !== undefined;
    return { ...guestVisit(await asDeveloper(), guest, arrival.ownOrigin), stillAdmitted };
  });

  async function answer(request: Request, arrival: Arrival): Promise<Response> {
    undoRewrittenHost(request, arrival);
    if (new URL(request.url).pathname === ROUTE_PATH + PAIR_PATH) {
      return refuseOtherHost(arrival.header("host"), allowsHost) ?? pairing.fetch(request, arrival);
    }
    arrivals.set(request, arrival);
    return route(request);
  }

  function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    // A dev server's CORS is meant for the app. On a picture that the browser has cached, it would outlast our guard.
    for (const name of response.getHeaderNames()) if (name.startsWith("access-control-")) response.removeHeader(name);
    const arrival = { ...arrivalOf(incoming), ...known };
    return toNodeListener((request) => answer(request, arrival))(incoming, response);
  }

  return { answer, serve, announce: announcer.listening };
}
