import { BlockList, isIP } from "node:net";
import { isLoopbackHost } from "../../review/hosts.ts";

function networks(...blocks: string[]): (address: string) => boolean {
  const list = new BlockList();
  const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");
  for (const block of blocks) {
    const [address = "", bits] = block.split("/");
    list.addSubnet(address, Number(bits), familyOf(address));
    // The same addresses as NAT64 writes them. Node itself matches those written as ::ffff:a.b.c.d.
    if (isIP(address) === 4) list.addSubnet(`64:ff9b::${address}`, 96 + Number(bits), "ipv6");
  }
  return (address) => list.check(address, familyOf(address));
}

const isLoopback = networks("127.0.0.0/8", "::1/128");
const isPrivate = networks(
  ...["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "198.18.0.0/15"],
  ...["fc00::/7", "fec0::/10", "64:ff9b:1::/48"],
);
/** Link-local addresses and the others at which clouds hand out a machine's credentials, and what is no one host. */
const isNeverCalled = networks(
  ...["169.254.0.0/16", "100.100.100.200/32", "168.63.129.16/32", "192.0.0.0/24", "0.0.0.0/8", "224.0.0.0/3"],
  ...["fe80::/10", "fd00:ec2::/32", "ff00::/8", "::/96"],
);

/**
 * Why the server will not connect to `address`, which is what `hostname` stands for. This machine has to be asked for
 * by name, so that whoever runs a receiver's DNS cannot turn the server on itself.
 */
export function whyRefused(hostname: string, address: string, allowsPrivate: boolean): string | undefined {
  if (isLoopbackHost(hostname)) return isLoopback(address) ? undefined : "It does not lead to this machine.";
  if (!isLoopback(address) && isNeverCalled(address)) return "It is a link-local or reserved address.";
  if (allowsPrivate || !(isPrivate(address) || isLoopback(address))) return undefined;
  return "It is on a private network, and the server does not have MAPLE_NOTIFY_PRIVATE=1.";
}

/** The same for an address whose host is written as numbers, which is never looked up. */
export function whyLiteralRefused({ hostname }: URL, allowsPrivate: boolean): string | undefined {
  const address = hostname.replace(/^\[|\]$/g, "");
  return isIP(address) ? whyRefused(hostname, address, allowsPrivate) : undefined;
}
