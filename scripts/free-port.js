import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the ports that a system hands out by itself, one of which another program could get before the caller listens. */
const FIRST = 20_000;
const LAST = 32_767;

/** Counting from a random start, one process never gives a port twice, and two seldom meet. */
let next = randomInt(FIRST, LAST);

/** For a program that cannot be told to pick a port itself. */
export async function freePort() {
  for (;;) {
    const port = next;
    next = port === LAST ? FIRST : port + 1;
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return port;
  }
}
