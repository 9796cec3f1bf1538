import { type ErrorKind, isMapleError } from "../review/error.ts";
import type { ErrorAnswer } from "../review/wire.ts";

export const STATUS_OF_KIND = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unsupported: 415,
  rate_limited: 429,
  broken: 500,
  unavailable: 503,
  full: 507,
} as const satisfies Record<ErrorKind, number>;

export function refuse(status: number, answer: ErrorAnswer): Response {
  return Response.json(answer, { status, headers: { "cache-control": "no-store" } });
}

export function noSuchPath(): Response {
  return refuse(404, { error: "not_found", reason: "Maple has nothing at this address, or the feature is off." });
}

export function errorResponse(error: unknown): Response {
  if (isMapleError(error)) return refuse(STATUS_OF_KIND[error.kind], { error: error.code, reason: error.message });
  // Only our own messages are known to hold no secret, so the rest goes to the log.
  console.error(error);
  return refuse(500, {
    error: "internal",
    reason: "Maple's route failed unexpectedly. Try again; the server's log has the cause.",
  });
}
