import { type Exchange, FAILURES, isSafe, type Outgoing } from "./exchange.ts";

/** Digits, a UUID, a ULID or long hex. */
const ID = /^(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[0-7][\dA-HJKMNP-TV-Z]{25}|[\da-f]{16,})$/i;

export function restExchange({ method, url }: Outgoing): Exchange {
  const path = url.pathname.replace(/[^/]+/g, (segment) => (ID.test(segment) ? ":id" : segment));
  return {
    calls: [{ key: `rest:${method} ${path}`, writes: !isSafe(method) }],
    batched: false,
    withData: (entry, change) => change(entry),
    failure: (state) => ({ error: FAILURES[state].message, message: FAILURES[state].message }),
    status: ([failure]) => (failure ? FAILURES[failure].status : 200),
  };
}
