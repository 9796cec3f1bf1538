import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { MapleError, messageOf } from "../review/error.ts";

/** Starts a server, on loopback unless told otherwise, and gives its port. Port 0 takes any free one. */
export async function listen(server: Server, port: number, host = "127.0.0.1"): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const taken = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new MapleError(taken ? "port_taken" : "cannot_listen", {
      problem: taken
        ? `Port ${port} is already in use.`
        : `Maple cannot listen on ${host}:${port} (${messageOf(cause)}).`,
      fix: "Choose another with --listen.",
      cause,
    });
  }
  return (server.address() as AddressInfo).port;
}
