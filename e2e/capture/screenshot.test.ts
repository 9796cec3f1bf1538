import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { scriptOf, serve } from "./harness.ts";

const newPage = useBrowser(["--disable-lcd-text"]);
const svg = (inner) =>
  `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="90" height="90">${inner}</svg>`;
const FILES = {
  "/font.woff2": readFileSync("node_modules/emulate/dist/fonts/GeistPixel-Square.woff2"),
  "/photo.svg": svg('<rect width="90" height="90" fill="#08c"/><circle cx="45" cy="45" r="30" fill="#fc0"/>'),
  "/sprite.svg": svg('<symbol id="square" viewBox="0 0 10 10"><rect x="1" y="1" width="8" height="8"/></symbol>'),
  "/frame":
    '<!doctype html><body style="background:#efe;height:400px"><p style="margin-top:90px">Framed <b>page</b></p><script>scrollTo(0,60)</script>',
};
const KITCHEN = readFileSync("e2e/capture/fixtures/kitchen.html", "utf8");
let script;
beforeAll(async () => {
  script = await scriptOf("e2e/capture/in-page.ts", "capture");
});

async function open(html, { headers = {}, files = {}, ...options } = {}) {
  const { origin, requests } = await serve({ ...FILES, ...files, "/": html }, headers);
  const page = await newPage(options);
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  await page.addInitScript(`${script};window.capture=capture`);
  await page.goto(origin);
  await page.evaluate(() => document.fonts.ready);
  return { page, requests, logged, origin };
}

const shoot = (page, selector) => page.evaluate((at) => capture.screenshot(at && document.querySelector(at)), selector);
const pictureOf = async (page, selector) => PNG.sync.read(Buffer.from((await shoot(page, selector)).base64, "base64"));
const colourAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];

/** The share of clearly different pixels in the worst 40 px tile, so that one wrong word cannot hide in a large page. */
async function worstDifference(page) {
  const copy = await pictureOf(page);
  const real = PNG.sync.read(await page.screenshot());
  expect([copy.width, copy.height]).toEqual([real.width, real.height]);

  const tiles = new Map();
  for (let at = 0; at < real.data.length; at += 4) {
    if ([0, 1, 2].every((channel) => Math.abs(real.data[at + channel] - copy.data[at + channel]) < 48)) continue;
    const tile = `${Math.floor(((at / 4) % real.width) / 40)},${Math.floor(at / 4 / real.width / 40)}`;
    tiles.set(tile, (tiles.get(tile) ?? 0) + 1);
  }
  return Math.max(0, ...tiles.values()) / 1600;
}

describe("the picture matches the browser's own", () => {
  it("on a scrolled page with fields, scrolling panels, images, a web font, a shadow root and a frame", async () => {
    const { page, logged } = await open(KITCHEN);
    expect(await worstDifference(page)).toBeLessThan(0.05);
    expect(await page.evaluate(() => window.constructed)).toBe(1);
    expect(logged).toEqual([]);
  });

  it("with a modal dialog and a popover open", async () => {
    const { page } = await open(KITCHEN);
    await page.evaluate(() => document.querySelector("dialog").showModal());
    await page.getByText("More", { exact: true }).click();
    expect(await worstDifference(page)).toBeLessThan(0.05);
  });

  it("on a dark phone, with characters that XML forbids", async () => {
    const html = `<!doctype html><meta name=color-scheme content="light dark"><h1 @click=x>Dark 🌙</h1><p style=opacity:0>&#1;<p>${"Words and more. ".repeat(30)}<a href=#>A link</a><p><button>Go</button>`;
    const { page } = await open(html, {
      viewport: { width: 390, height: 600 },
      colorScheme: "dark",
    });
    expect(await worstDifference(page)).toBeLessThan(0.05);
  });

  it("in the middle of 50,000 elements", async () => {
    const rows = Array.from(
      { length: 12_500 },
      (_, n) => `<div style="display:flex;gap:9px"><b>${n}</b><i>row</i><u>end</u></div>`,
    );
    const { page } = await open(`<!doctype html>${rows.join("")}<script>scrollTo(0, 100000)</script>`);
    expect(await worstDifference(page)).toBeLessThan(0.05);
  });

  it("far down a page of loose text and paragraphs", async () => {
    const parts = Array.from(
      { length: 200 },
      (_, n) => `Loose ${n} <a href=#>link</a><section><h3>Part ${n}</h3><p>Text</p></section>`,
    );
    const { page } = await open(`<!doctype html>${parts.join("")}<script>scrollTo(0, 9000)</script>`);
    expect(await worstDifference(page)).toBeLessThan(0.05);
  });
});

it("rings the element, and leaves the overlay out", async () => {
  const { page } = await open(
    '<div id=it style="position:absolute;left:100px;top:100px;width:100px;height:50px;background:#00f"></div><div data-maple-overlay style="position:fixed;inset:0;background:#0f0"></div>',
  );
  const picture = await pictureOf(page, "#it");
  expect(colourAt(picture, 150, 96)).toEqual([229, 38, 31]);
  expect(colourAt(picture, 150, 100)).toEqual([0, 0, 255]);
  expect(colourAt(picture, 400, 400)).toEqual([255, 255, 255]);
});

