import { type ApiExchange, FAILURES, isSafe, type OutgoingRequest } from "./exchange.ts";

const DIGITS = /^\d+$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const ULID = /^[0-7][\dA-HJKMNP-TV-Z]{25}$/i;
const LONG_HEX = /^[\da-f]{16,}$/i;

const isId = (segment: string) => [DIGITS, UUID, ULID, LONG_HEX].some((form) => form.test(segment));

export function restExchange({ method, url }: OutgoingRequest): ApiExchange {
  const path = url.pathname.replace(/[^/]+/g, (segment) => (isId(segment) ? ":id" : segment));
  return {
    calls: [{ key: `rest:${method} ${path}`, writes: !isSafe(method) }],
    batched: false,
    withData: (entry, change) => change(entry),
    failure: (state) => ({ error: FAILURES[state].message, message: FAILURES[state].message }),
    status: ([failure]) => (failure ? FAILURES[failure].status : 200),
  };
}
