import type { ApiExchange } from "./exchange.ts";
import { graphqlExchange } from "./graphql.ts";
import { restExchange } from "./rest.ts";
import { trpcExchange } from "./trpc.ts";

/** What dev servers use for hot reloading and error pages. */
const TOOLING_PREFIXES = ["/__", "/@vite", "/@fs/", "/@id/", "/@react-refresh", "/_nuxt/", "/_next/"];
/** Next.js serves a page's props here, and they are the app's data. */
const NEXT_DATA_PREFIX = "/_next/data/";

const isTooling = (path: string) =>
  TOOLING_PREFIXES.some((prefix) => path.startsWith(prefix)) && !path.startsWith(NEXT_DATA_PREFIX);

/** The calls that a request carries, or undefined if it is not to the app's API. */
export function identify(method: string, href: string, body?: unknown): ApiExchange | undefined {
  const url = new URL(href);
  if (!url.protocol.startsWith("http") || isTooling(url.pathname)) return undefined;
  const outgoing = { method, url, body: typeof body === "string" ? body : undefined };
  return trpcExchange(outgoing) ?? graphqlExchange(outgoing) ?? restExchange(outgoing);
}
