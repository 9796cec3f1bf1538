import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";

/** Serves `Request` to `Response` on a free loopback port. */
export async function listen(handler) {
  const server = createServer(getRequestListener(handler, { overrideGlobalObjects: false })).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
