import { isMapleError, MapleError } from "../review/error.ts";
import { STATUS_OF_KIND } from "../route/errors.ts";
import type { Log } from "./log.ts";

/** Logs what is the server's own trouble, and gives an error that its caller may see. */
export function presentable(log: Log, error: unknown): MapleError {
  if (!isMapleError(error)) {
    log("error", "failure", { error, stack: (error as Error | undefined)?.stack });
    return new MapleError("internal", {
      problem: "The team server failed unexpectedly.",
      fix: "Try again; its log has the cause.",
    });
  }
  if (STATUS_OF_KIND[error.kind] >= 500) log("error", "failure", { code: error.code, error });
  if (!/^(database|registry)_/.test(error.code)) return error;
  // These reach strangers too, and name the database's address or a path on the server.
  return new MapleError("storage_unavailable", {
    kind: error.kind,
    problem: "The team server cannot reach its storage just now.",
    fix: "Try again in a moment; its log has the cause.",
  });
}

export function tooMany(waitSeconds: number): MapleError {
  return new MapleError("rate_limited", {
    kind: "rate_limited",
    problem: "You are past your rate limit on this team server, so nothing was done.",
    fix: `Try again in ${waitSeconds} s.`,
  });
}
