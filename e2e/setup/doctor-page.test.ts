import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { keepLogin } from "../../src/agent/logins/kept.ts";
import { localRoute } from "../../src/loopback/route.ts";
import { EMPTY_STATE } from "../../src/replay/state.ts";
import { html, replayEnv } from "../replay/viewer.ts";
import { listen } from "../support/listen.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { contentsOf, project } from "./project.ts";

const OVERLAY = '<script src="/api/maple/overlay.js" data-app="."></script>';
const HEALTHY = ["ok overlay", "ok route", "ok sources", "ok source_files", "ok app"];

const at = (line, file = "src/app.jsx") => `data-maple-src="${file}:${line}:1"`;
const TAGGED = `<h1 ${at(1)}>Orders</h1><p ${at(2)}>Two are open.</p>`;
const SIGN_IN = '<h1>Sign in</h1><input type="email"><input type="password"><button>Sign in</button>';

/** A project, and a site with its real route. `pages` has markup or a handler for each path. */
async function siteWith(pages) {
  const app = project({ "src/app.jsx": "\n".repeat(20), "index.html": "\n".repeat(20) });
  const route = await localRoute({ cwd: app.dir, env: {} });
  const requests = [];
  const origin = await listen((request) => {
    const { pathname } = new URL(request.url);
    requests.push(`${request.method} ${pathname}`);
    if (pathname.startsWith("/api/maple/")) return route(request);
    const page = pages[pathname] ?? (() => new Response("Not found", { status: 404 }));
    return typeof page === "string" ? html(page) : page(request);
  });

  /** Each address's findings, and their levels and codes. */
  async function doctor(paths, env = {}) {
    const addresses = paths.map((path) => new URL(path, origin).href);
    const { code, stdout } = await app.maple(["doctor", ...addresses, "--json"], { env: { ...replayEnv(), ...env } });
    const { findings } = JSON.parse(stdout);
    expect(findings.filter(({ level, fix }) => level !== "ok" && !fix)).toEqual([]);
    expect(code).toBe(findings.some(({ level }) => level === "broken") ? 1 : 0);
    const of = (path) => findings.filter(({ subject }) => subject === `Page: ${new URL(path, origin).href}`);
    const codes = Object.fromEntries(
      paths.map((path) => [path, of(path).map(({ level, code }) => `${level} ${code}`)]),
    );
    const said = (path) =>
      of(path)
        .map(({ message, fix = "" }) => `${message} ${fix}`)
        .join("\n");
    return { codes, said, stdout };
  }
  return { app, origin, requests, doctor };
}

const faultsIn = (codes) =>
  Object.fromEntries(Object.entries(codes).map(([path, all]) => [path, all.filter((code) => !code.startsWith("ok"))]));

it("passes a healthy page, also in a frame, and neither clicks nor stores anything", async () => {
  const eager = `<script>
    fetch("/visits", { method: "POST" });
    addEventListener("click", () => fetch("/clicked"), true);
  </script>`;
  const { app, requests, doctor } = await siteWith({
    "/orders": OVERLAY + TAGGED + eager,
    "/framed": '<h1>Stories</h1><iframe src="/orders"></iframe>',
    "/drawn-late": `${OVERLAY}<body><script>setTimeout(() => (document.body.innerHTML = '${TAGGED}'), 400)</script>`,
  });
  const before = contentsOf(app.dir);
  const { codes, said } = await doctor(["/orders", "/framed", "/drawn-late"]);
  expect(codes).toEqual({ "/orders": HEALTHY, "/framed": ["ok frame", ...HEALTHY], "/drawn-late": HEALTHY });
  expect(said("/orders")).toContain("2 of 2 visible texts, pictures and controls (100%)");
  expect(requests.filter((request) => !request.startsWith("GET") || request.includes("clicked"))).toEqual([]);
  expect(contentsOf(app.dir)).toEqual(before);
});

it("checks a story for Storybook's manager, and does not call a page of Markdown broken", async () => {
  const entries = { a: { id: "intro--docs", type: "docs" }, b: { id: "button--primary", type: "story" } };
  const { app, doctor } = await siteWith({
    "/index.html": '<link href="./sb-manager/runtime.js"><h1>Stories</h1>',
    "/index.json": () => Response.json({ entries }),
    "/iframe.html": ({ url }) => html(OVERLAY + (url.includes("id=button--primary") ? TAGGED : "<h1>Intro</h1>")),
    "/guide": `${OVERLAY}<h1>Guide</h1>`,
  });
  writeFiles(app.dir, { "src/content/docs/guide.mdx": "# Guide\n" });
  const { codes } = await doctor(["/index.html", "/guide"]);
  expect(codes["/index.html"]).toEqual(["ok frame", ...HEALTHY]);
  expect(faultsIn(codes)["/guide"]).toEqual(["note no_sources"]);
});

