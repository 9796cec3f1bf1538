import { createHash } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { refuseOtherHost } from "../loopback/host-guard.ts";
import { listen } from "../loopback/listen.ts";
import type { PairedRoute } from "../loopback/paired-route.ts";
import { hidePrivateFiles } from "../loopback/private-files.ts";
import { isLocalName } from "../loopback/this-machine.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { MAX_HEADER_BYTES } from "./headers.ts";

const FIRST_PORT = 20_000;
const PORT_COUNT = 10_000;

/** What is under review: a running site, or a folder. */
export interface ReviewedContent {
  serve(request: IncomingMessage, response: ServerResponse): void;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export function createProxy(content: ReviewedContent, route: PairedRoute): Server {
  // The site may be a plain file server in the project's folder.
  const unlessPrivate = hidePrivateFiles();
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, requestTimeout: 0 }, async (request, response) => {
    // The proxy rewrites Host to the site's own name, so it must check the header in the site's place.
    const refusal = refuseOtherHost(request.headers.host, isLocalName);
    if (refusal) response.writeHead(refusal.status, Object.fromEntries(refusal.headers)).end(await refusal.text());
    else if (!request.url?.startsWith("/")) response.writeHead(400).end("This is not a forward proxy.\n");
    else if (request.url.startsWith(`${ROUTE_PATH}/`)) await route.serve(request, response);
    else unlessPrivate(request, response, () => content.serve(request, response));
  });
  return server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const isOurs = !refuseOtherHost(request.headers.host, isLocalName) && request.url?.startsWith("/");
    if (isOurs) content.upgrade(request, socket, head);
    else socket.end("HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n");
  });
}

/**
 * Listens on the same port each time for the same `name`, if it is free. The browser keeps drafts and the site's
 * sign-in by port, so they outlast a restart, and one site's service worker never meets another site.
 */
export function listenFor(server: Server, name: string): Promise<number> {
  const hash = createHash("sha1").update(name).digest().readUInt16BE();
  const usual = FIRST_PORT + (hash % PORT_COUNT);
  return listen(server, usual).catch(() => listen(server, 0));
}
