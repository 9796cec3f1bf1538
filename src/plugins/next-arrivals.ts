import { randomUUID } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Server } from "node:net";
import { type Arrival, arrivalOf } from "../loopback/arrival.ts";
import { ROUTE_PATH } from "../route/core.ts";

interface RequestStart {
  request: IncomingMessage;
  response: ServerResponse;
  server: Server;
}

/**
 * A rewrite does not say who asked: Next.js passes a client's own `x-forwarded-for` on. Node announces each request
 * before Next.js sees it, so it is noted there, under a ticket that travels with it in a header.
 *
 * `onAppServer` is told of the server that each request came to. The result finds the note for a rewritten request.
 */
export function watchArrivals(
  routeServer: Server,
  onAppServer: (server: Server) => void,
): (rewritten: IncomingMessage) => Arrival | undefined {
  // Next.js may load its configuration more than once, and each route must find its own tickets.
  const ticketHeader = `x-maple-${randomUUID().slice(0, 8)}`;
  const arrivals = new Map<string, Arrival>();

  subscribe("http.server.request.start", (message) => {
    const { request, response, server } = message as RequestStart;
    if (server === routeServer) return;
    onAppServer(server);
    if (!request.url?.includes(`${ROUTE_PATH}/`)) return;
    const ticket = randomUUID();
    arrivals.set(ticket, arrivalOf(request));
    request.headers[ticketHeader] = ticket;
    response.once("close", () => arrivals.delete(ticket));
  });

  return ({ headers }) => arrivals.get(String(headers[ticketHeader]));
}