it("says why the overlay does not load", async () => {
  const withPolicy = (policy) => () => html(OVERLAY + TAGGED, { "content-security-policy": policy });
  const script = (folder) => `<script src="/${folder}/maple/overlay.js" data-route="/api/maple"></script>${TAGGED}`;
  const { doctor, origin } = await siteWith({
    "/no-script": TAGGED,
    "/not-found": script("gone"),
    "/fallback": script("spa"),
    "/spa/maple/overlay.js": "<p>The start page</p>",
    "/no-chunks": script("alone"),
    "/alone/maple/overlay.js": () => fetch(`${origin}/api/maple/overlay.js`).then(({ body }) => asScript(body)),
    "/throws": script("damaged"),
    "/damaged/maple/overlay.js": () => asScript("undefined.start()"),
    "/script-policy": withPolicy("script-src 'nonce-abc'"),
    "/connect-policy": withPolicy("connect-src 'none'"),
    "/no-route": `<script src="/api/maple/overlay.js" data-route="/elsewhere"></script>${TAGGED}`,
  });
  const asScript = (body) => new Response(body, { headers: { "content-type": "text/javascript" } });
  const expected = {
    "/no-script": ["broken no_overlay"],
    "/not-found": ["broken overlay_missing"],
    "/fallback": ["broken overlay_missing"],
    "/no-chunks": ["broken overlay_missing"],
    "/throws": ["broken overlay_fails"],
    "/script-policy": ["broken overlay_blocked"],
    "/connect-policy": ["broken route_blocked"],
    "/no-route": ["broken no_route"],
    "/missing": ["broken no_page"],
  };
  const { codes, said } = await doctor(Object.keys(expected));
  expect(faultsIn(codes)).toEqual(expected);
  expect(said("/not-found")).toContain("gets 404");
  expect(said("/fallback")).toContain("gets an HTML page");
  expect(said("/throws")).toContain("TypeError");
});

it("names MAPLE_PREVIEW for a build that has nothing of a plugin which the config has", async () => {
  const { app, doctor } = await siteWith({ "/built": "<h1>Orders</h1>" });
  expect((await doctor(["/built"])).said("/built")).toContain("maple init");
  await app.maple(["init", "--yes", "--agent", "claude"]);
  expect((await doctor(["/built"])).said("/built")).toContain("built without MAPLE_PREVIEW=1");
});

it("passes what a library draws, and no page of which only a part is tagged", async () => {
  const rows = (attribute) => `<ul>${`<li ${attribute}>Row</li>`.repeat(60)}</ul>`;
  const article = "<h1>Title</h1><p>Text</p><nav><a href='/'>Home</a></nav><footer>End</footer>";
  const banner = "<div style='position:fixed'><p>Cookies</p><button>Fine</button></div>";
  const unseen =
    "<p hidden>Hidden</p><p style='position:absolute;top:-20000px'>Measured</p><astro-dev-toolbar>Tools</astro-dev-toolbar>";
  const pages = {
    "/library": `${TAGGED}<div ${at(3)}>${rows("")}</div><div ${at(4)}>${rows("")}</div>${banner}${unseen}`,
    "/html-only": `<h1 ${at(1, "index.html")}>Shop</h1><div ${at(2, "index.html")}>${article}</div>`,
    "/island": `${article}<button ${at(1)}>Add</button>`,
    "/long-island": article + rows(at(1)),
    "/layout-only": `<main ${at(1)}>${rows("")}</main>`,
    "/untagged": article,
    "/empty": "",
    "/other-repository": `<p ${at(1, "../outside.jsx")}>Text</p>`,
    "/other-commit": `${TAGGED}<p ${at(99)}>Text</p>`,
  };
  const { doctor } = await siteWith({
    ...Object.fromEntries(Object.entries(pages).map(([path, markup]) => [path, OVERLAY + markup])),
    "/other-app": OVERLAY.replace('"."', '"apps/admin"') + TAGGED,
  });
  const { codes, said } = await doctor([...Object.keys(pages), "/other-app"]);
  expect(faultsIn(codes)).toEqual({
    "/library": [],
    "/html-only": ["broken few_sources"],
    "/island": ["broken few_sources"],
    "/long-island": ["note few_sources"],
    "/layout-only": ["note one_source"],
    "/untagged": ["broken no_sources"],
    "/empty": ["note page_empty"],
    "/other-repository": ["broken sources_elsewhere"],
    "/other-commit": ["note sources_differ"],
    "/other-app": ["note other_app"],
  });
  expect(said("/library")).toContain("2 their own, 120 only that of something around them, and 0 none");
  expect(said("/other-app")).toContain("apps/admin");
});

