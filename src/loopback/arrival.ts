import type { IncomingMessage } from "node:http";
import { BlockList, isIP, type Server, type Socket } from "node:net";

/** How a request reached the server, noted before a framework adds headers of its own or passes it on. */
export interface Arrival {
  /** The address of the connection's other end. A closed connection has none, and neither has a Unix socket. */
  peer: string | undefined;
  /** Where this machine reaches the server. No header has a say in it. */
  ownOrigin: string | undefined;
  encrypted: boolean;
  header(name: string): string | undefined;
  headerNames: string[];
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopbackAddress(address = ""): boolean {
  const family = isIP(address);
  return family !== 0 && LOOPBACK.check(address, family === 6 ? "ipv6" : "ipv4");
}

/** An IP address as it stands in a URL. */
export function hostnameOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/i, "").replace(/%.*/, "");
  return isIP(plain) === 6 ? `[${plain}]` : plain;
}

export const EVERY_INTERFACE = ["0.0.0.0", "::"];

function ownOriginOf(socket: Socket & { server?: Server }, encrypted: boolean): string | undefined {
  const listening = socket.server?.address();
  if (!listening || typeof listening === "string") return undefined;
  const { address, port } = listening;
  const hostname = [...EVERY_INTERFACE, "127.0.0.1", "::1"].includes(address) ? "localhost" : hostnameOf(address);
  return `${encrypted ? "https" : "http"}://${hostname}:${port}`;
}

export function arrivalOf({ socket, headers: given }: IncomingMessage): Arrival {
  // HTTP/2 has another name for Host.
  const headers: typeof given = { host: given[":authority"]?.toString(), ...given };
  const encrypted = "encrypted" in socket;
  return {
    peer: socket.remoteAddress,
    ownOrigin: ownOriginOf(socket, encrypted),
    encrypted,
    header: (name) => headers[name]?.toString(),
    headerNames: Object.keys(headers),
  };
}
