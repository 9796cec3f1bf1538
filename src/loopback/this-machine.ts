import { isLoopbackHost } from "../review/hosts.ts";
import { type Arrival, EVERY_INTERFACE, hostnameOf, isLoopbackAddress } from "./arrival.ts";
import { callingPage, forwardedClients, hostsAskedFor, wasForwarded } from "./forwarding.ts";
import { hostnameIn } from "./host-guard.ts";
import { isHostsFileName } from "./hosts-file.ts";

/** Dev servers print these as their address, and a browser takes them for loopback. */
const ANY_ADDRESS_NAMES = EVERY_INTERFACE.map(hostnameOf);

/** Whether the name leads a browser on this machine to loopback, whatever anybody else does. */
export function isLocalName(hostname: string | undefined): boolean {
  if (!hostname) return false;
  return isLoopbackHost(hostname) || ANY_ADDRESS_NAMES.includes(hostname) || isHostsFileName(hostname);
}

/** Whether a program on this machine sent the request for itself. A proxy counts if it says that its client is here too. */
export function isSentFromThisMachine(arrival: Arrival): boolean {
  const clients = forwardedClients(arrival);
  if (wasForwarded(arrival) && clients.length === 0) return false;
  return (
    [arrival.peer, ...clients].every((address) => isLoopbackAddress(address)) &&
    hostsAskedFor(arrival).every((host) => isLocalName(hostnameIn(host)))
  );
}

/** Whether it is the developer at their own server. The page gives away a proxy that rewrites Host and says nothing. */
export function isDeveloper(arrival: Arrival): boolean {
  const page = callingPage(arrival);
  return isSentFromThisMachine(arrival) && (!page || isLocalName(page.hostname));
}
