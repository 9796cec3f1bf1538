// Older versions of Nuxt's CLI listen with a proxy, and pass each request to the dev server over loopback or a Unix
// socket. The proxy does not name its client, or lets the client do so, and therefore a request says nothing of who
// sent it. All that is known is who can reach the proxy.
import { isIP } from "node:net";
import { type Arrival, isLoopbackAddress } from "../../loopback/arrival.ts";
import { isLoopbackHost } from "../../review/hosts.ts";
import type { Nuxt, NuxtListener } from "./types.ts";

export interface CliProxy {
  /** Whether other machines can connect to it. */
  isOnNetwork: boolean;
  /** Corrects what the dev server saw of a request. */
  arrival: Pick<Arrival, "peer" | "ownOrigin">;
}

export const PROXY_ON_NETWORK =
  "Maple: this version of Nuxt's CLI hides who is connecting, so on a network every browser has to pair, yours too.\n" +
  "To comment as yourself, update the CLI or run `nuxt dev --no-fork`.";

export async function cliProxyOf(listener: NuxtListener): Promise<CliProxy | undefined> {
  if (!listener._url || listener._url === listener.url) return undefined;
  // A tunnel ends on loopback, and is known by its headers. A Unix socket's address is no web address.
  const others = (await listener.getURLs()).filter(({ type, url }) => type !== "tunnel" && /^https?:/.test(url));
  const isOnNetwork = [listener, ...others].some(({ url }) => !isLoopbackHost(new URL(url).hostname));
  const { protocol, port } = new URL(listener.url);
  const ownOrigin = new URL(`${protocol}//localhost:${port}`).origin;
  return { isOnNetwork, arrival: { peer: isOnNetwork ? undefined : "127.0.0.1", ownOrigin } };
}

/**
 * The same for the Vite plugin alone, which starts too late to hear of the listener. A proxy shows where the server is
 * on loopback, and yet the CLI has opened it to every origin, or to an address on the network.
 */
export function cliProxyFrom(
  { host = "", cors }: Nuxt["options"]["devServer"],
  allowedHosts: true | readonly string[],
): CliProxy | undefined {
  const isNetworkAddress = (name: string) => isIP(name.replace(/^\[|\]$/g, "")) !== 0 && !isLoopbackHost(name);
  const isOpened = cors?.origin === "*" || (allowedHosts !== true && allowedHosts.some(isNetworkAddress));
  if (!isLoopbackAddress(host) || !isOpened) return undefined;
  return { isOnNetwork: true, arrival: { peer: undefined, ownOrigin: undefined } };
}
