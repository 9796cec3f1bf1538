import { initTRPC } from "@trpc/server";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import superjson from "superjson";
import { beforeAll, describe, expect, it } from "vitest";
import { MOCK_STATES, replayLink } from "../../src/review/recipe.ts";
import { scriptOf, serve } from "../capture/harness.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
let script;
beforeAll(async () => {
  script = await scriptOf("e2e/mock/in-page.ts", "kit");
});

const PLACED = new Date("2026-03-01T10:00:00Z");
const list = () => ({
  items: [1, 2, 3].map((id) => ({ id, name: `Fern ${id}`, note: "In a pot", placed: PLACED })),
  total: 3,
});

function trpc(endpoint, transformer?) {
  const t = initTRPC.create({ transformer });
  const router = t.router(Object.fromEntries([...MOCK_STATES, "real"].map((name) => [name, t.procedure.query(list)])));
  return (req) => fetchRequestHandler({ endpoint, req, router });
}

async function open(calls, { install = "kit.installMock()", extra = {}, html = "" } = {}) {
  const writes = [];
  const served = await serve({
    "/": `<script src=/kit.js></script><script>${install}; window.first = fetch("/api/empty").then((r) => r.json())</script>${html}`,
    "/kit.js": script,
    "/text": "Plain",
    "/big": () => new Response('[{"id":9007199254740993}]', { headers: { "content-type": "application/json" } }),
    "/down": () => Response.json([{ id: 1 }], { status: 503 }),
    async "*"(request) {
      const { pathname } = new URL(request.url);
      if (pathname.startsWith("/trpc/")) return trpc("/trpc")(request);
      if (pathname.startsWith("/super/")) return trpc("/super", superjson)(request);
      const body = await request.text();
      if (pathname === "/graphql" && !body.includes("mutation")) return Response.json({ data: { orders: list() } });
      if (request.method !== "GET") writes.push(`${request.method} ${pathname} ${body}`.trim());
      return Response.json(list());
    },
  });
  const page = await newPage();
  const recipe = calls && {
    version: 2,
    calls: Object.entries(calls).map(([key, state]) => ({ key, state })),
    ...extra,
  };
  await page.goto(replayLink(`${served.origin}/`, recipe));
  return { page, writes, ...served };
}

const everyState = (keyOf) => Object.fromEntries(MOCK_STATES.map((state) => [keyOf(state), state]));

function expectShapes({ real, empty, one, many, long, sparse, mixed }) {
  expect(real.items).toHaveLength(3);
  expect(empty).toEqual({ items: [], total: 0 });
  expect(one).toEqual({ items: [real.items[0]], total: 1 });
  expect([many.total, new Set(many.items.map(({ id }) => id)).size]).toEqual([100, 100]);
  expect(long.items[0].name.length).toBeGreaterThan(100);
  expect(sparse.items[0]).toEqual({ ...real.items[0], note: "" });
  expect(mixed.items.slice(0, 3)).toEqual([real.items[0], long.items[1], sparse.items[2]]);
  for (const { items } of [many, long, sparse, mixed]) expect(items.at(-1).placed).toEqual(real.items[0].placed);
}

/** Asks for every state. `loading` is asked for first and given up last, so it had longer than all the others. */
function askAll(page, transport, graphql) {
  return page.evaluate(
    async ([names, transport, graphql]) => {
      const ask = (name, signal?) =>
        kit.transports[transport](graphql ? "/graphql" : `/api/${name}`, {
          signal,
          ...(graphql && {
            method: "POST",
            headers: { "content-type": "application/json" },
            body: JSON.stringify({ query: `query ${name} { orders { total } }` }),
          }),
        });
      const patience = new AbortController();
      const loading = ask("loading", patience.signal).catch((error) => error.name);
      const answers = {};
      for (const name of names)
        answers[name] = await ask(name).then(({ status, text }) => ({ status, ...JSON.parse(text) }));
      patience.abort();
      return { ...answers, loading: await loading };
    },
    [["real", ...MOCK_STATES.filter((state) => state !== "loading")], transport, graphql],
  );
}

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

