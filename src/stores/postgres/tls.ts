import { readFileSync } from "node:fs";
import type pg from "pg";
import { MapleError, messageOf } from "../../review/error.ts";

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full", "no-verify"];
const FILES = { sslrootcert: "ca", sslcert: "cert", sslkey: "key" } as const;

const refusal = (problem: string, fix: string, cause?: unknown) =>
  new MapleError("database_tls", { problem, fix, cause });

function readPem(parameter: string, path: string): string {
  let problem = "it is not in the PEM format";
  try {
    const text = readFileSync(path, "utf8");
    if (text.includes("-----BEGIN ")) return text;
  } catch (error) {
    problem = messageOf(error);
  }
  throw refusal(
    `The database's ${parameter}, ${path}, cannot be used (${problem}).`,
    "Give the path of a PEM file that this user may read.",
  );
}

/**
 * Takes the TLS parameters out of an address, and gives them to pg as options. Left to pg, `sslmode=require` prints a
 * warning, and is due to stop checking certificates in its next major version. Here a certificate is always checked
 * unless the address says not to.
 */
export function withTls(address: string, env = process.env): Pick<pg.ClientConfig, "connectionString" | "ssl"> {
  const [place = "", ...query] = address.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  const namesFile = Object.keys(FILES).some((name) => parameters.has(name));
  const fromEnv = parameters.has("ssl") ? undefined : env.PGSSLMODE;
  const mode = parameters.get("sslmode") || (namesFile ? "verify-full" : fromEnv);
  // That parameter asks pg for libpq's meanings, which it then gives without a warning.
  if (!mode || parameters.get("uselibpqcompat") === "true") return { connectionString: address };
  if (!MODES.includes(mode)) {
    throw refusal(`The database's sslmode, "${mode}", is not known.`, `Use one of these: ${MODES.join(", ")}.`);
  }

  const files: { ca?: string; cert?: string; key?: string } = {};
  for (const [name, option] of Object.entries(FILES)) {
    const path = parameters.get(name) ?? env[`PG${name.toUpperCase()}`];
    if (path && path !== "system" && mode !== "disable") files[option] = readPem(name, path);
  }
  for (const name of ["ssl", "sslmode", ...Object.keys(FILES)]) parameters.delete(name);
  const connectionString = parameters.size > 0 ? `${place}?${parameters}` : place;
  if (mode === "disable") return { connectionString, ssl: false };
  // A public authority signs for anybody, so only one of the team's own can stand in for the host's name.
  const anyHost = mode === "verify-ca" && files.ca && { checkServerIdentity: () => undefined };
  return {
    connectionString,
    ssl: { ...files, ...anyHost, ...(mode === "no-verify" && { rejectUnauthorized: false }) },
  };
}

/** By the error's code and message. Node's codes are OpenSSL's, and PostgreSQL and PgBouncer word their own. */
const CURES: [RegExp, string][] = [
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_UNTRUSTED|CERT_SIGNATURE/,
    "Maple does not know the authority that signed the database's certificate. Download the authority's certificate from the database's host, and add sslrootcert=/path/to/ca.pem to DATABASE_URL. To encrypt without checking who answers, use sslmode=no-verify.",
  ],
  [
    /CERT_ALTNAME/,
    "Use a host name that the certificate has. If it has none that you can reach, use sslmode=verify-ca with sslrootcert, which checks the authority alone.",
  ],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
    "Renew the database's certificate or the one in sslrootcert, and check this machine's clock.",
  ],
  [
    /does not support SSL/,
    "Turn on TLS in the database. On a network that you trust, use sslmode=disable in DATABASE_URL instead.",
  ],
  [
    /client certificate|certificate authentication|ALERT_(UNKNOWN_CA|.*CERTIFICATE)|ERR_OSSL/,
    "Add sslcert and sslkey to DATABASE_URL, with the paths of a client certificate that the database accepts and of its key.",
  ],
  [
    /pg_hba.*(no encryption|SSL off)|SSL required|connection is insecure/,
    "If the database takes only encrypted connections, add sslmode=require to DATABASE_URL. Otherwise allow this machine in its pg_hba.conf.",
  ],
];

/** The failure with its cure, if it is one of TLS. */
export function tlsFailure(cause: unknown): MapleError | undefined {
  const said = `${(cause as NodeJS.ErrnoException).code} ${messageOf(cause)}`;
  const [, fix] = CURES.find(([pattern]) => pattern.test(said)) ?? [];
  // Node's own advice, after the semicolon, is about a flag that does not help here.
  const detail = messageOf(cause)
    .replace(/; if the root CA.*/, "")
    .trim();
  return fix ? refusal(`Maple has no secure connection to PostgreSQL (${detail}).`, fix, cause) : undefined;
}
