import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { html } from "../replay/viewer.ts";
import { tempRepo } from "../support/repo.ts";
import { checkerIn, ITEMS, listPage, named, serve } from "./site.ts";

const FIELD = (name) => `<p class="field"><input name="${name}"></p>`;
const SIGN_IN = '<h1>Sign in</h1><label>Password <input type="password"></label><button>Sign in</button>';
const redirect = (location) => () => new Response(null, { status: 302, headers: { location } });

it("finds the dev server, shows progress and a table, and keeps a page's words from the terminal", async () => {
  const { url } = await serve({ "/": '<p id="raw">Hello undefined<script>raw.append("\\u001b[2J")</script></p>' });
  const repo = tempRepo({ "package.json": JSON.stringify({ scripts: { dev: `vite --port ${new URL(url).port}` } }) });
  const { code, stdout, stderr } = await checkerIn(repo.dir).maple("check");
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ID +KIND +RULE +WHEN +WHERE\n[\da-f]{8} +fault +raw-value +always +#raw$/m);
  expect(stdout).toContain("Found 1 fault on 1 page.\nIt reads no JSON in the browser");
  expect(stdout).not.toContain("\u001b");
  expect(stderr).toContain("Checking 1/1 http://localhost:");
  expect(repo.git("status", "--porcelain")).toBe("");
});

it("takes a page that is down, missing, walled or without its data for an error, and goes on with the others", async () => {
  const other = await serve({ "/": SIGN_IN });
  const { url } = await serve({
    "/good":
      '<h1>Fine</h1><a href="/login">Sign in</a><p>Enough words to be a page that has more to offer than its sign-in. '.padEnd(
        400,
        "Yes. ",
      ),
    "/login": SIGN_IN,
    "/redirected": redirect("/login"),
    "/sso": redirect(other.url),
    "/blog/index-of-authors": SIGN_IN,
    "/": `<p>${"Welcome to the shop. ".repeat(20)}</p><a href="/login">Sign in</a>`,
    "/sent-home": redirect("/"),
    "/by-script": '<p>One moment</p><script>location.replace("/login")</script>',
    "/refused": () => new Response("No", { status: 401 }),
    "/api-refuses": '<h1>Orders of this month, and of the months before</h1><script>fetch("/api/orders")</script>',
    "/api/orders": () => Response.json({}, { status: 401 }),
    "/api-down": '<h1>Plants</h1><script>fetch("/api/plants")</script>',
    "/api/plants": () => Response.json({}, { status: 502 }),
    "/by-post": '<script>fetch("/api/search", { method: "POST" })</script>',
    "/broken": () => new Response("<h1>Oops</h1>", { status: 500, headers: { "content-type": "text/html" } }),
  });
  const expected = {
    "/redirected": "login_wall",
    "/sso": "login_wall",
    "/blog/index-of-authors": "login_wall",
    "/sent-home": "login_wall",
    "/by-script": "login_wall",
    "/refused": "login_wall",
    "/api-refuses": "login_wall",
    "/api-down": "data_down",
    "/by-post": "data_blocked",
    "/broken": "page_fails",
    "/missing": "page_not_found",
    "/api/items": "not_a_page",
  };
  const { check, maple } = checkerIn();
  const { code, errors, findings } = await check(`${url}/good`, "/login", ...Object.keys(expected));
  expect(Object.fromEntries(errors.map((error) => [new URL(error.url).pathname, error.code]))).toEqual(expected);
  expect([code, findings, other.requests]).toEqual([2, [], []]);
  expect((await check(`${url}/good`, "/login")).code).toBe(0);

  const closed = await maple("check", "127.0.0.1:9");
  expect([closed.code, closed.stdout]).toEqual([2, "The check is not complete, so it is no pass.\n"]);
  expect(closed.stderr).toContain("Start the dev server");
});

it.each([
  [[], "no_target"],
  [["not an address"], "bad_url"],
  [["."], "bad_url"],
  [["3000", "--base", "?"], "bad_url"],
  [["--dismiss", "../x"], "not_found"],
])("refuses the arguments %j with a cure", async (args, error) => {
  const { code, errors } = await checkerIn().check(...args);
  expect([code, errors[0].code]).toEqual([2, error]);
});

