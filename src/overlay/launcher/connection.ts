import { load, save } from "./storage.ts";

/** What the page says of itself, as on the overlay's script tag. */
export interface PageSettings {
  route: string;
  /** The app's folder in the repository. */
  app?: string | undefined;
  branch?: string | undefined;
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
  branch: string | undefined;
  /** Whether the route has said that it cannot stream. */
  mustPoll(): boolean;
  request(path: string, init?: Omit<RequestInit, "headers">, contentType?: string): Promise<Response>;
}

/** A bridge on the reviewer's own machine, and the token that it asks for. Browsers have it stored in this shape. */
type Pairing = [bridge: string, token: string];

const CREDENTIAL_PARAMETERS = /[#&]maple-(solo|bridge|session)=[^&]*/g;
const LOOPBACK_ORIGIN = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\]):\d+$/;

/** Removes Maple's credentials from the address's fragment and returns them. The rest of the fragment is the app's. */
function takeCredentials(): URLSearchParams {
  const parameters = location.hash.match(CREDENTIAL_PARAMETERS);
  if (parameters) {
    const [page] = location.href.split("#");
    const appFragment = location.hash.replace(CREDENTIAL_PARAMETERS, "").replace(/^&/, "#");
    history.replaceState(history.state, "", page + appFragment);
  }
  // The first character is the `#` or `&` before the first parameter.
  return new URLSearchParams(parameters?.join("").slice(1));
}

/** Stores a new value and returns it. Without a new one, returns the one that was stored before. */
function remember<T>(key: string, fresh: T | null): T | undefined {
  if (!fresh) return load<T>(key);
  save(key, fresh);
  return fresh;
}

function offeredPairing(credentials: URLSearchParams): Pairing | null {
  const bridge = credentials.get("maple-bridge") ?? "";
  return LOOPBACK_ORIGIN.test(bridge) ? [bridge, credentials.get("maple-solo") ?? ""] : null;
}

/** Finds where to send requests and with what credential, taking a new one out of the address. */
export function connect({ route: mount, branch, pullRequest }: PageSettings, signal: AbortSignal): RouteConnection {
  let route = new URL(mount, location.href).href.replace(/\/$/, "");
  const credentials = takeCredentials();
  // Pasting a link into a tab that already shows that page changes only the fragment, and does not load the page.
  function reloadForCredentials() {
    if (location.hash.match(CREDENTIAL_PARAMETERS)) location.reload();
  }
  addEventListener("hashchange", reloadForCredentials, { signal });

  const [bridge = "", token] = remember("solo", offeredPairing(credentials)) ?? [];
  const session = remember(`session:${route}`, credentials.get("maple-session"));
  const solo = LOOPBACK_ORIGIN.test(bridge);
  const headers: Record<string, string> = {};
  if (solo) {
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
    solo,
    headers,
    branch,
    mustPoll: () => polls,
    async request(path, init, contentType) {
      const query = branch ? `?${new URLSearchParams({ branch, ...(pullRequest && { pullRequest }) })}` : "";
      const response = await send(route + path + query, {
        ...init,
        headers: contentType ? { ...headers, "content-type": contentType } : headers,
      });
      const hasNoStream = path === "/events" && response.status === 404;
      if (hasNoStream || response.headers.has("maple-poll")) polls = true;
      return response;
    },
  };
}
