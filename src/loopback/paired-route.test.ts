import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempRepo } from "../../e2e/support/repo.ts";
import { loopbackNamesIn } from "./hosts-file.ts";
import { pairedRoute } from "./paired-route.ts";

const ELSEWHERE = "203.0.113.7";
const OWN_ORIGIN = "http://localhost:5173";
const HOUR_MS = 3_600_000;

/** The route of a server that accepts any host, with requests whose peer the test chooses. */
async function start() {
  const { dir } = tempRepo();
  const printed = [];
  const settings = { allowsHost: () => true, ownNames: ["shop.example"], print: (text) => printed.push(text) };
  const route = await pairedRoute({ cwd: dir, env: {}, ...settings });
  const from =
    (peer, common = {}) =>
    (method, path, body, more = {}) => {
      const headers = { host: "localhost:5173", "content-type": "application/json", ...common, ...more };
      const sent = body instanceof URLSearchParams ? body : JSON.stringify(body);
      const request = new Request(`http://${headers.host}/api/maple${path}`, { method, headers, body: sent });
      const header = (name) => headers[name];
      return route.answer(request, {
        peer,
        ownOrigin: OWN_ORIGIN,
        encrypted: false,
        header,
        headerNames: Object.keys(headers),
      });
    };
  const visitor = from(ELSEWHERE, { host: "shop.example" });
  const cookieOf = (response) => response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
  const printedPath = () => /\/pair\?\S+/.exec(printed.at(-1))[0];
  async function openLink() {
    await visitor("GET", "/me");
    return cookieOf(await visitor("GET", printedPath()));
  }
  const giveName = (name, cookie, more) => visitor("POST", "/pair", new URLSearchParams({ name }), { cookie, ...more });
  async function pair(name) {
    const cookie = cookieOf(await giveName(name, await openLink()));
    return Object.assign(from(ELSEWHERE, { host: "shop.example", cookie }), { cookie });
  }
  return { dir, printed, from, developer: from("127.0.0.1"), visitor, cookieOf, printedPath, openLink, giveName, pair };
}

function skip(ms) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => vi.useRealTimers());
}

it.each([
  ["IPv6 loopback", "::1", { host: "[::1]:5173" }, 200],
  ["a dual-stack socket", "::ffff:127.0.0.1", { host: "0.0.0.0:5173" }, 200],
  ["a local https proxy", "::1", { host: "a.localhost", via: "1.1 Caddy", "x-forwarded-for": "127.0.0.1" }, 200],
  ["one that follows the RFC", "::1", { forwarded: 'for="[::1]:50000";host=a.localhost;proto=https' }, 200],
  ["a container's gateway", "172.17.0.1", {}, 401],
  ["a connection that has closed", undefined, {}, 401],
  ["a name that DNS points at loopback", "127.0.0.1", { host: "rebound.example" }, 401],
  ["a name that begins like loopback", "127.0.0.1", { host: "127.0.0.1.example" }, 401],
  ["a proxy that names no client", "127.0.0.1", { "x-forwarded-proto": "https" }, 401],
  ["a proxy that hides its client", "127.0.0.1", { forwarded: "for=unknown" }, 401],
  ["a second header that names another client", "::1", { "x-forwarded-for": "::1", "x-real-ip": ELSEWHERE }, 401],
])("tells whether %s is this machine", async (_what, peer, headers, status) => {
  expect((await (await start()).from(peer, headers)("GET", "/me")).status).toBe(status);
});

it("takes loopback's names from a hosts file, but not the machine's own", () => {
  const file =
    "127.0.0.1 Shop.test api.test # old.test\r\n::1 six.test\n127.0.1.1 desk desk.local\n10.0.0.2 nas\n#::1 off";
  expect([...loopbackNamesIn(file, "Desk")]).toEqual(["shop.test", "api.test", "six.test"]);
});

it("lets no other local page pass for the developer's by naming itself as the forwarded host", async () => {
  const { developer } = await start();
  const headers = { origin: "http://localhost:3000", "x-forwarded-host": "localhost:3000", "x-forwarded-for": "::1" };
  expect((await developer("GET", "/comments", undefined, headers)).status).toBe(403);
});

