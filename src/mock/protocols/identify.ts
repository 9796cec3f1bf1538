import type { Exchange } from "./exchange.ts";
import { graphqlExchange } from "./graphql.ts";
import { restExchange } from "./rest.ts";
import { trpcExchange } from "./trpc.ts";

/** What dev servers use for hot reloading and error pages. */
const TOOLING = /^\/(__|@|_nuxt\/|_next\/(?!data\/))/;

/** The calls that a request carries, or undefined if it is not to the app's API. */
export function identify(method: string, href: string, body?: unknown): Exchange | undefined {
  const url = new URL(href);
  if (!url.protocol.startsWith("http") || TOOLING.test(url.pathname)) return undefined;
  const outgoing = { method, url, body: typeof body === "string" ? body : undefined };
  return trpcExchange(outgoing) ?? graphqlExchange(outgoing) ?? restExchange(outgoing);
}
