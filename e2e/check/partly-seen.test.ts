import { expect, it } from "vitest";
import { reviewedRepo } from "../core/review.ts";
import { connectAgent } from "../support/bins.ts";
import { checkerIn, serve } from "./site.ts";

const SHELL = "<h1>Orders of this month, and of the months before</h1>";
const page = (script, markup = "") => `${SHELL}${markup}<div id="list"></div><script>${script}</script>`;
const post = (url, more = "") => `fetch("${url}", { method: "POST", body: "{}", ${more} })`;
const JSON_OF = ".then((answer) => answer.json())";
const QUIETLY = ".catch(() => {})";
const DRAW = '(rows) => { list.innerHTML = rows.map((row) => "<p>" + row.name + row.price.toFixed(2)).join("") }';
/** Such a client parses every answer and looks for an error in it, whether its caller wants the data or not. */
const CLIENT = `const call = (url) => new Promise((resolve, reject) => {
  const request = new XMLHttpRequest();
  request.open("POST", url);
  request.onerror = request.onabort = reject;
  request.onload = () => {
    const { code, message, data } = JSON.parse(request.responseText);
    code === 200 ? resolve(data) : reject(message);
  };
  request.send("{}");
});`;
const refuse = (status) => () => Response.json({}, { status });
const outcomes = ({ pages, errors }) =>
  Object.fromEntries(
    pages.map(({ url }) => [new URL(url).pathname, errors.find((error) => error.url === url)?.code ?? "whole"]),
  );

async function checkEach(pages, api = {}) {
  const { url, requests } = await serve({ ...pages, ...api });
  const result = await checkerIn().check(...Object.keys(pages).map((path) => url + path));
  expect(requests.filter((request) => !request.startsWith("GET ") || request.includes("made-up"))).toEqual([]);
  return result;
}
const all = (pages, outcome) => Object.fromEntries(Object.keys(pages).map((path) => [path, outcome]));

it("does not pass a page that reads its data with a blocked request", async () => {
  const elsewhere = (await serve({})).url.replace("127.0.0.1", "search.test");
  const pages = {
    "/empty-region": page(`${post("/api/search")}${JSON_OF}.then(${DRAW})${QUIETLY}`),
    "/by-client": page(`${CLIENT} call("/api/search").then(({ rows }) => rows).then(${DRAW})${QUIETLY}`),
    "/other-site": page(`${post(`${elsewhere}/query`)}${JSON_OF}.then(({ hits }) => hits).then(${DRAW})${QUIETLY}`),
    "/chart": page(`${post("/api/sums")}${JSON_OF}.then(({ total }) => { window.height = total })${QUIETLY}`),
    "/markup": page(`${post("/rows")}.then((answer) => answer.text()).then((text) => list.append(text))${QUIETLY}`),
    "/says-so": page(`${post("/api/search")}.catch(() => list.append("The orders could not be loaded."))`),
    "/server-action": page(`${post("/server-action", 'headers: { "next-action": "1" }')}${QUIETLY}`, "<p>Loading…</p>"),
    "/by-schema": page(
      `const fields = (value) => (Array.isArray(value) ? Promise.reject("Expected an object") : value);
      ${post("/api/search")}${JSON_OF}.then(fields).then(({ data }) => fields(data)).then(({ rows }) => rows).then(${DRAW})${QUIETLY}`,
    ),
    "/follows-up": page(`${post("/api/ids")}${JSON_OF}.then(([id]) => fetch("/api/items/" + id))${QUIETLY}`),
  };
  const result = await checkEach(pages);
  expect([result.code, outcomes(result)]).toEqual([2, all(pages, "part_blocked")]);
  expect(result.errors[0].message).toMatch(
    /blocked POST \S+\/api\/search, and the page shows what.*MAPLE_REPLAY_READS/,
  );
  expect(result.pages[0].unchecked).toHaveLength(20);
});