it("keeps a guest who takes the developer's name from the developer's comments and approvals", async () => {
  const { developer, pair } = await start();
  const { id, author } = await (await developer("POST", "/comments", { body: "Mine" })).json();
  const approval = await (await developer("POST", "/approvals", {})).json();
  const guest = await pair(author.name);
  const refused = [
    await guest("PATCH", `/comments/${id}`, { body: "Changed" }),
    await guest("PATCH", `/comments/${id}`, { anchor: { selector: "p" } }),
    await guest("DELETE", `/comments/${id}`),
    await guest("DELETE", `/approvals/${approval.id}`),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  expect((await (await guest("POST", "/approvals", {})).json()).author.provenance).toBe("guest");
  expect((await guest("POST", `/comments/${id}/replies`, { body: "Agreed" })).status).toBe(201);
});

it("lets a guest's comment send a replay to no server but this one", async () => {
  const guest = await (await start()).pair("Ana");
  const urlStoredFor = async (url) =>
    (await (await guest("POST", "/comments", { body: "Look", context: { url } })).json()).context.url;
  expect(await urlStoredFor("http://admin.example:9000//other.example/a?b#c")).toBe(
    `${OWN_ORIGIN}//other.example/a?b#c`,
  );
  expect(await urlStoredFor("file:///notes")).toBeUndefined();
});

it("pairs nobody without a whole link, a name and the form's own origin", async () => {
  const { dir, visitor, openLink, giveName, cookieOf, printedPath } = await start();
  const link = await openLink();
  expect(cookieOf(await visitor("GET", printedPath().slice(0, -1)))).toBe("");
  expect((await giveName("Ana", "")).status).toBe(403);
  expect((await giveName("Ana", link, { origin: "http://shop.example:8080" })).status).toBe(403);
  expect((await giveName(" \u200b", link)).status).toBe(400);
  expect(await (await giveName('"><script>'.repeat(7), link)).text()).not.toContain("<script>");
  expect((await visitor("GET", "/me", undefined, { cookie: link.replace("link", "guest") })).status).toBe(401);
  if (process.platform !== "win32") expect(statSync(join(dir, ".maple/.pairing-key")).mode & 0o077).toBe(0);
});

it("refuses a cookie whose guest was changed, and one from another project", async () => {
  const { visitor, pair } = await start();
  const [name, token] = (await pair("Ana")).cookie.split("=");
  const [until, , signature] = token.split(".");
  const developer = Buffer.from('{"id":"Test Reviewer","name":"Test Reviewer"}').toString("base64url");
  const foreign = (await (await start()).pair("Ana")).cookie.split("=")[1];
  const statusWith = async (value) => (await visitor("GET", "/me", undefined, { cookie: `${name}=${value}` })).status;
  expect(await Promise.all([token, `${until}.${developer}.${signature}`, foreign].map(statusWith))).toEqual([
    200, 401, 401,
  ]);
});

it("ends a link after a day, and a pairing after thirty", async () => {
  const { visitor, pair, cookieOf, printedPath } = await start();
  const guest = await pair("Ana");
  skip(25 * HOUR_MS);
  expect(cookieOf(await visitor("GET", printedPath()))).toBe("");
  expect((await guest("GET", "/me")).status).toBe(200);
  skip(29 * 24 * HOUR_MS);
  expect((await guest("GET", "/me")).status).toBe(401);
});

it("prints no link to a host that another machine or another website names", async () => {
  const { from, printed } = await start();
  await from(ELSEWHERE, { host: "stranger.example" })("GET", "/me");
  await from(ELSEWHERE, { host: "shop.example", "x-forwarded-host": "other.example" })("GET", "/me");
  await from("127.0.0.1", { referer: "https://site.example/", "sec-fetch-site": "cross-site" })("GET", "/me");
  expect(printed).toEqual([expect.stringContaining("maple pair"), expect.stringContaining("maple pair")]);
  expect(printed.join()).not.toContain("key=");
});

it("prints a tunnel's address in plain letters, with a warning and a link that is soon over", async () => {
  const { from, printed, visitor, cookieOf, printedPath } = await start();
  await from("127.0.0.1", { referer: "https://shöp.example/", "x-forwarded-host": "\x1b[2J" })("GET", "/me");
  expect(printed.join()).toMatch(/opened https:\/\/xn--\S+\n {2}Maple cannot check that/);
  expect(printed.join()).not.toContain("\x1b[2J");
  expect(cookieOf(await visitor("GET", printedPath()))).not.toBe("");
  skip(16 * 60_000);
  expect(cookieOf(await visitor("GET", printedPath()))).toBe("");
});

it("announces an address once, and five in ten minutes", async () => {
  const { from, printed } = await start();
  const arrive = (number) => from("127.0.0.1", { host: `tunnel-${number}.example` })("GET", "/me");
  await Promise.all([1, 1, 1].map(arrive));
  expect(printed).toHaveLength(1);
  await Promise.all([2, 3, 4, 5, 6, 7].map(arrive));
  expect(printed).toHaveLength(5);
  skip(11 * 60_000);
  await arrive(1);
  expect(printed).toHaveLength(6);
});
