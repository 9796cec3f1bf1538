import { webPage } from "../review/hosts.ts";
import type { Arrival } from "./arrival.ts";

// What proxies and tunnels say of a request. The sender can write any of it, so it may count against a request, and
// never in its favour.

const CLIENT_HEADER = /^(x-(original-)?forwarded-for|.+-(real|client|connecting)-ip|x-envoy-external-address)$/;
const PROXY_HEADER = /^(forwarded$|via$|x-forwarded-|x-original-|cf-|tailscale-|ngrok-)/;

const listIn = (value: string | undefined) => value?.split(",").map((item) => item.trim()) ?? [];

/** The values of one parameter of RFC 7239's `Forwarded`. */
function parameter({ header }: Arrival, name: string): string[] {
  const pairs = listIn(header("forwarded")?.replaceAll(";", ",")).map((pair) => pair.split("="));
  return pairs.flatMap(([key, value = ""]) => (key?.toLowerCase() === name ? value.replaceAll('"', "") : []));
}

const withoutPort = (client: string) => /^\[(.+)\]/.exec(client)?.[1] ?? client.replace(/^([\d.]+):\d+$/, "$1");

export const wasForwarded = ({ headerNames }: Arrival) => headerNames.some((name) => PROXY_HEADER.test(name));

/** The address of everybody that the request was forwarded for. */
export function forwardedClients(arrival: Arrival): string[] {
  const named = arrival.headerNames.filter((name) => CLIENT_HEADER.test(name));
  return [...named.flatMap((name) => listIn(arrival.header(name))), ...parameter(arrival, "for")].map(withoutPort);
}

/** The hosts that were asked for on the way, beginning with the browser's. */
export function hostsAskedFor(arrival: Arrival): string[] {
  const { header } = arrival;
  const forwarded = [...listIn(header("x-forwarded-host")), ...listIn(header("x-original-host"))];
  return [...forwarded, ...parameter(arrival, "host"), header("host") ?? ""];
}

/** The page that made the request, if the browser names it. */
export const callingPage = ({ header }: Arrival) => webPage(header("origin")) ?? webPage(header("referer"));

export function isHttps(arrival: Arrival): boolean {
  const [protocol] = [...listIn(arrival.header("x-forwarded-proto")), ...parameter(arrival, "proto")];
  return protocol ? protocol === "https" : arrival.encrypted;
}
