import { recall } from "../../mock/tab-storage.ts";
import { keep, load } from "./storage.ts";

/** What the page says of itself, as on the overlay's script tag. */
export interface PageSettings {
  route: string;
  /** The app's folder in the repository. */
  app?: string | undefined;
  /** Its project on a team server. */
  project?: string | undefined;
  branch?: string | undefined;
  /** The commit that the page was built from. */
  commit?: string | undefined;
  /** Its number, which tells apart forks whose branches have one name. It is sent only with a branch. */
  pullRequest?: string | undefined;
}

export interface RouteConnection {
  /** The route's absolute address, with no slash at the end. */
  route: string;
  /** Whether the route is a bridge on the reviewer's own machine. */
  solo: boolean;
  /** Sent with every request: the solo token or a team server's credential. */
  headers: Record<string, string>;
  /** Whether the route has said that it cannot stream. */
  mustPoll(): boolean;
  /** Headers in `init` take the place of `headers`. */
  request(path: string, init?: RequestInit): Promise<Response>;
}

/** A bridge on the reviewer's own machine, and the token that it asks for. Browsers have it stored in this shape. */
type Pairing = [bridge: string, token: string];

const CREDENTIAL_PARAMETERS = /[#&]maple-(solo|bridge|session)=[^&]*/g;
const LOOPBACK_ORIGIN = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\]):\d+$/;

/** Removes Maple's credentials from the address's fragment and returns them. The rest of the fragment is the app's. */
function takeCredentials(): URLSearchParams {
  const parameters = new URLSearchParams(location.hash.slice(1));
  if (location.hash.match(CREDENTIAL_PARAMETERS)) {
    const appFragment = location.hash.replace(CREDENTIAL_PARAMETERS, "").replace(/^&/, "#");
    history.replaceState(history.state, "", new URL(appFragment, location.href));
  }
  return parameters;
}

/** Where a page keeps its pass. One that names its project adds that name to the key. */
export const passKey = (route: string) => `session:${route}`;

/** A pass that rests on the reviewer's choice is kept by the tab, for the one page that the choice was about. */
export const chosenPassKey = (path: string) => `maple:session:${path}`;

/** Finds where to send requests and with what credential, taking a new one out of the address. */
export function connect(
  { route: mount, project = "", branch, pullRequest }: PageSettings,
  signal: AbortSignal,
): RouteConnection {
  let route = new URL(mount, location.href).href.replace(/\/$/, "");
  const credentials = takeCredentials();
  // Pasting a link into a tab that already shows that page changes only the fragment, and does not load the page.
  function reloadForCredentials() {
    if (location.hash.match(CREDENTIAL_PARAMETERS)) location.reload();
  }
  addEventListener("hashchange", reloadForCredentials, { signal });

  const offeredBridge = credentials.get("maple-bridge") ?? "";
  const offeredPass = credentials.get("maple-session");
  const pairing: Pairing | undefined = LOOPBACK_ORIGIN.test(offeredBridge)
    ? keep<Pairing>("solo", [offeredBridge, credentials.get("maple-solo") ?? ""])
    : load("solo");
  const [bridge, token] = pairing ?? [];
  const key = passKey(route);
  // The server refuses a pass that was kept before the page named its project, if it is for another.
  const session = offeredPass
    ? keep(key + project, offeredPass)
    : (recall(chosenPassKey(location.pathname)) ?? load(key + project) ?? load(key));
  const headers: Record<string, string> = {};
  if (bridge) {
    route = `${bridge}/api/maple`;
    headers["x-maple-solo"] = token as string;
  } else if (session) {
    headers.authorization = `Bearer ${session}`;
  }

  // `fetch` is saved now, so that a wrapper that the app adds later never sees Maple's requests.
  const send = fetch;
  let polls = false;
  return {
    route,
    solo: !!bridge,
    headers,
    mustPoll: () => polls,
    async request(path, init) {
      const url = new URL(route + path);
      for (const [name, value] of Object.entries({ project, branch, pullRequest: branch && pullRequest })) {
        if (value) url.searchParams.set(name, value);
      }
      const response = await send(url, { headers, ...init });
      const hasNoStream = path === "/events" && response.status === 404;
      if (hasNoStream || response.headers.has("maple-poll")) polls = true;
      return response;
    },
  };
}
