import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { freePort } from "../../../scripts/free-port.js";
import { query } from "../../../scripts/postgres.js";
import { readServeSettings } from "../../../src/config/serve.ts";
import { caller, png, visitor } from "../../serve/team-server.ts";
import { ROOT } from "../../support/bins.ts";
import { clusterForFile } from "../postgres-cluster.ts";
import { isInContext } from "./build-context.ts";
import { COMPOSE, environmentOf } from "./compose.ts";
import { buildImage, startIn } from "./image.ts";

const SETTINGS = { MAPLE_DOMAIN: "maple.team.test", POSTGRES_PASSWORD: `p@ss/w:o#r?d%41 $HOME "'\\&` };
const { maple, postgres, caddy } = COMPOSE.services;

it("keeps settings, reviews and keys out of the build", () => {
  const secrets = [".env", ".env.local", ".maple/.server/a.json", ".npmrc", ".git/config", "gate.private-key.pem"];
  const strayed = ["src/.env", "src/.maple/main/comments.json", "scripts/gate.pem", "src/serve/tls.key"];
  expect([...secrets, ...strayed].filter(isInContext)).toEqual([]);
});

describe("the compose file", () => {
  it.each(Object.keys(SETTINGS))("has no default for %s", (name) => {
    expect(() => environmentOf("maple", { ...SETTINGS, [name]: "" })).toThrow(`${name}: Set it in .env`);
  });

  it("lets only Caddy be reached from other machines", () => {
    expect(maple.ports).toEqual([expect.stringMatching(/^127\.0\.0\.1:/)]);
    expect(postgres.ports).toBeUndefined();
    expect(caddy.volumes).toContain("./Caddyfile:/etc/caddy/Caddyfile:ro");
  });

  it("keeps the database and the certificates in named volumes", () => {
    const named = ({ volumes }) => volumes.map((each) => each.split(":")).filter(([name]) => name in COMPOSE.volumes);
    // From version 18 on, the image has its data elsewhere.
    expect([postgres.image, named(postgres)[0][1]]).toEqual(["postgres:17", "/var/lib/postgresql/data"]);
    expect(named(caddy)[0][1]).toBe("/data");
  });

  it("passes on every variable that the server reads", () => {
    const read = new Set();
    const values = {
      MAPLE_S3_URL: "https://bucket.test",
      MAPLE_S3_ACCESS_KEY_ID: "id",
      MAPLE_S3_SECRET_ACCESS_KEY: "secret",
      MAPLE_SMTP_URL: "smtp://mail.test",
      MAPLE_MAIL_FROM: "maple@team.test",
    };
    const env = environmentOf("maple", { ...SETTINGS, ...values });
    expect(env).toMatchObject(values);
    readServeSettings(new Proxy(env, { get: (_env, name) => read.add(name) && env[name] }));
    // These two name the repository of a server that has no database.
    const unused = ["MAPLE_GITHUB_OWNER", "MAPLE_GITHUB_REPO"];
    expect([...read].filter((name) => !(name in maple.environment)).sort()).toEqual(unused);
  });
});