it("waits for slow data, takes a page that polls for a whole one, and fails one whose data never comes", async () => {
  const after = (ms, body) => () => sleep(ms).then(() => Response.json(body));
  const shell = "<h1>A page with enough of its own to say for itself</h1>";
  const { url } = await serve({
    "/": `${shell}<p id="me"></p><script>
      setInterval(() => fetch("/api/session"), 300);
      fetch("/api/me").then((answer) => answer.json()).then(({ name }) => { me.textContent = "Hello " + name });
    </script>`,
    "/api/session": after(150, {}),
    "/api/me": after(1_500, {}),
    "/hangs": `${shell}<script>fetch("/api/config")</script>`,
    "/api/config": () => new Promise(() => {}),
  });
  const result = await checkerIn().check(url, "/hangs");
  expect([named(result), result.errors]).toMatchObject([
    ["raw-value #me"],
    [{ url: `${url}/hangs`, code: "data_down" }],
  ]);
});

it("exits with 2 for an option that it cannot read, since 1 means a fault", async () => {
  const { maple } = checkerIn();
  expect([(await maple("check", "--crawl", "all")).code, (await maple("check", "--help")).code]).toEqual([2, 0]);
});

it("signs in with the saved login, keeps the session real in every state, and prints none of it", async () => {
  const token = "s3cret-4f9a8b7c6d5e4f3a2b1c";
  const isSignedIn = (request) => request.headers.get("cookie")?.includes(token);
  const page = `${listPage("item.name")}<p id="who"></p><script>
    fetch("/api/me").then((answer) => (answer.ok ? (who.textContent = "undefined " + document.cookie) : location.replace("/login")));
  </script>`;
  const { url } = await serve({
    "/": (request) => (isSignedIn(request) ? html(page) : redirect("/login")()),
    "/login": SIGN_IN,
    "/api/me": () => Response.json({ name: "Ada" }),
  });
  const cookies = [{ name: "sid", value: token, domain: "127.0.0.1" }];
  const { dir } = tempRepo({ "state.json": JSON.stringify({ cookies }) });
  const result = await checkerIn(dir, { MAPLE_STORAGE_STATE: "state.json" }).check(url);
  expect([result.errors, result.pages[0].unchecked]).toEqual([[], []]);
  expect(named(result)).toContain("raw-value #who");
  expect(result.stdout + result.stderr).not.toContain(token);
});

it("crawls the site's own pages, one of each kind, and changes no data", async () => {
  const other = await serve({ "/": "<p>Elsewhere</p>" });
  const header = `<header><button class="icon" style="padding: 20px"></button></header>`;
  const links = ["/orders/1", "/orders/2", "/orders/1/delete", "/logout", "/terms.pdf", "/#top", other.url, "/about"];
  const { url, requests } = await serve({
    "/": header + links.map((link) => `<p><a href="${link}">Link</a></p>`).join(""),
    "/orders/1": `${header}<p>Order one, with all that there is to say about it</p><a href="/deep">Deep</a>
      <script>fetch("/api/seen", { method: "POST" }); navigator.sendBeacon("/api/visit"); new Image().src = "/orders/1/cancel"</script>`,
    "/about": `${header}<p>About</p>`,
    "/deep": "<p>Deep</p>",
  });
  const result = await checkerIn().check(url, "--crawl", "2");
  expect(result.pages.map((page) => page.url)).toEqual([`${url}/`, `${url}/orders/1`, `${url}/about`]);
  expect(result.findings).toMatchObject([{ rule: "missing-name", pages: { length: 3 } }]);
  expect([[...new Set(requests)], other.requests]).toEqual([["GET /", "GET /orders/1", "GET /about"], []]);
  expect(result.stderr).toContain("it blocked POST");
});

it("leaves out what the base has, with other data and no tags, but not a fault beside it or one that has spread", async () => {
  const row = (tag) => listPage(`'<p ${tag} class=row>' + item.name + ' undefined</p>'`);
  const cut = (media) =>
    `<style>@media ${media} { #cut { width: 40px; overflow: hidden; white-space: nowrap } }</style><p id="cut">A long label</p>`;
  const base = await serve({
    "/": row("") + FIELD("city") + cut("(min-width: 600px)"),
    "/api/items": () => Response.json(ITEMS.map((item) => ({ ...item, name: `Other ${item.name}` }))),
  });
  const tagged = (name, line) => FIELD(name).replace("<input", `<input data-maple-src="a.tsx:${line}:1"`);
  const head = await serve({
    "/": row("data-maple-src=a.tsx:1:1") + tagged("street", 2) + tagged("city", 3) + cut("all"),
    "/new": "<p id=raw>NaN</p>",
  });
  const { check } = checkerIn();
  const result = await check(head.url, "/new", "--base", base.url);
  expect(named(result)).toEqual(['missing-label input[name="street"]', "raw-value #raw", "text-cut-off #cut"]);
  expect([result.leftOut.inBase, result.code]).toEqual([2, 1]);
  expect(await check(head.url, "--base", head.url)).toMatchObject({ code: 0, findings: [] });
  expect(await check(head.url, "--base", "127.0.0.1:9")).toMatchObject({ code: 2, findings: { length: 4 } });
});