describe.each(["fetch", "xhr"])("over %s", (transport) => {
  it("REST and GraphQL take all nine states, from the first request on", async () => {
    const { page, requests } = await open({
      ...everyState((state) => `rest:GET /api/${state}`),
      ...everyState((state) => `graphql:${state}`),
    });
    expect(await page.evaluate(() => window.first)).toEqual({ items: [], total: 0 });

    const rest = await askAll(page, transport, false);
    expectShapes(mapValues(rest, ({ items, total }) => ({ items, total })));
    expect([rest.loading, rest.error.status, rest.forbidden.status]).toEqual(["AbortError", 500, 403]);
    expect(requests.join()).not.toMatch(/loading|error|forbidden/);

    const graphql = await askAll(page, transport, true);
    expectShapes(mapValues(graphql, ({ data }) => data?.orders));
    expect(graphql.loading).toBe("AbortError");
    expect(graphql.error).toMatchObject({ data: null, errors: [{ extensions: { code: "INTERNAL_SERVER_ERROR" } }] });
    expect(graphql.forbidden.errors[0].extensions.code).toBe("FORBIDDEN");
  });

  it("passes through what it cannot reshape, and keeps 64-bit ids", async () => {
    const { page } = await open({ "rest:GET /text": "empty", "rest:GET /down": "empty", "rest:GET /big": "many" });
    const [text, down, big] = await page.evaluate(
      (by) => Promise.all(["/text", "/down", "/big"].map((url) => kit.transports[by](url))),
      transport,
    );
    expect([text.text, down.status, down.text]).toEqual(["Plain", 503, '[{"id":1}]']);
    expect(big.text).toContain('[{"id":9007199254740993},{"id":9007199254840993}');
  });

  it("reads a copied item's original, and never writes to it", async () => {
    const { page, requests } = await open({ "rest:GET /api/orders": "many" });
    page.on("dialog", (dialog) => dialog.accept());
    await page.evaluate(async (by) => {
      const { id } = JSON.parse((await kit.transports[by]("/api/orders")).text).items[3];
      for (const method of ["GET", "DELETE"]) await kit.transports[by](`/api/orders/${id}`, { method });
    }, transport);
    expect(requests.slice(-2)).toEqual(["GET /api/orders/1", "DELETE /api/orders/100001"]);
  });

  it("sends a write only when allowed, and never one whose failure is mocked", async () => {
    const { page, writes } = await open({ "rest:PUT /api/failing": "error" });
    const send = (url, method, body) =>
      page.evaluate(
        ([by, url, init]) =>
          kit.transports[by](url, init).then(
            ({ status }) => status,
            (error) => error.name,
          ),
        [transport, url, { method, body }],
      );
    // Playwright dismisses a dialog that nobody listens for.
    expect(await send("/api/orders", "POST", "no")).toBe("TypeError");
    expect(await send("/graphql", "POST", '{"query":"mutation Add { add }"}')).toBe("TypeError");
    expect(await send("/trpc/add", "POST", "{}")).toBe("TypeError");
    page.on("dialog", (dialog) => dialog.accept());
    expect(await send("/api/failing", "PUT", "no")).toBe(500);
    expect(await send("/api/orders", "POST", "yes")).toBe(200);
    expect(writes).toEqual(["POST /api/orders yes"]);
  });
});

it.each([
  ["httpLink", "/trpc", "fetch"],
  ["httpBatchLink", "/trpc", "xhr"],
  ["httpBatchLink", "/super", "fetch"],
  ["httpBatchStreamLink", "/trpc", "fetch"],
  ["httpBatchStreamLink", "/super", "fetch"],
])("tRPC's own client sees all nine states through %s at %s over %s", async (link, url, transport) => {
  const { page } = await open(everyState((state) => `trpc:${state}`));
  const answers = await page.evaluate(
    async ([names, link, url, transport]) => {
      const overXhr = (...request) =>
        kit.transports.xhr(...request).then(({ text, status }) => new Response(text, { status }));
      const options = {
        url,
        transformer: url === "/super" ? kit.superjson : undefined,
        fetch: transport === "xhr" ? overXhr : undefined,
      };
      const client = kit.createTRPCClient({ links: [kit[link](options)] });
      const ask = (name) => client[name].query().catch((error) => error.data?.code ?? error.message);
      const answers = { loading: "waiting" };
      ask("loading").then((answer) => (answers.loading = answer));
      // In a batch of its own, unless the others can overtake it.
      if (link === "httpBatchLink") await new Promise((later) => setTimeout(later));
      await Promise.all(names.map(async (name) => (answers[name] = await ask(name))));
      return answers;
    },
    [["real", ...MOCK_STATES.filter((state) => state !== "loading")], link, url, transport],
  );
  expectShapes(answers);
  expect(answers.many.items[99].placed).toEqual(url === "/super" ? PLACED : PLACED.toISOString());
  expect([answers.loading, answers.error, answers.forbidden]).toEqual([
    "waiting",
    "INTERNAL_SERVER_ERROR",
    "FORBIDDEN",
  ]);
});

