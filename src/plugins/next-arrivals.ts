import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Arrival, arrivalOf } from "../loopback/arrival.ts";

/**
 * A rewrite does not say who asked: Next.js passes a client's own `x-forwarded-for` on. So each request is noted before
 * Next.js sees it, under a ticket that travels with it in a header.
 */
export function arrivalTickets() {
  // Next.js may load its configuration more than once, and each route must find its own tickets.
  const header = `x-maple-${randomUUID().slice(0, 8)}`;
  const arrivals = new Map<string, Arrival>();
  return {
    issue(request: IncomingMessage, response: ServerResponse): void {
      const ticket = randomUUID();
      arrivals.set(ticket, arrivalOf(request));
      request.headers[header] = ticket;
      response.once("close", () => arrivals.delete(ticket));
    },
    arrivalFor: (rewritten: IncomingMessage) => arrivals.get(String(rewritten.headers[header])),
  };
}
