import type pg from "pg";
import { isMapleError, MapleError, messageOf } from "../../review/error.ts";

/** An optional peer, so it is loaded when first needed. */
export async function loadDriver(): Promise<typeof pg> {
  try {
    return (await import("pg")).default;
  } catch (cause) {
    throw new MapleError("no_postgres_driver", {
      problem: "Maple needs the package pg to reach PostgreSQL, and cannot load it.",
      fix: "Install it beside maple-loop: npm install pg",
      cause,
    });
  }
}

export function connectionOptions(connectionString: string): pg.ClientConfig {
  return {
    connectionString,
    fallback_application_name: "maple",
    keepAlive: true,
    connectionTimeoutMillis: 5_000,
    // Kept by the client: poolers refuse statement_timeout as a start-up parameter.
    query_timeout: 15_000,
  };
}

/** SQLSTATE classes that pass by themselves: connection, rollback, resources, operator, and a standby's refusal. */
const PASSING = /^(08|40|53|57|25006)/;

/** What the driver threw, with a cure. The address is left out, as it holds the password. */
export function explain(cause: unknown): MapleError {
  if (isMapleError(cause)) return cause;
  const { code = "", severity } = cause as Partial<pg.DatabaseError>;
  const detail = messageOf(cause) || code;
  if (severity && !PASSING.test(code)) {
    return new MapleError("database_refused", {
      problem: `PostgreSQL refused Maple (${detail}).`,
      fix: "Check that DATABASE_URL names a database that exists, and a user who may create tables in it.",
      cause,
    });
  }
  return new MapleError("database_unavailable", {
    kind: "unavailable",
    problem: `PostgreSQL cannot be reached (${detail}).`,
    fix: "Try again in a moment. If it lasts, check that the database at DATABASE_URL is running.",
    cause,
  });
}
