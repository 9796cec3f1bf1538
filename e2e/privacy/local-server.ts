import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer, request } from "node:http";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { writeFiles } from "../support/repo.ts";

/** This machine's address on its network. To a server here, a request to it is one from another machine. */
export const NETWORK_ADDRESS = Object.values(networkInterfaces())
  .flat()
  .find(({ internal, family }) => !internal && family === "IPv4")?.address;

export function onNetwork(url) {
  if (!NETWORK_ADDRESS) throw new Error("These tests need a network interface with an IPv4 address.");
  return `http://${NETWORK_ADDRESS}:${new URL(url).port}`;
}

/** Sends the path and the headers as they are written, which `fetch` does not. */
export async function ask(origin, path, { method = "GET", headers = {}, json, form } = {}) {
  const type = form ? "application/x-www-form-urlencoded" : "application/json";
  const body = form ? String(new URLSearchParams(form)) : JSON.stringify(json);
  const sent = request(origin, {
    path,
    method,
    agent: false,
    headers: { ...(body && { "content-type": type }), ...headers },
  });
  const [answer] = await once(sent.end(body), "response");
  const isStream = answer.headers["content-type"]?.includes("event-stream");
  const content = isStream ? "" : await text(answer);
  answer.destroy();
  return {
    status: answer.statusCode,
    headers: answer.headers,
    text: content,
    get json() {
      return JSON.parse(content);
    },
  };
}

/** A proxy in front of a server, as a tunnel's client is. `change` gives the headers that it sets. Gives its port. */
export async function startForwarder(target, change) {
  const server = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, ...change(incoming.headers) };
    const passed = request(target, { path: incoming.url, method: incoming.method, headers, agent: false }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(passed).on("error", () => outgoing.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return server.address().port;
}

/** The pairing link that a server printed last for this origin. */
export async function printedLink(output, origin) {
  const find = () =>
    output()
      .split(/\s+/)
      .findLast((word) => word.startsWith(`${origin}/`) && word.includes("/pair?key="));
  await expect.poll(find, { message: `a link for ${origin}` }).toBeDefined();
  return find();
}

const cookieOf = ({ headers }) => headers["set-cookie"]?.[0].split(";")[0] ?? "";

/** Follows a link and gives a name, as a browser does. Gives a function that calls the route as that guest. */
export async function pair(origin, link, name, headers = {}) {
  const { pathname, search } = new URL(link);
  const opened = await ask(origin, pathname + search, { headers });
  const form = opened.headers.location;
  const named = await ask(origin, form, {
    method: "POST",
    headers: { ...headers, cookie: cookieOf(opened) },
    form: { name },
  });
  const cookie = cookieOf(named);
  const route = form.replace(/\/pair$/, "");
  const call = (method, path, json, at = origin) =>
    ask(at, route + path, { method, json, headers: { ...headers, cookie } });
  return Object.assign(call, { cookie, landed: named.headers.location });
}

/** What tunnels and proxies add for a visitor from elsewhere, when they rewrite Host to the server's own. */
const FORWARDED = [
  { "x-forwarded-for": "203.0.113.7" },
  { "x-forwarded-for": "127.0.0.1, 203.0.113.7" },
  { "x-forwarded-for": "127.0.0.1", "x-forwarded-host": "shop.tunnel.test" },
  { forwarded: 'for="[2001:db8::7]:4711"' },
  { "cf-connecting-ip": "203.0.113.7" },
  { referer: "https://shop.tunnel.test/orders" },
];

/** The developer reads and writes, and nobody else does either. `listens` says whether the network reaches the server. */
export async function expectOnlyThisMachine(url, { route = "/api/maple", listens = true } = {}) {
  const { host } = new URL(url);
  const post = { method: "POST", json: { body: "From the developer" } };
  await expect.poll(async () => (await ask(url, `${route}/me`)).status, { timeout: 60_000 }).toBe(200);
  const own = await ask(url, `${route}/comments`, post);
  expect(own.status).toBe(201);
  const localProxy = { "x-forwarded-for": "::1", "x-forwarded-host": "shop.localhost", "x-forwarded-proto": "https" };
  expect((await ask(url, `${route}/me`, { headers: localProxy })).json.user).toEqual(own.json.author);

  const forgeries = [{}, { host }, { host, "x-forwarded-for": "127.0.0.1", "x-forwarded-host": host }];
  const strangers = [
    ...FORWARDED.map((headers) => [url, headers]),
    ...(listens ? forgeries.map((headers) => [onNetwork(url), headers]) : []),
  ];
  for (const [origin, headers] of strangers) {
    const reads = ["/comments", "/me", "/context", "/events", "/approvals", "/gate", "/media/shot-000000000000.png"];
    const answers = [
      await ask(origin, `${route}/comments`, { ...post, headers }),
      ...(await Promise.all(reads.map((path) => ask(origin, route + path, { headers })))),
    ];
    expect(
      answers.map(({ status }) => status),
      JSON.stringify([origin, headers]),
    ).toEqual(answers.map(() => 401));
  }

  const otherSite = await ask(url, `${route}/comments`, { headers: { origin: "http://localhost:1" } });
  expect([otherSite.status, otherSite.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
  expect((await ask(url, `${route}/comments`)).json.comments).toHaveLength(1);
}

export const PRIVATE_WORDS = "words-for-the-developer-alone";
const PRIVATE_FILES = [".maple/other/comments.json", ".git/maple-views/view.json"];

/** Puts a comment and a kept view in the repository at `root`, and a link to the first in the folder `served`. */
export function plantPrivateFiles(root, served = root) {
  writeFiles(root, Object.fromEntries(PRIVATE_FILES.map((file) => [file, JSON.stringify({ body: PRIVATE_WORDS })])));
  mkdirSync(served, { recursive: true });
  symlinkSync(dirname(join(root, PRIVATE_FILES[0])), join(served, "linked"), "junction");
}

function spellings(file) {
  const encoded = [...file].map((char) => (char === "/" ? char : `%${char.charCodeAt(0).toString(16)}`)).join("");
  const detour = file.replace("/", "/./x/../");
  return [file, file.toUpperCase(), encoded, encoded.replaceAll("%", "%25"), file.replaceAll("/", "%2f"), detour];
}

export async function expectNoPrivateFiles(url, root, base = "/") {
  const absolute = encodeURI(root.replaceAll("\\", "/").replace(/^\/?/, "/"));
  const folders = [
    "",
    "/",
    "src/../",
    "x?/../",
    "../../",
    `@fs${absolute}/`,
    `@id${absolute}/`,
    `${absolute.slice(1)}/`,
  ];
  const files = [...PRIVATE_FILES.flatMap(spellings), "linked/comments.json"];
  const queries = ["", "?raw", "?import", "?import&raw??"];
  const leaks = [];
  for (const folder of folders) {
    const paths = files.flatMap((file) => queries.map((query) => base + folder + file + query));
    const answers = await Promise.all(
      paths.map((path) => ask(url, path, { headers: { origin: "http://localhost:1" } })),
    );
    leaks.push(...paths.filter((_, index) => answers[index].text.includes(PRIVATE_WORDS)));
  }
  expect(leaks).toEqual([]);
}
