import { RecentMap } from "../github/index.ts";
import { isMapleError, MapleError, messageOf } from "../review/error.ts";
import { STATUS_OF_KIND } from "../route/errors.ts";
import { inPlaceOf, type Log, revealed } from "./log.ts";

/** The codes of errors that name the database's address or a path on the server. */
const OF_STORAGE = /^(database|registry|store)_|^project_damaged$|^no_postgres_driver$/;
const REPORT_AGAIN_MS = 60_000;

const REPAIR = "Ask whoever runs the team server to repair it; its log has the file and the cure.";
const MAKE_ROOM = "Ask whoever runs it to make room, then try again.";
const DISK_FULL = ["storage_full", "The team server's disk is full.", MAKE_ROOM] as const;
const READ_ONLY = [
  "storage_read_only",
  "The team server's storage takes no writes just now, so nothing can be saved.",
  "Ask whoever runs it; its log has the cause.",
] as const;
const OUT_OF_REACH = [
  "storage_unavailable",
  "The team server cannot reach its storage just now.",
  "Try again in a moment; its log has the cause.",
] as const;

/** By the code of the storage's own error: the code, problem and fix that a caller is given. */
const IN_PUBLIC: Record<string, readonly [string, string, string]> = {
  store_full: DISK_FULL,
  database_full: DISK_FULL,
  store_unwritable: READ_ONLY,
  database_read_only: READ_ONLY,
  store_damaged: ["review_damaged", "The stored comments of a branch are damaged, and cannot be read.", REPAIR],
  project_damaged: ["project_damaged", "This project's settings are damaged, and cannot be read.", REPAIR],
};

/** The same error if anybody may read it, and else one that says what happened without saying where. */
export function concealed(error: unknown): MapleError {
  if (!isMapleError(error)) {
    const problem = "The team server failed unexpectedly.";
    return inPlaceOf(error, new MapleError("internal", { problem, fix: "Try again; its log has the cause." }));
  }
  if (!OF_STORAGE.test(error.code)) return error;
  const [code, problem, fix] = IN_PUBLIC[error.code] ?? OUT_OF_REACH;
  return inPlaceOf(error, new MapleError(code, { kind: error.kind, problem, fix }));
}

function detailsOf(thrown: unknown) {
  const error = revealed(thrown);
  return isMapleError(error) ? { code: error.code, error } : { error, stack: (error as Error | undefined)?.stack };
}

/** Logs the storage's trouble in full. Every request may meet one damaged file, so it repeats itself once a minute. */
export function troubleReporter(log: Log): (error: unknown) => void {
  const reportedAtMs = new RecentMap<string, number>(1_000);
  return (error) => {
    if (Date.now() - (reportedAtMs.get(messageOf(error)) ?? 0) < REPORT_AGAIN_MS) return;
    reportedAtMs.set(messageOf(error), Date.now());
    log("error", "storage_trouble", detailsOf(error));
  };
}

/** Logs what is the server's own trouble, and gives an error that its caller may see. */
export function presentable(log: Log, error: unknown): MapleError {
  const shown = concealed(error);
  if (shown.code.endsWith("_quota")) log("warn", "over_quota", detailsOf(error));
  else if (STATUS_OF_KIND[shown.kind] >= 500) log("error", "failure", detailsOf(error));
  return shown;
}

export function tooMany(waitSeconds: number): MapleError {
  return new MapleError("rate_limited", {
    kind: "rate_limited",
    problem: "You are past your rate limit on this team server, so nothing was done.",
    fix: `Try again in ${waitSeconds} s.`,
  });
}
