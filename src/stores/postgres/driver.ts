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

/** The SQLSTATE codes, by how they begin, of trouble that goes away by itself. */
const PASSING_TROUBLE = {
  connection: "08",
  rollback: "40",
  resources: "53",
  operator: "57",
  readOnlyStandby: "25006",
};

/** What the driver threw, with a cure. The address is left out, as it holds the password. */
export function explain(cause: unknown): MapleError {
  if (isMapleError(cause)) return cause;
  const { code = "", severity } = cause as Partial<pg.DatabaseError>;
  const detail = messageOf(cause) || code;
  const passes = Object.values(PASSING_TROUBLE).some((start) => code.startsWith(start));
  if (severity && !passes) {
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
