import { expect, it } from "vitest";
import { freePort } from "../../scripts/free-port.js";
import { connectionOptions } from "../../src/stores/postgres/driver.ts";
import { PROMPTLY, webhookReceiver } from "../serve/receivers.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { runBin } from "../support/bins.ts";
import { tempDir } from "../support/repo.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const failedStart = (env) => runBin("maple", ["serve", "--listen", "0"], { cwd: tempDir(), env });

it.each([
  "hunter#2/x",
  "hunter/2",
  "hunter?2",
  "PORT#hunter",
  "PORT/hunter",
  "PORT?hunter",
  "a@127.0.0.1:PORT/hunter",
  "hunter%ab",
])("says to percent-encode the password %s, without repeating it", async (password) => {
  // Wherever the address is cut, it names the same unused port.
  const address = `postgres://127.0.0.1:${password}@127.0.0.1:PORT/maple`.replaceAll("PORT", await freePort());
  const { stdout, stderr } = await failedStart({ DATABASE_URL: address });
  expect(stderr).toContain("Percent-encode the user and the password");
  expect(stdout + stderr).not.toMatch(/hunter|Try again|its log has/);
});

it("takes an @ wherever it is in order", () => {
  const addresses = [
    "postgres://a@b:p@ss@db:5432/maple",
    "postgres://db/maple?user=a@b&host=/run",
    "postgres://db/a@b",
    "postgres://a:p%23@/maple?host=/run",
  ];
  expect(addresses.map((address) => connectionOptions(address).connectionString)).toEqual(addresses);
});

it("says why it cannot start without its database", async () => {
  const { stderr } = await failedStart({ DATABASE_URL: `postgres://maple@127.0.0.1:${await freePort()}/maple` });
  expect(stderr).toContain("ECONNREFUSED");
  expect(stderr).not.toContain("its log has");
});

it("says at its start whether email is on", async () => {
  const port = await freePort();
  const env = { MAPLE_SMTP_URL: `smtp://ann:hunter2@127.0.0.1:${port}`, MAPLE_MAIL_FROM: "maple@shop.test" };
  const [on, off] = await Promise.all([startTeamServer({ env }), startTeamServer()]);
  await expect
    .poll(() => on.output.stdout)
    .toContain(`Email is on, from maple@shop.test through 127.0.0.1, port ${port}.`);
  await expect.poll(() => off.output.stdout).toContain("Email is off. To turn it on, set MAPLE_SMTP_URL");
});

it("logs the cause in each line while the database is down, and gives it to no visitor", async () => {
  const server = await startTeamServer({ env: { ...PROMPTLY, DATABASE_URL: await cluster.createDatabase() } });
  const token = await server.addProject("shop");
  const { url } = await webhookReceiver();
  await (await server.owner())("/projects/shop/notifications", { kind: "webhook", url, event: "comment.created" });
  await cluster.crash();
  const { json } = await caller(server.origin, token)("GET", "/comments?branch=feature");
  expect(JSON.stringify(json)).toContain("its log has the cause");
  expect(JSON.stringify(json)).not.toContain("PostgreSQL");
  for (const name of ["failure", "notices_unread"]) {
    await expect.poll(() => server.logged().find(({ event }) => event === name)?.error).toContain("PostgreSQL");
  }
  expect(JSON.stringify(server.logged())).not.toContain("its log has");
});
