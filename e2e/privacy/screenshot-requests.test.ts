import { PNG } from "pngjs";
import { beforeAll, expect, it } from "vitest";
import { scriptOf } from "../capture/harness.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";

const newPage = useBrowser();
let script;
beforeAll(async () => {
  script = await scriptOf("e2e/capture/in-page.ts", "capture");
});

const GREEN = [0, 170, 0];
const greenPng = new PNG({ width: 8, height: 8 });
greenPng.data.fill(Buffer.from([...GREEN, 255]));
const GREEN_SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0H8V8H0" fill="#0a0"/></svg>';

/** Opens `/confirm?order=7` on a server that lets the browser store nothing, unless `headers` say otherwise. */
async function open(html, headers = {}, files = {}) {
  const requests = [];
  const origin = await listen(({ url }) => {
    const { pathname, search } = new URL(url);
    const answer = (body, type) =>
      new Response(body, { headers: { "content-type": type, "cache-control": "no-store", ...headers } });
    if (pathname !== "/favicon.ico") requests.push(pathname + search);
    if (pathname === "/confirm") return answer(`<!doctype html><body style="margin:0">${html}`, "text/html");
    if (files[pathname]) return answer(files[pathname], pathname.endsWith(".js") ? "text/javascript" : "text/html");
    if (pathname.startsWith("/image")) return answer(PNG.sync.write(greenPng), "image/png");
    return pathname.endsWith(".svg") ? answer(GREEN_SVG, "image/svg+xml") : new Response(null, { status: 204 });
  });
  const page = await newPage();
  await page.addInitScript(`${script};window.capture=capture`);
  await page.goto(`${origin}/confirm?order=7`, { waitUntil: "networkidle" });

  async function shoot() {
    const logged = [];
    page.on("console", (message) => logged.push(message.text()));
    const before = requests.length;
    const { base64, reason } = await page.evaluate(() => capture.screenshot());
    // Whatever the capture asked for has arrived before this.
    await page.evaluate(() => fetch("/last").then(() => {}));
    const picture = base64 && PNG.sync.read(Buffer.from(base64, "base64"));
    const colourAt = (x, y) => [...picture.data.subarray((y * picture.width + x) * 4).subarray(0, 3)];
    return { reason, colourAt, logged, asked: requests.slice(before, -1) };
  }
  return { page, shoot };
}

it("asks for nothing and logs nothing on a page that the browser may not store", async () => {
  const { shoot } = await open("<h1>Confirmed</h1>");
  expect(await shoot()).toMatchObject({ reason: undefined, asked: [], logged: [] });
});

it.each([
  ["img-src data:", { "cache-control": "no-store" }, true],
  ["img-src 'self'", { "cache-control": "no-store" }, false],
  ["img-src data:", { "cache-control": "no-cache", vary: "accept" }, true],
  ["img-src 'self'", { "cache-control": "no-cache" }, false],
])("learns of the policy %s, sent with %j, without asking for the page", async (policy, headers, pictured) => {
  const { shoot } = await open("<h1>Confirmed</h1>", { ...headers, "content-security-policy": policy });
  const { reason, asked } = await shoot();
  expect([reason, asked]).toEqual([pictured ? undefined : expect.stringContaining("img-src"), []]);
});

it("does not hand the page's address to a service worker", async () => {
  const worker = "onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request.url))";
  const { page, shoot } = await open(
    '<script>navigator.serviceWorker.register("/worker.js")</script>',
    { "content-security-policy": "img-src data:" },
    { "/worker.js": worker },
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const { reason, asked } = await shoot();
  expect([reason, asked.filter((path) => path !== "/worker.js")]).toEqual([undefined, []]);
});

it("follows no reference that leads to the page or a frame", async () => {
  const references = (own) => `<base href="/elsewhere/"><img src=""><a href="#top">Top</a>
    <p style="background:url(#paint);filter:url(${own}#blur);mask:url(#mask)">Text</p><p style="background:url('')">Text</p>
    <p style="cursor:url(${own}),auto;list-style-image:url(${own});clip-path:url(${own}#clip)">Text</p>
    <svg><symbol id="icon"/><filter id="blur"/><use href="#icon"/><use href="${own}#icon"/><image href=""/></svg>`;
  const { page, shoot } = await open(
    `${references("/confirm?order=7")}<iframe src="/frame?order=8"></iframe>`,
    {},
    { "/frame": references("/frame?order=8") },
  );
  expect((await shoot()).asked).toEqual([]);
  await page.evaluate(() => history.pushState(null, "", "/thanks"));
  expect((await shoot()).asked).toEqual([]);
});

it("shows images that the browser may not store, without asking for them again", async () => {
  const tile = (style) => `<div style="height:20px;${style}"></div>`;
  const { shoot } = await open(
    `<img src="/image?captcha" style="display:block;height:20px">${tile("background:url(/image?background)")}
    ${tile("background:url(/captcha.svg)")}${tile("background:url(/pixel?seen=1)")}${tile("mask:url(/image?mask)")}
    ${tile("list-style-image:url(/image?unused)")}<iframe src="/frame"></iframe>`,
    {},
    { "/frame": `<img src="/pixel?framed">${tile("background:url(/image?framed)")}` },
  );
  for (const { asked, colourAt } of [await shoot(), await shoot()]) {
    expect(asked).toEqual([]);
    expect([10, 30, 50].map((y) => colourAt(10, y))).toEqual([GREEN, GREEN, GREEN]);
  }
});

it("draws a symbol that the page names by its own address", async () => {
  const { shoot } = await open(
    '<svg><symbol id="icon"><path d="M0 0H20V20H0" fill="#0a0"/></symbol><use href="/confirm?order=7#icon"/></svg>',
  );
  const { asked, colourAt } = await shoot();
  expect([asked, colourAt(10, 10)]).toEqual([[], GREEN]);
});