it("is sharp on a dense screen, up to twice the size", async () => {
  const html = '<div style="position:absolute;left:10px;top:10px;width:20px;height:20px;background:#00f"></div>';
  const picture = await pictureOf(
    (await open(html, { viewport: { width: 390, height: 600 }, deviceScaleFactor: 3 })).page,
  );
  expect([picture.width, picture.height]).toEqual([780, 1200]);
  expect([colourAt(picture, 59, 59), colourAt(picture, 60, 60)]).toEqual([
    [0, 0, 255],
    [255, 255, 255],
  ]);
});

it("draws the same picture whatever the private parts hold", async () => {
  const html = (secret, colour) => `<!doctype html><body style="font-family:monospace">
    <style>#b::after{content:"${secret}"}</style>
    <input type=password value=${secret}><input name=card-number value=${secret}><input autocomplete=cc-csc value=${secret}>
    <select style="width:90px"><option data-maple-private>${secret}</select>
    <p>Before <span data-maple-private id=b>${secret}</span></p>
    <div data-maple-private><textarea>${secret}</textarea><svg height=20><text y=15>${secret}</text></svg>
      <img src='data:image/svg+xml,${svg(`<rect width="90" height="90" fill="${colour}"/>`)}'>
      <div style="height:9px;background:linear-gradient(${colour},${colour})"></div>
      <iframe srcdoc="<pre>${secret}"></iframe><div popover id=p>${secret}</div></div>
    <svg><text data-maple-private y=15>${secret}</text></svg><svg data-maple-private><text id=t y=15>${secret}</text></svg>
    <div id=h>${secret}</div>
    <script>p.showPopover();h.attachShadow({mode:"open"}).innerHTML="<b data-maple-private><slot></slot></b>"</script>`;
  const shots = [];
  for (const shown of [html("1111", "red"), html("WXYZ", "blue"), html("WXYZ", "blue").replace("Before", "Beside")]) {
    shots.push((await shoot((await open(shown)).page)).base64);
  }
  expect(shots.map((shot) => shot === shots[0])).toEqual([true, true, false]);
});

describe("under a Content Security Policy", () => {
  const STRICT = "default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";

  it.each([
    ["a header", "<h1>Hi</h1>", { "content-security-policy": STRICT }],
    ["a report-only header", "<h1>Hi</h1>", { "content-security-policy-report-only": `${STRICT}; report-uri /report` }],
    ["a meta tag", `<meta http-equiv="Content-Security-Policy" content="${STRICT}"><h1>Hi</h1>`, {}],
  ])("gives the reason, and no violation, when %s forbids data images", async (_, html, headers) => {
    const { page, logged } = await open(html, { headers });
    expect((await shoot(page, "h1")).reason).toMatch(/Content Security Policy.*img-src/);
    expect(logged).toEqual([]);
  });

  it("logs nothing on a dev server whose pages are never found in the cache", async () => {
    const headers = { "content-security-policy": "img-src data:", vary: "Origin, Sec-Fetch-Dest" };
    const files = { "/@vite/client": () => new Response("", { headers: { "content-type": "text/javascript" } }) };
    const { page, logged } = await open('<script type=module src="/@vite/client"></script><h1>Hi</h1>', {
      headers,
      files,
    });
    expect((await shoot(page, "h1")).reason).toBeUndefined();
    expect(logged).toEqual([]);
  });

  it("takes a styled picture where they are allowed, and asks another host only for images that the page shows", async () => {
    const other = await serve(
      { ...FILES, "/fonts.css": "@font-face{font-family:Web;src:url(font.woff2)}" },
      { "access-control-allow-origin": "*", "cache-control": "no-store" },
    );
    const files = {
      "/page.css": `h1{height:99px;margin:0;background:#0a0;font-family:Web} p{height:9px;background:url(${other.origin}/photo.svg)}`,
    };
    const policy = ["img-src 'self' data:", "style-src 'self'", "font-src"].map((start) => `${start} ${other.origin}`);
    const headers = { "content-security-policy": [STRICT, ...policy].join("; ") };
    const html = `<link rel=stylesheet href=/page.css><link rel=stylesheet href=${other.origin}/fonts.css>
      <h1><span>Hi</span></h1><p></p><img src="${other.origin}/photo.svg">`;
    const { page, logged } = await open(html, { headers, files });
    const before = other.requests.length;
    const picture = await pictureOf(page);
    expect([colourAt(picture, 600, 50), colourAt(picture, 53, 193)]).toEqual([
      [0, 170, 0],
      [255, 204, 0],
    ]);
    expect(new Set(other.requests.slice(before))).toEqual(new Set(["GET /photo.svg"]));
    expect(logged).toEqual([]);
  });
});
