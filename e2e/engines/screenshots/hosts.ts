import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { listen } from "../../support/listen.ts";

const TYPES = { css: "text/css", js: "text/javascript", png: "image/png", svg: "image/svg+xml", ttf: "font/ttf" };

const svg = (inner) => `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="100">${inner}</svg>`;
/** Debian's Firefox and WebKit both bring DejaVu. */
const font = (name) => readFileSync(`/usr/share/fonts/truetype/dejavu/DejaVu${name}.ttf`);

/** Blue and yellow squares. */
function photo(square = 20, width = 160, height = 100) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const isBlue = (Math.floor((at % width) / square) + Math.floor(at / width / square)) % 2;
    png.data.set(isBlue ? [21, 101, 192, 255] : [255, 179, 0, 255], at * 4);
  }
  return PNG.sync.write(png);
}

/** A large one's query is the size of its squares, so that no two are the same file. */
function picture(path, query) {
  if (path === "/large.png") return photo(Number(query.slice(1)), 1200, 800);
  return path.endsWith(".png") ? photo() : "";
}

const thumb = "{ appearance: none; width: 30px; height: 30px; border: 0; border-radius: 0; background: #0a0 }";
const FILES = {
  "/photo.svg": svg('<rect width="160" height="100" fill="#1565c0"/><circle cx="80" cy="50" r="40" fill="#ffb300"/>'),
  "/mask.svg": svg('<circle cx="80" cy="50" r="40"/>'),
  "/sprite.svg": svg('<symbol id="square" viewBox="0 0 10 10"><rect x="1" y="1" width="8" height="8"/></symbol>'),
  "/styled-sprite.svg":
    svg(`<style><![CDATA[ .e, .c1 { fill: #fb0 } symbol > circle { fill: #0af } circle { opacity: .4 }
    @media (min-width: 1px) { .e { fill: #00f } } @media (max-width: 9px) { circle { stroke: #000 } } ]]></style>
    <symbol id="pair" viewBox="0 0 16 10"><rect class="e" x="5" width="5" height="9"/><circle cx="13" cy="5" r="3"/></symbol>`),
  "/pixel.png": photo(1, 1, 1),
  "/fonts.css": "@font-face { font-family: Linked; src: url(linked.ttf) }",
  "/imports.css": '/* @import "unused.css"; */ @import url("deep/fonts.css?weights=400;700");',
  "/deep/fonts.css": "@font-face { font-family: Imported; src: url(../imported) format('truetype') }",
  "/slider.css": `.library { appearance: none; width: 160px; background: #ccc }
    .library::-webkit-slider-thumb ${thumb} .library::-moz-range-thumb ${thumb}`,
  "/frame": `<!doctype html><html style="scrollbar-width:none"><body style="background:#efe;height:400px">
    <p style="margin-top:90px">Framed <b>page</b></p><script>scrollTo(0, 60)</script>`,
  "/font.woff2": font("Sans-Bold"),
  "/own.ttf": font("SansMono"),
  "/linked.ttf": font("SansMono-Bold"),
  "/imported": font("Sans-Bold"),
  "/script.ttf": font("Serif-Bold"),
  "/bytes.ttf": font("Sans"),
  "/bundle.bin": font("Serif-Bold"),
};

/**
 * A site that serves `html` and sets a cookie, and two more hosts: `{{CDN}}` shares its files by CORS, and `{{CLOSED}}`
 * does not. They differ only by port, so a browser would send the site's cookie to all three.
 */
export async function startHosts(html, script, pageHeaders = {}) {
  const requests = [];
  const start = (host, answer) =>
    listen((request) => {
      const { pathname, search } = new URL(request.url);
      if (pathname === "/favicon.ico") return new Response(null, { status: 204 });
      requests.push({ host, path: pathname + search, cookie: request.headers.get("cookie") });
      const { body = FILES[pathname] ?? picture(pathname, search), headers } = answer(pathname, request);
      const type = TYPES[pathname.split(".").at(-1)] ?? "text/html; charset=utf-8";
      return new Response(body, { headers: { "content-type": type, "cache-control": "max-age=600", ...headers } });
    });

  const shared = { "access-control-allow-origin": "*" };
  const cdn = await start("cdn", (path, { headers }) => {
    if (path === "/changing.png") {
      return { body: photo(requests.length), headers: { ...shared, "cache-control": "no-store" } };
    }
    // As S3 does, and with no `Vary`.
    return { headers: path.startsWith("/asked/") && !headers.has("origin") ? {} : shared };
  });
  const closed = await start("closed", () => ({}));
  const page = `${html.replaceAll("{{CDN}}", cdn).replaceAll("{{CLOSED}}", closed)}<script src="/capture.js"></script>`;
  const url = await start("site", (path) => {
    if (path === "/") return { body: page, headers: { "set-cookie": "session=1", ...pageHeaders } };
    return { body: { "/capture.js": script, "/missing.png": "Not found" }[path] };
  });
  return { url, requests };
}
