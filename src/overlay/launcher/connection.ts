import { load, save } from "./storage.ts";

export interface Connection {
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

const IN_FRAGMENT = /[#&]maple-(solo|bridge|session)=[^&]*/g;
const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\]):\d+$/;

/** Finds where to send requests and with what credential, taking a new one out of the address. */
export function connect(mount: string, branch: string | undefined, signal: AbortSignal): Connection {
  let route = new URL(mount, location.href).href.replace(/\/$/, "");
  const given = new URLSearchParams(location.hash.match(IN_FRAGMENT)?.join("").replace("#", ""));
  if (`${given}`) {
    const fragment = location.hash.replace(IN_FRAGMENT, "").replace(/^&/, "#");
    history.replaceState(history.state, "", location.href.split("#")[0] + fragment);
  }
  // Pasting a link into a tab that is on that page already loads nothing.
  addEventListener("hashchange", () => location.hash.match(IN_FRAGMENT) && location.reload(), { signal });

  const remember = <T>(key: string, fresh: T | false | null) => {
    if (fresh) save(key, fresh);
    return fresh || load<T>(key);
  };
  const offered = [given.get("maple-bridge") ?? "", given.get("maple-solo") ?? ""];
  const [bridge = "", token] = remember("solo", LOOPBACK.test(offered[0] as string) && offered) ?? [];
  const session = remember(`session:${route}`, given.get("maple-session"));
  const solo = LOOPBACK.test(bridge);
  const headers: Record<string, string> = {};
  if (solo) {
    route = `${bridge}/api/maple`;
    headers["x-maple-solo"] = token as string;
  } else if (session) headers.authorization = `Bearer ${session}`;

  // Taken now, so that the app's own wrappers of fetch never see Maple's requests.
  const send = fetch;
  let polls = false;
  return {
    route,
    solo,
    headers,
    branch,
    mustPoll: () => polls,
    async request(path, init, contentType) {
      const response = await send(route + path + (branch ? `?branch=${encodeURIComponent(branch)}` : ""), {
        ...init,
        headers: contentType ? { ...headers, "content-type": contentType } : headers,
      });
      polls ||= response.headers.has("maple-poll") || (path === "/events" && response.status === 404);
      return response;
    },
  };
}