it("reports, and pictures, a new element that has a colour which the base has elsewhere", async () => {
  const grey = (tag) => `<${tag} id="in-${tag}" style="color: #bbb; font-size: 16px; font-weight: 400">Grey</${tag}>`;
  const [base, head] = [await serve({ "/": grey("p") }), await serve({ "/": grey("p") + grey("div") })];
  expect(named(await checkerIn().check(head.url, "--base", base.url))).toEqual(["contrast #in-div"]);
});

it("reports an error in another file, although one with the same message was dismissed", async () => {
  const script = () => new Response("null.title", { headers: { "content-type": "text/javascript" } });
  const { url, pages } = await serve({
    "/": '<h1>Shop</h1><script src="/a.js"></script>',
    "/a.js": script,
    "/b.js": script,
  });
  const { check, maple } = checkerIn(tempRepo({ "a.js": "null.title", "b.js": "null.title" }).dir);
  await maple("check", "--dismiss", (await check(url)).findings[0].id);
  pages["/"] = pages["/"].replace("a.js", "b.js");
  expect((await check(url)).findings).toMatchObject([{ source: "b.js:1:6" }]);
});

it("dismisses a finding for good, in a file that survives an editor and names what is wrong with it", async () => {
  const { url, pages } = await serve({ "/": `<p data-maple-src="a.tsx:1:1" class="sum">Sum: NaN</p>${FIELD("city")}` });
  const { check, maple, cwd } = checkerIn();
  const { id } = (await check(url)).findings.find(({ rule }) => rule === "raw-value");
  expect((await maple("check", "--dismiss", id, id)).stdout).toContain("Commit maple-dismissed.json");
  const text = readFileSync(join(cwd, "maple-dismissed.json"), "utf8");
  expect(JSON.parse(text)).toMatchObject([{ id, rule: "raw-value", where: "a.tsx:1:1" }]);

  pages["/"] = `<h1>New</h1><p data-maple-src="a.tsx:9:1" class="sum">Total: NaN</p>${FIELD("city")}`;
  const clone = tempRepo({ "maple-dismissed.json": `\uFEFF// Known\r\n${text.replaceAll("\n", "\r\n")}` });
  const elsewhere = checkerIn(clone.dir);
  expect(await elsewhere.check(url)).toMatchObject({
    findings: [{ rule: "missing-label" }],
    leftOut: { dismissed: 1 },
  });

  writeFileSync(join(clone.dir, "maple-dismissed.json"), `<<<<<<< HEAD\n${text}`);
  expect(await elsewhere.check(url)).toMatchObject({
    code: 2,
    errors: [{ message: expect.stringContaining("merge conflict") }],
  });
});

it("writes SARIF in which every result has a rule, a file and its text as text", async () => {
  const { url } = await serve({ "/": `<p data-maple-src="src/my page.tsx:4:7">[object Object]</p>${FIELD("city")}` });
  const { check, cwd } = checkerIn();
  const { findings } = await check(url, "/missing", "--sarif", "out/maple.sarif", "--out", "pictures");
  const { version, runs } = JSON.parse(readFileSync(join(cwd, "out/maple.sarif"), "utf8"));
  const [{ tool, results, invocations }] = runs;
  expect([version, invocations[0].executionSuccessful]).toEqual(["2.1.0", false]);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(["raw-value", "missing-label"]);
  expect(results.map(({ locations }) => locations[0].physicalLocation)).toEqual([
    { artifactLocation: { uri: "src/my%20page.tsx" }, region: { startLine: 4, startColumn: 7 } },
    { artifactLocation: { uri: "package.json" }, region: { startLine: 1, startColumn: 1 } },
  ]);
  expect(results[0]).toMatchObject({
    level: "error",
    message: { text: expect.stringContaining("\\[object Object\\]") },
  });
  expect(findings.map(({ id }) => existsSync(join(cwd, `pictures/${id}.png`)))).toEqual([true, true]);
});
