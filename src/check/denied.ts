import { identify } from "../mock/protocols/identify.ts";
import { shortAddress } from "../replay/open.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import { isAboutSession, type PageArrival } from "./obstacles.ts";

/** A script's request that got no data, because the guards blocked it or its server asked for a login. */
export interface DeniedRequest {
  /** The same for each time that the page asks. */
  key: string;
  method: string;
  url: string;
  /** 0 if it was blocked. */
  status: number;
  isOwnSite: boolean;
  /** Its answer is not JSON, so none can be made up. */
  isOpaque: boolean;
}

const BINARY_PROTOCOL = /grpc|proto/;

/** One address may carry many calls, of which only some are denied. */
export function keyOfRequest(method: string, url: string, body: string | null | undefined): string {
  const { origin, pathname } = new URL(url);
  const calls = identify(method, url, body)?.calls.map(({ key }) => key);
  return `${method} ${origin} ${calls?.join() ?? pathname}`;
}

/** Where it errs, as under `co.uk`, it takes a stranger for the app's own, which is the safe side. */
const siteOf = (url: string) => {
  const { hostname } = new URL(url);
  return isLoopbackHost(hostname) ? "loopback" : hostname.split(".").slice(-2).join(".");
};

/** The requests that the page may have needed. Being told that nobody is signed in is an answer, so that is left out. */
export function deniedRequests({ traffic, blocked, arrivedAt }: PageArrival): DeniedRequest[] {
  return traffic.turnedDown.flatMap(({ request, status }) => {
    const [method, url, headers] = [request.method(), request.url(), request.headers()];
    // The page may have cancelled it by itself.
    const counts = status === 0 ? blocked.includes(`${method} ${shortAddress(url)}`) : !isAboutSession(url);
    if (!counts) return [];
    const isOpaque = "next-action" in headers || BINARY_PROTOCOL.test(headers["content-type"] ?? "");
    const isOwnSite = [siteOf(arrivedAt), "loopback"].includes(siteOf(url));
    return [{ key: keyOfRequest(method, url, request.postData()), method, url, status, isOwnSite, isOpaque }];
  });
}
