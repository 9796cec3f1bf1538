import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { StoredCookie } from "../review/browser-state.ts";
import { arrivalOf } from "./arrival.ts";
import { isSentFromThisMachine } from "./this-machine.ts";

const MAX_BROWSERS = 20;
const MAX_COOKIES = 200;

/** For each browser and host, the cookies that have passed through this process, in its memory only. */
const jars = new Map<string, StoredCookie[]>();
/** Noted as a request starts, since a framework may rewrite its address and add a proxy's headers. */
const started = new WeakMap<IncomingMessage, { browser: string; path: string }>();
let isWatching = false;

const browserOf = (host: string | null | undefined, agent: string | null | undefined) => `${host} ${agent}`;
const covers = (path: string, wanted: string) => `${wanted}/`.startsWith(path.replace(/\/?$/, "/"));

function pairsOf(header: string | null | undefined) {
  return (header ?? "").split(";").flatMap((pair) => {
    const [, name, value = ""] = /^\s*([^=]+?)\s*(?:=\s*(.*?))?\s*$/.exec(pair) ?? [];
    return name && pair.includes("=") ? { name, value } : [];
  });
}

function change(browser: string, update: (jar: StoredCookie[]) => StoredCookie[]) {
  const jar = update(jars.get(browser) ?? []).slice(-MAX_COOKIES);
  jars.delete(browser);
  jars.set(browser, jar);
  for (const oldest of [...jars.keys()].slice(0, -MAX_BROWSERS)) jars.delete(oldest);
}

function noteRequest({ request }: { request: IncomingMessage }) {
  if (!isSentFromThisMachine(arrivalOf(request))) return;
  const { headers, url = "/" } = request;
  const browser = browserOf(headers.host, headers["user-agent"]);
  const path = url.replace(/\?.*/, "");
  started.set(request, { browser, path });
  const sent = pairsOf(headers.cookie);
  // A page's own request has all of its cookies, so one that it lacks is gone.
  const isPage = headers["sec-fetch-dest"] === "document" && headers["sec-fetch-site"] !== "cross-site";
  if (!sent.length && !isPage) return;
  change(browser, (jar) => {
    const here = jar.filter((cookie) => covers(cookie.path, path));
    const untouched = jar.filter(
      (cookie) => !here.includes(cookie) || !(isPage || sent.some(({ name }) => name === cookie.name)),
    );
    // A request does not say a cookie's path. Its own first folder will do until a response says.
    const folder = /^\/[^/]*/.exec(path)?.[0] ?? "/";
    return [
      ...untouched,
      ...sent.map((pair) => ({ ...pair, path: here.find(({ name }) => name === pair.name)?.path ?? folder })),
    ];
  });
}

function cookiesSetBy(response: ServerResponse): string[] {
  // `getHeader` does not know the headers that were given to `writeHead`, as a proxy gives them.
  const written: unknown = Reflect.get(response, "_header");
  if (typeof written === "string") return written.match(/(?<=^set-cookie: ).*/gim) ?? [];
  return [response.getHeader("set-cookie") ?? []].flat().map(String);
}

function noteResponse({ request, response }: { request: IncomingMessage; response: ServerResponse }) {
  const from = started.get(request);
  if (!from) return;
  for (const line of cookiesSetBy(response)) {
    const [pair, ...attributes] = pairsOf(line);
    if (!pair) continue;
    const attribute = (wanted: string) => attributes.find(({ name }) => name.toLowerCase() === wanted)?.value;
    const path = attribute("path")?.startsWith("/") ? attribute("path") : from.path.replace(/\/[^/]*$/, "");
    const cookie = { ...pair, path: path || "/" };
    const isRemoved = Number(attribute("max-age")) <= 0 || Date.parse(attribute("expires") ?? "") < Date.now();
    const isReplaced = ({ name, path }: StoredCookie) =>
      name === cookie.name && (covers(path, cookie.path) || covers(cookie.path, path));
    change(from.browser, (jar) => [...jar.filter((each) => !isReplaced(each)), ...(isRemoved ? [] : [cookie])]);
  }
}

/**
 * A cookie that is HttpOnly and has a path of its own reaches neither the overlay nor the route. It does pass through
 * the dev server, in whose process the route runs, and Node reports every request there.
 */
export function watchCookies(): void {
  if (isWatching) return;
  isWatching = true;
  subscribe("http.server.request.start", (message) => noteRequest(message as Parameters<typeof noteRequest>[0]));
  subscribe("http.server.response.finish", (message) => noteResponse(message as Parameters<typeof noteResponse>[0]));
}

/** All of a browser's cookies: those that its request has, those that its page sees, and those for other paths. */
export function cookiesOf({ headers, url }: Request, visible: StoredCookie[]): StoredCookie[] {
  const isAmong = (cookies: StoredCookie[], { name }: StoredCookie) => cookies.some((each) => each.name === name);
  const sent = pairsOf(headers.get("cookie")).map((pair) => ({ ...pair, path: "/" }));
  const known = [...visible, ...sent.filter((cookie) => !isAmong(visible, cookie))];
  const passed = jars.get(browserOf(headers.get("host"), headers.get("user-agent"))) ?? [];
  const scoped = passed.filter((cookie) => !covers(cookie.path, new URL(url).pathname) && !isAmong(known, cookie));
  return [...known, ...scoped].map((cookie) => ({ ...cookie, httpOnly: !isAmong(visible, cookie) }));
}
