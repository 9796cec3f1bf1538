import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startCluster } from "../../scripts/postgres.js";
import { openDatabase } from "../../src/stores/postgres/database.ts";
import { startTeamServer } from "../serve/team-server.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const folder = mkdtempSync(join(tmpdir(), "maple-tls-"));
const path = (name) => join(folder, name);
const plain = clusterForFile();
let cluster;
let url;

function certify(name, subject, ...options) {
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
  execFileSync("openssl", ["req", "-x509", ...key, "-out", `${name}.pem`, "-subj", `/CN=${subject}`, ...options], {
    cwd: folder,
    stdio: "pipe",
  });
}

beforeAll(async () => {
  const signed = ["-CA", "ca.pem", "-CAkey", "ca.key"];
  certify("ca", "Private authority");
  certify("other", "Another authority");
  certify("server", "localhost", ...signed, "-addext", "subjectAltName=DNS:localhost");
  certify("client", "maple", ...signed);
  const files = {
    "server.crt": readFileSync(path("server.pem")),
    "server.key": readFileSync(path("server.key")),
    "root.crt": readFileSync(path("ca.pem")),
    "postgresql.auto.conf": "ssl = on\nssl_ca_file = 'root.crt'\n",
    "pg_hba.conf": "host postgres all all trust\nhostssl maple_2 all all cert\nhostssl all all all trust\n",
  };
  cluster = await startCluster({ files });
  url = (await cluster.createDatabase()).replace("127.0.0.1", "localhost");
  await cluster.createDatabase();
});

afterAll(async () => {
  await cluster?.remove();
  rmSync(folder, { recursive: true });
});

/** "encrypted", or what Maple says is wrong. */
async function outcomeOf(address) {
  const database = openDatabase(address);
  try {
    const [{ ssl }] = await database.query("select ssl from pg_stat_ssl where pid = pg_backend_pid()");
    return ssl ? "encrypted" : "plain";
  } catch (error) {
    return error.message;
  } finally {
    await database.close();
  }
}

const CA = `sslrootcert=${path("ca.pem")}`;
const byAddress = () => url.replace("localhost", "127.0.0.1");
const withClientCheck = () => url.replace("maple_1", "maple_2");

it.each([
  ["an unknown authority", () => `${url}?sslmode=require`, /authority.*add sslrootcert=/],
  ["the same, with prefer", () => `${url}?sslmode=prefer`, /authority.*add sslrootcert=/],
  ["the system's authorities", () => `${url}?sslrootcert=system`, /authority.*add sslrootcert=/],
  ["another authority", () => `${url}?sslmode=verify-ca&sslrootcert=${path("other.pem")}`, /does not know the auth/],
  ["its authority", () => `${url}?sslmode=require&${CA}`, /^encrypted$/],
  ["no check", () => `${url}?sslmode=no-verify`, /^encrypted$/],
  ["libpq's meaning", () => `${url}?sslmode=require&uselibpqcompat=true`, /^encrypted$/],
  ["another host name", () => `${byAddress()}?sslmode=verify-full&${CA}`, /sslmode=verify-ca/],
  ["the authority alone", () => `${byAddress()}?sslmode=verify-ca&${CA}`, /^encrypted$/],
  ["a missing file", () => `${url}?sslmode=require&sslrootcert=${path("absent.pem")}`, /absent\.pem.*PEM file/],
  ["no TLS", () => url, /add sslmode=require/],
  ["a mistyped mode", () => `${url}?sslmode=required`, /"required", is not known/],
  ["no client certificate", () => `${withClientCheck()}?${CA}`, /Add sslcert and sslkey/],
  [
    "a client certificate",
    () => `${withClientCheck()}?${CA}&sslcert=${path("client.pem")}&sslkey=${path("client.key")}`,
    /^encrypted$/,
  ],
  ["a database without TLS", async () => `${await plain.createDatabase()}?sslmode=require`, /sslmode=disable/],
])("connects, or gives the cure, for %s", async (_case, address, outcome) => {
  expect(await outcomeOf(await address())).toMatch(outcome);
});

it("serves with libpq's variables, and writes nothing but JSON to its log", async () => {
  const env = { DATABASE_URL: `${url}?sslmode=require`, PGSSLROOTCERT: path("ca.pem") };
  const server = await startTeamServer({ env });
  expect((await fetch(`${server.origin}/health`)).status).toBe(200);
  expect(server.logged().filter(({ level }) => level !== "info")).toEqual([]);
  const { code, stderr } = await server.tryAdmin("project", "list");
  expect([code, stderr]).toEqual([0, ""]);
});