it("does not pass a page that is refused a part of its data", async () => {
  const api = await serve({
    "/invoices": () => Response.json({}, { status: 401, headers: { "access-control-allow-origin": "*" } }),
  });
  const reads = (url) =>
    `fetch("/api/tags"); fetch("${url}").then(async (answer) => answer.ok && (${DRAW})(await answer.json()))`;
  const pages = {
    "/signed-out": page(reads("/api/invoices")),
    "/forbidden": page(reads("/api/salaries")),
    "/other-origin": page(reads(`${api.url.replace("127.0.0.1", "api.test")}/invoices`)),
    "/own-details": page(`fetch("/api/profile").then(({ ok }) => ok || list.append("Failed to load your details."))`),
  };
  const result = await checkEach(pages, {
    "/api/tags": () => Response.json({}),
    "/api/invoices": refuse(401),
    "/api/salaries": refuse(403),
    "/api/profile": refuse(401),
  });
  expect([result.code, outcomes(result)]).toEqual([2, all(pages, "part_refused")]);
  expect(result.errors[1].message).toMatch(/\/api\/salaries answers 403.*MAPLE_STORAGE_STATE/);
});

it("passes a page whose beacons are blocked, or which learns that nobody is signed in", async () => {
  const elsewhere = (await serve({})).url.replace("127.0.0.1", "stats.test");
  const greets = (url) =>
    `fetch("${url}").then(async (answer) => list.append(answer.ok ? (await answer.json()).name : "Sign in to comment. "))`;
  const keepsId = `${JSON_OF}.then(({ visitor }) => localStorage.setItem("visitor", visitor.id))${QUIETLY}`;
  const pages = {
    "/beacons": page(`navigator.sendBeacon("/api/visit"); ${post("/api/seen")}${QUIETLY}`),
    "/by-client": page(`${CLIENT} call("/api/seen")${QUIETLY}`),
    "/libraries": page(`${post(`${elsewhere}/e`)}${keepsId}; ${post("/ingest/flags")}${keepsId}`),
    "/about-errors": page(`${post("/api/seen")}${QUIETLY}`, "<h2>What went wrong in May</h2>"),
    "/public": page(`${greets("/api/me")}; ${greets("/api/v1/current_user")}`),
    "/unused": page('fetch("/api/tags"); fetch("/api/warm-up")'),
  };
  const result = await checkEach(pages, {
    "/api/me": refuse(401),
    "/api/v1/current_user": refuse(401),
    "/api/tags": () => Response.json({}),
    "/api/warm-up": refuse(403),
  });
  expect([result.code, outcomes(result)]).toEqual([0, all(pages, "whole")]);
});

it("resolves no pin on a page that was seen in part, until the read is named or done without", async () => {
  const repo = await reviewedRepo();
  const search = `${post("/api/search")}${JSON_OF}.then((rows) => list.append(rows.length ? rows[0] : "None"))${QUIETLY}`;
  const { url, pages } = await serve({
    "/": `${SHELL}<div id="list">NaN</div>`,
    "/api/search": () => Response.json(["NaN"]),
  });
  const { check, maple, env } = checkerIn(repo.dir);
  expect((await check(url, "--comment")).pins.added).toBe(1);

  pages["/"] = page(search);
  expect(await check(url, "--comment")).toMatchObject({ code: 2, pins: { resolved: 0 } });
  const named = await checkerIn(repo.dir, { MAPLE_REPLAY_READS: "POST /api/search" }).check(url, "--comment");
  expect(named).toMatchObject({ code: 1, errors: [], pins: { added: 0, resolved: 0 } });
  expect(await check(url, "--without", "/api/sea")).toMatchObject({ code: 2 });
  expect(await check(url, "--without", "/api/search", "--comment")).toMatchObject({ code: 0, pins: { resolved: 1 } });
  expect(await maple("check", "--without", "search")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("such as /api/cart"),
  });

  pages["/"] = page(search, "<p>Sum: undefined</p>");
  const { json, hints } = await (await connectAgent({ cwd: repo.dir, env })).call("check_page", { url });
  expect(json).toMatchObject({ complete: false, findings: [{ rule: "raw-value" }] });
  expect(hints.join()).toContain("checked only in part");
});

it("resolves no pin that was found with a login once that login has expired", async () => {
  const repo = await reviewedRepo();
  repo.commit({ "state.json": JSON.stringify({ cookies: [{ name: "sid", value: "1", domain: "127.0.0.1" }] }) });
  const { url, pages } = await serve({
    "/": page('fetch("/api/me").then(({ ok }) => list.append(ok ? "Hello, undefined" : "Hello, stranger"))'),
    "/api/me": () => Response.json({}),
  });
  const { check } = checkerIn(repo.dir, { MAPLE_STORAGE_STATE: "state.json" });
  expect((await check(url, "--comment")).pins.added).toBe(1);
  pages["/api/me"] = refuse(401);
  expect((await check(url, "--comment")).pins.resolved).toBe(0);
});
