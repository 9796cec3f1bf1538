/** What kind of thing went wrong, which decides the route's HTTP status. */
export type ErrorKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "too_large"
  | "unsupported"
  | "rate_limited"
  | "unavailable"
  /** A disk or a quota has no room. Trying again at once does not help. */
  | "full"
  | "broken";

interface Details {
  /** What happened, and what became of the user's work. */
  problem: string;
  /** What to do about it. */
  fix: string;
  kind?: ErrorKind;
  cause?: unknown;
}

/** A failure that a person can act on: a stable `code`, the cause and the cure. */
export class MapleError extends Error {
  override readonly name = "MapleError";
  readonly code: string;
  readonly kind: ErrorKind;
  readonly problem: string;
  readonly fix: string;

  constructor(code: string, { problem, fix, kind = "broken", cause }: Details) {
    super(`${problem} ${fix}`, { cause });
    this.code = code;
    this.kind = kind;
    this.problem = problem;
    this.fix = fix;
  }
}

// By name, because a store and the route that calls it can come from different bundles.
export function isMapleError(error: unknown): error is MapleError {
  return error instanceof Error && error.name === "MapleError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
