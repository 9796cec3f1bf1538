import type pg from "pg";
import { isMapleError, MapleError, messageOf } from "../../review/error.ts";
import { tlsFailure, withTls } from "./tls.ts";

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

const ENCODE_PASSWORD =
  "Percent-encode the user and the password (# is %23, / is %2F, ? is %3F and % is %25), or leave the password out and set PGPASSWORD.";

// It has no `cause`, since the parser's error holds the address.
const badAddress = () =>
  new MapleError("database_address", {
    problem: "DATABASE_URL cannot be read as postgres://user:password@host:port/database.",
    fix: ENCODE_PASSWORD,
  });

/**
 * A "/", "?" or "#" in a password ends the host early. That can still be an address, of another host, so it is told by
 * the "@host/" that comes later. An "@" in a parameter's value is in order.
 */
function isCutAtPassword(address: string): boolean {
  const afterHost = /^postgres(?:ql)?:\/\/[^/?#]+(.*)$/s.exec(address)?.[1] ?? "";
  return /#.*@/s.test(afterHost) || /^[^?]*(\?[^=]*)?@[^@=?]*[/:]/.test(afterHost);
}

export function connectionOptions(connectionString: string): pg.ClientConfig {
  if (isCutAtPassword(connectionString)) throw badAddress();
  return {
    ...withTls(connectionString),
    fallback_application_name: "maple",
    keepAlive: true,
    connectionTimeoutMillis: 5_000,
    // Kept by the client: poolers refuse statement_timeout as a start-up parameter.
    query_timeout: 15_000,
  };
}

/**
 * A pooler greets a client with a process id of its own making. It lends the connection to others between statements,
 * so neither a LISTEN nor a prepared statement may be left on it.
 */
export async function isPooled(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query("select pg_backend_pid() as pid");
  return rows[0].pid !== (client as pg.ClientBase & { processID: number }).processID;
}

/** The SQLSTATE codes, by how they begin, of trouble that goes away by itself. */
const PASSING_TROUBLE = { connection: "08", rollback: "40", resources: "53", operator: "57" };
/** PgBouncer gives every refusal the code of a broken connection. */
const POOLER_REFUSAL = /authentication failed|no such (database|user)/;
const DISK_FULL = "53100";
const READ_ONLY = "25006";

/** What the driver threw, with a cure. The address is left out, as it holds the password. */
export function explain(cause: unknown): MapleError {
  if (isMapleError(cause)) return cause;
  const { code = "", severity } = cause as Partial<pg.DatabaseError>;
  const detail = messageOf(cause) || code;
  if (code === "ERR_INVALID_URL" || cause instanceof URIError) return badAddress();
  const ofTls = tlsFailure(cause);
  if (ofTls) return ofTls;
  if (code === DISK_FULL) {
    return new MapleError("database_full", {
      kind: "full",
      problem: `Nothing was saved, because PostgreSQL's disk is full (${detail}).`,
      fix: "Give the database more room, then try again.",
      cause,
    });
  }
  if (code === READ_ONLY) {
    return new MapleError("database_read_only", {
      kind: "unavailable",
      problem: `Nothing was saved, because the database is read-only (${detail}).`,
      fix: "Check that DATABASE_URL names the primary, and that it has room: some hosts make a full database read-only.",
      cause,
    });
  }
  const passes = Object.values(PASSING_TROUBLE).some((start) => code.startsWith(start)) && !POOLER_REFUSAL.test(detail);
  if (severity && !passes) {
    const isPassword = /(password|SASL) authentication failed/.test(detail);
    return new MapleError("database_refused", {
      problem: `PostgreSQL refused Maple (${detail}).`,
      fix: isPassword
        ? `Check the user and the password in DATABASE_URL. ${ENCODE_PASSWORD}`
        : "Check that DATABASE_URL names a database that exists, and a user who may create tables in it.",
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
