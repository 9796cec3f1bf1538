import { BlockList, isIP } from "node:net";
import type { TeamContext } from "../team.ts";

const nearby = new BlockList();
for (const subnet of [
  "127.0.0.0/8",
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "100.64.0.0/10",
  "::1/128",
  "fc00::/7",
]) {
  const [network = "", prefix] = subnet.split("/");
  nearby.addSubnet(network, Number(prefix), network.includes(":") ? "ipv6" : "ipv4");
}

const isNearby = (address: string) =>
  isIP(address) !== 0 && nearby.check(address, isIP(address) === 6 ? "ipv6" : "ipv4");

/**
 * Where a request came from, for counting strangers. Proxies on a private network are believed about who called them.
 * Whatever stands further left in the header was written by the caller, and could be anything.
 */
export function addressOf(c: TeamContext): string {
  const forwarded = c.req.header("x-forwarded-for")?.split(",") ?? [];
  const hops = [...forwarded, c.env.incoming.socket.remoteAddress ?? ""].map((hop) => hop.trim().slice(0, 64));
  return hops.findLast((hop) => !isNearby(hop)) ?? (hops[0] as string);
}