describe("the image", () => {
  const cluster = clusterForFile();
  const folder = mkdtempSync(join(tmpdir(), "maple-image-"));
  let image;
  beforeAll(async () => {
    image = await buildImage(folder);
  }, 600_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  /** Does what PostgreSQL's image does with its variables. Gives the port, and the service's health check. */
  async function startPostgres() {
    const { POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_DB } = environmentOf("postgres", SETTINGS);
    const admin = await cluster.createDatabase();
    const { port } = new URL(admin);
    const [user, database] = [POSTGRES_USER, POSTGRES_DB].map(pg.escapeIdentifier);
    await query(admin, `alter role ${user} password ${pg.escapeLiteral(POSTGRES_PASSWORD)}`);
    await query(admin, `create database ${database}`);
    const [{ hba_file, data_directory }] = await query(
      admin,
      "select current_setting('hba_file') as hba_file, current_setting('data_directory') as data_directory",
    );
    writeFileSync(hba_file, "host all all 127.0.0.1/32 scram-sha-256\n");
    await cluster.crash();
    await cluster.start();
    const programs = dirname(readFileSync(join(data_directory, "postmaster.opts"), "utf8").split(" ")[0]);
    const [, program, ...args] = postgres.healthcheck.test.map((word) => (word === "5432" ? port : word));
    const check = () => promisify(execFile)(join(programs, program), args);
    return { port, isHealthy: () => check().then(Boolean, () => false) };
  }

  async function startContainer(env) {
    const port = await freePort();
    const server = startIn(image, image.command, { env, port });
    const health = async () => (await startIn(image, image.healthCheck, { env, port }).exited).code;
    await server.printed(/listening on/);
    await expect.poll(health).toBe(0);
    async function exec(line) {
      const { code, stdout, stderr } = await startIn(image, line.split(" "), { env, port }).exited;
      expect(code, stderr).toBe(0);
      return stdout.trim();
    }
    return { ...server, health, exec, origin: `http://127.0.0.1:${port}` };
  }

  it("has the locked pg and no build tools, and is not root's", () => {
    const installed = join(image.root, "opt/maple/node_modules");
    const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
    const { version } = JSON.parse(readFileSync(join(installed, "pg/package.json"), "utf8"));
    expect(version).toBe(packages["node_modules/pg"].version);
    expect(readdirSync(installed).filter((name) => /^(typescript|vite|tsdown|react|svelte|vue)$/.test(name))).toEqual(
      [],
    );
    expect(image.user).toMatch(/^[1-9]\d*:[1-9]\d*$/);
  });

  it("listens where the compose file and Caddy look for it", () => {
    expect(image.command).toContain(`0.0.0.0:${image.port}`);
    expect(maple.ports[0].split(":").at(-1)).toBe(image.port);
    expect(readFileSync(join(ROOT, "Caddyfile"), "utf8")).toContain(`reverse_proxy maple:${image.port} `);
  });

  it("serves from the compose file's database, is healthy only with it, and stops on SIGTERM", async () => {
    const database = await startPostgres();
    expect(maple.depends_on.postgres.condition).toBe("service_healthy");
    expect(await database.isHealthy()).toBe(true);
    const env = environmentOf("maple", SETTINGS);
    env.DATABASE_URL = env.DATABASE_URL.replace("@postgres:5432/", `@127.0.0.1:${database.port}/`);
    const refused = await startIn(image, ["maple", "serve", "project", "list"], { env: { ...env, PGPASSWORD: "p" } })
      .exited;
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/password/) });

    const first = await startContainer(env);
    const link = new URL(/https:\S+/.exec(await first.exec("maple serve owner"))[0]);
    expect(link.origin).toBe("https://maple.team.test");
    const owner = visitor(first.origin);
    await owner("/sign-in/owner", { link: link.searchParams.get("link"), name: "Olive" });
    await first.exec("maple serve project add shop --origin https://*.shop.test");
    const token = await first.exec("maple serve token add shop");
    const comment = await caller(first.origin, token).comment("feature", "Kept", { picture: png() });
    expect((await owner("/")).text).toContain("/inbox/shop");

    await cluster.crash();
    expect([await database.isHealthy(), await first.health()]).toEqual([false, 1]);
    await cluster.start();
    await expect.poll(first.health).toBe(0);

    first.child.kill("SIGTERM");
    expect(await first.exited).toMatchObject({ code: 0, stderr: expect.stringContaining('"stopped"') });
    expect(await first.health()).toBe(1);
    const second = await startContainer(env);
    expect((await caller(second.origin, token)("GET", "/comments?branch=feature")).json.comments).toEqual([comment]);
    expect(existsSync(join(image.root, image.volume, ".maple"))).toBe(false);
  });

  it("keeps its files in the volume when it has no database", async () => {
    const server = await startContainer({ MAPLE_URL: "https://maple.team.test" });
    await server.exec("maple serve project add shop --origin https://*.shop.test");
    await caller(server.origin, await server.exec("maple serve token add shop")).comment("feature", "Kept");
    const files = readdirSync(join(image.root, image.volume), { recursive: true });
    expect(files).toContainEqual(expect.stringMatching(/shop\/feature\/comments\.json$/));
  });
});