it("names a login wall, and passes it with a header or a saved login", async () => {
  const elsewhere = await listen(() => html(SIGN_IN));
  const page = () => html(OVERLAY + TAGGED);
  const { doctor } = await siteWith({
    "/host": ({ headers }) => (headers.get("x-pass") ? page() : new Response("No", { status: 401 })),
    "/app": ({ headers, url }) =>
      headers.get("cookie") === "session=s3cret-value" ? page() : Response.redirect(new URL("/login", url)),
    "/logs": `${OVERLAY}<script>console.error("Unknown: " + document.cookie.slice(8))</script>`,
    "/login": SIGN_IN,
    "/provider": () => Response.redirect(elsewhere),
  });
  const walled = await doctor(["/host", "/app", "/provider"]);
  expect(Object.values(walled.codes)).toEqual(Array(3).fill(["broken login_wall"]));

  const dir = tempDir();
  const cookies = [{ name: "session", value: "s3cret-value", domain: "127.0.0.1" }];
  writeFiles(dir, { "state.json": JSON.stringify({ cookies }) });
  const env = { MAPLE_PREVIEW_HEADER: "x-pass: yes", MAPLE_STORAGE_STATE: join(dir, "state.json") };
  const { codes, stdout } = await doctor(["/host", "/app", "/logs"], env);
  expect(codes).toMatchObject({ "/host": HEALTHY, "/app": HEALTHY });
  expect(stdout).toContain("Unknown: ");
  expect(stdout).not.toContain("s3cret-value");
});

it("uses the login that was kept with a comment on the same dev server, and spends no refresh token", async () => {
  const { app, origin, requests, doctor } = await siteWith({
    "/app": ({ headers }) =>
      html(headers.get("cookie") ? `${OVERLAY}${TAGGED}<script>fetch("/auth/refresh")</script>` : SIGN_IN),
  });
  expect((await doctor(["/app"])).codes["/app"]).toEqual(["broken login_wall"]);

  vi.stubEnv("HOME", app.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const state = { ...EMPTY_STATE, cookie: [{ name: "session", value: "kept", path: "/" }] };
  const comment = { commentId: "loc_1", branch: "feature", owner: "developer", app: "shop" };
  await keepLogin(app.dir, { ...comment, origin, pid: process.pid, state, tab: state, latest: state });
  expect((await doctor(["/app"])).codes["/app"]).toEqual(HEALTHY);
  expect(requests).not.toContain("GET /auth/refresh");
});

it("says that a server does not answer, and goes on to the next address", async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { doctor } = await siteWith({ "/orders": OVERLAY + TAGGED });
  const { codes } = await doctor([`http://127.0.0.1:${server.address().port}/down`, "/orders"]);
  expect(Object.values(codes)).toEqual([["broken page_down"], HEALTHY]);
});

it("says what it could not check without a browser", async () => {
  const { doctor } = await siteWith({ "/orders": OVERLAY + TAGGED });
  const { codes, said } = await doctor(["/orders"], { MAPLE_BROWSER: join(tempDir(), "none") });
  expect(codes["/orders"]).toEqual(["ok overlay", "ok route", "ok app", "note no_browser"]);
  expect(said("/orders")).toContain("Not checked: whether the overlay starts, and how much of the page has a source.");
  expect(said("/orders")).not.toContain("The overlay loads");
});

it("refuses what is no address, and does not repeat a password", async () => {
  const { maple } = project();
  expect((await maple(["doctor", "orders"])).stderr).toContain('"orders" is not an http(s) address');
  const { code, stderr } = await maple(["doctor", "http://me:hunter2@127.0.0.1"]);
  expect({ failed: code !== 0, repeats: stderr.includes("hunter2") }).toEqual({ failed: true, repeats: false });
});