it("plays an XMLHttpRequest's events as the browser does, with timeouts and reuse", async () => {
  const { page } = await open({ "rest:GET /api/one": "one", "rest:GET /api/loading": "loading" });
  const [real, mocked, late, again] = await page.evaluate(async () => {
    const xhr = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    const runs = [];
    for (const type of ["readystatechange", "load", "timeout"])
      xhr.addEventListener(type, () => runs.at(-1).push(`${type} ${xhr.readyState}`));
    for (const name of ["real", "one", "loading", "real"]) {
      runs.push([]);
      xhr.open("GET", `/api/${name}`);
      xhr.timeout = name === "loading" ? 1 : 0;
      await new Promise((onloadend) => Object.assign(xhr, { onloadend }).send());
      runs.at(-1).push(xhr.response?.total ?? xhr.status);
    }
    return runs;
  });
  expect(mocked).toEqual(real.with(-1, 1));
  expect(late).toEqual(["readystatechange 1", "readystatechange 4", "timeout 4", 0]);
  expect(again.slice(-5)).toEqual(real.slice(-5));
});

it("holds forms and beacons, and leaves alone what the app handles or asks to ignore", async () => {
  const html = `<form method=post action=/api/form onsubmit="event.stopPropagation(); handled++"><button name=go value=1>Post</button></form>
    <form method=post onsubmit="event.preventDefault()"><button>Scripted</button></form><script>handled = 0</script>`;
  const { page, writes } = await open(
    {},
    { html, install: 'kit.installMock({ ignore: (url) => url.includes("stats") })' },
  );
  const asked = [];
  let allow = false;
  page.on(
    "dialog",
    (dialog) => asked.push(/rest:POST (\S+)/.exec(dialog.message())[1]) && (allow ? dialog.accept() : dialog.dismiss()),
  );
  await page.evaluate(() => window.first);
  for (const name of ["Scripted", "Post"]) await page.getByText(name).click();
  await page.evaluate(() => [document.forms[0].submit(), navigator.sendBeacon("/api/beacon"), 0].at(-1));
  await page.evaluate(async () => (await fetch("/stats", { method: "POST" })).ok);
  expect([asked, writes]).toEqual([["/api/form", "/api/form", "/api/beacon"], ["POST /stats"]]);
  allow = true;
  await page.getByText("Post").click();
  await expect.poll(() => writes).toEqual(["POST /stats", "POST /api/form go=1"]);
});

describe("activeMock", () => {
  const extra = { version: 1, flags: { newCart: true }, as: { role: "viewer" } };
  const state = (page) => page.evaluate(async () => [kit.activeMock(), (await window.first).total]);

  it("gives the link's recipe, which the tab keeps on its next page", async () => {
    const { page, origin } = await open({ "rest:GET /api/empty": "empty" }, { extra });
    expect(await state(page)).toMatchObject([extra, 0]);
    await page.goto(origin);
    expect(await state(page)).toMatchObject([extra, 0]);
  });

  it("gives nothing where the mock is not installed, or the recipe is refused", async () => {
    const calls = { "rest:GET /api/empty": "empty" };
    expect(await state((await open(calls, { extra, install: "" })).page)).toEqual([null, 3]);
    expect(await state((await open(calls, { extra: { version: 9 } })).page)).toEqual([null, 3]);
  });

  it("gives the app's own recipe when the link has none", async () => {
    const recipe = { version: 2, calls: [{ key: "rest:GET /api/empty", state: "one" }] };
    const { page } = await open(undefined, { install: `kit.installMock(${JSON.stringify({ recipe })})` });
    expect(await state(page)).toEqual([recipe, 1]);
  });
});
