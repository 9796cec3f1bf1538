import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { tempRepo } from "../support/repo.ts";
import { checkerIn, checkOne, LONG_WORD, listPage, named, serve } from "./site.ts";

const valuesOf = ({ conditions }, part) => [...new Set(conditions.map((each) => each[part]))];
const withRule = ({ findings }, rule) => findings.find((finding) => finding.rule === rule);

it("finds each fault of layout at the element that causes it", async () => {
  const result = await checkOne(`
    <div style="display: flex"><section><h2>Plans</h2><div id="wide" style="width: 600px">Wide</div></section></div>
    <p id="spills" style="width: 80px; border: 1px solid; white-space: nowrap">Runs over the border</p>
    <div id="low" style="width: 120px; height: 30px; background: #ddd; margin-bottom: 90px">Too many words for so low a box</div>
    <button id="cut" style="width: 50px; overflow: hidden; white-space: nowrap">Save changes</button>
    <p id="flex" style="display: flex; width: 60px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap">No ellipsis is drawn</p>
    <input id="submit" type="submit" value="Send the order" style="width: 40px">
    <div><p>The first line of two</p><p id="pulled" style="margin-top: -38px">Pulled up over it</p></div>
    <div style="position: relative">A title that a badge covers<b id="badge" style="position: absolute; left: 60px; background: #000; color: #fff">New!</b></div>
    <div style="position: relative; margin-top: 2000px">
      <input id="mail" value="ada@example.com"><label id="floats" for="mail" style="position: absolute; left: 4px">Address</label>
    </div>`);
  expect(named(result)).toEqual([
    "overlap #badge",
    "overlap #floats",
    "overlap #pulled",
    "sideways-scroll #wide",
    "text-cut-off #cut",
    "text-cut-off #flex",
    "text-cut-off #submit",
    "text-spills #low",
    "text-spills #spills",
  ]);
  expect(valuesOf(withRule(result, "sideways-scroll"), "width")).toEqual(["phone"]);
  expect(result.code).toBe(1);
});

it("names the text that makes every row of a list too wide, and a panel that hides half of a control", async () => {
  const row = `<article><h2>Title</h2><p class="lead">${LONG_WORD}</p></article>`;
  const result = await checkOne(`<div style="display: flex"><main>${row.repeat(3)}</main></div>
    <button style="padding: 30px 8px 0">Tag</button><footer style="position: relative; margin-top: -22px; height: 90px; background: #eee"></footer>`);
  expect(named(result)).toEqual(["overlap body > footer", expect.stringMatching(/^sideways-scroll .* > p$/)]);
});

it("finds a main pane that scrolls sideways in place of the window, and a page that does so to the left", async () => {
  const pane = `<main style="position: fixed; inset: 0; overflow: auto"><h1>Orders</h1><p id="wide" style="width: 700px">Wide</p></main>`;
  expect(named(await checkOne(pane))).toEqual(["sideways-scroll #wide"]);
  expect(named(await checkOne(`<html dir="rtl"><p id="wide" style="width: 700px">Wide</p>`))).toEqual([
    "sideways-scroll #wide",
  ]);
});

it("stays quiet about what a page hides on purpose", async () => {
  const result = await checkOne(`
    <style>.box { width: 150px; overflow: hidden; white-space: nowrap }</style>
    <div style="display: flex; width: 200px"><p class="box" style="text-overflow: ellipsis">${LONG_WORD}</p><span>Beside</span></div>
    <p style="display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden; width: 90px">Many words on many lines</p>
    <p class="box" style="mask-image: linear-gradient(90deg, #000, transparent)">${LONG_WORD}</p>
    <div style="overflow-x: auto; white-space: nowrap; border: 1px solid">${LONG_WORD}</div>
    <div class="box"><div style="transform: translateX(-40px)">First slide, second slide, third slide</div></div>
    <p style="height: 30px; width: 90px; overflow: hidden">Many words on many lines</p><button aria-expanded="false">Show more</button>
    <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0)">For screen readers, undefined</span>
    <a href="#list" style="position: absolute; left: -9999px">Skip to the content</a>
    <aside style="position: absolute; left: -300px; width: 250px; height: 40px; overflow-y: auto"><p style="width: 20px; background: #ddd">Closed drawer, with more</p></aside>
    <details><summary>Closed</summary><p style="width: 9px; border: 1px solid">${LONG_WORD}</p></details>
    <div style="position: relative"><button aria-expanded="true">Menu</button><div style="position: absolute; left: 40px; background: #fff">An open menu</div><p style="margin: 0">Words that lie under the menu</p></div>
    <div style="position: relative">Rows that are being read<p style="position: absolute; inset: 0; margin: 0; background: #fffc">Please hold on</p></div>
    <p>Compare it with <code>undefined</code>. The result of that sum is undefined for every number which the standard does not list by name.</p>
    <img alt="" src="data:,"><p style="position: fixed; top: 4px; margin: 0; background: #fff">A bar above the page</p>`);
  expect([named(result), result.code]).toEqual([[], 0]);
});

it("finds faults of state with the data that shows them, and links to that data", async () => {
  const result = await checkOne(
    listPage(
      "'<p class=row style=\"border: 1px solid; white-space: nowrap; width: 300px\">' + item.name + '</p>'",
      `list.insertAdjacentHTML("beforeend", "<p id=mean>Mean: $" + items.reduce((sum, { price }) => sum + price, 0) / items.length + "</p>");
       list.insertAdjacentHTML("beforeend", "<img id=logo alt=Logo src=/gone.png><p id=hero style='background: url(/lost.png)'>Hero</p>");
       if (items.length > 50) list.insertAdjacentHTML("beforeend", "<p id=more>" + { rest: items.length } + "</p>");`,
    ),
  );
  const seen = result.findings.map(
    (finding) => `${finding.rule} ${finding.anchor.selector} ${valuesOf(finding, "data")}`,
  );
  expect(seen.sort()).toEqual([
    "broken-image #hero real,empty",
    "broken-image #logo real,empty",
    "raw-value #mean empty",
    "raw-value #more many",
    "text-spills #list > p:nth-of-type(1) long",
  ]);
  const { link, url } = result.findings.find(({ anchor }) => anchor.selector === "#mean");
  const recipe = JSON.parse(Buffer.from(new URL(link).searchParams.get("maple-mock"), "base64url").toString());
  expect([recipe.calls, url]).toEqual([[{ key: "rest:GET /api/items", state: "empty" }], link.split("?")[0]]);
});

it("gives an uncaught error its line, and counts the blank page that it leaves as the same cause", async () => {
  const script = `const items = await (await fetch("/api/items")).json();\ndocument.body.append(items[0].name);\n`;
  const { url } = await serve({
    "/": '<script type="module" src="/src/app.js"></script>',
    "/src/app.js": () => new Response(script, { headers: { "content-type": "text/javascript" } }),
    "/blank": "<div></div>",
  });
  const { findings } = await checkerIn(tempRepo({ "src/app.js": script }).dir).check(url, "/blank");
  expect(findings).toMatchObject([
    { rule: "uncaught-error", source: "src/app.js:2:31", message: expect.stringMatching(/blank.*reading 'name'/) },
    { rule: "blank-page", url: `${url}/blank` },
  ]);
  expect(valuesOf(findings[0], "data")).toEqual(["empty", "error"]);
});

it("tells two errors with one message apart, and counts one that is both logged and thrown once", async () => {
  const result = await checkOne(`<h1>Shop</h1><script>null.title</script>
    <script>null.title</script>
    <script>try { null.price } catch (error) { console.error(error); throw error }</script>
    <script>console.error(new Error("Handled, and only noted"))</script>`);
  expect(result.findings.map(({ message }) => /reading '(\w+)'/.exec(message)?.[1])).toEqual([
    "title",
    "title",
    "price",
  ]);
  expect(new Set(result.findings.map(({ id }) => id)).size).toBe(3);
});

it("has axe judge contrast in any colour space, names, labels and a phone's targets, under a strict policy", async () => {
  const page = `<!doctype html><link rel="stylesheet" href="/app.css"><script src="/loader.js"></script>
    <p id="grey">Grey on grey</p><p id="same">The very same colour</p><button id="icon"></button><p><input id="bare"></p>
    <p><label>Name <input></label></p><div><button class="dot" aria-label="One"></button><button class="dot" aria-label="Two"></button></div>`;
  const css = `:root { color-scheme: light dark } #grey { color: oklch(0.4 0 0) } #same { color: #888; background: #888 }
    #icon { width: 40px; height: 40px } .dot { width: 12px; height: 12px; padding: 0 }`;
  const { url } = await serve({
    "/": () =>
      new Response(page, { headers: { "content-type": "text/html", "content-security-policy": "default-src 'self'" } }),
    "/app.css": () => new Response(css, { headers: { "content-type": "text/css" } }),
    "/loader.js": () =>
      new Response("window.define = () => { throw new Error('Anonymous module') }; define.amd = {}", {
        headers: { "content-type": "text/javascript" },
      }),
  });
  const result = await checkerIn().check(url);
  expect(named(result)).toEqual([
    "contrast #grey",
    "contrast #same",
    "missing-label #bare",
    "missing-name #icon",
    'small-target button[aria-label="One"]',
  ]);
  expect(
    valuesOf(
      result.findings.find(({ anchor }) => anchor.selector === "#grey"),
      "theme",
    ),
  ).toEqual(["dark"]);
  expect(valuesOf(withRule(result, "small-target"), "width")).toEqual(["phone"]);
});

it("judges the contrast of text beside a pseudo-element, but not of text on one", async () => {
  const result = await checkOne(`<style>
      main { position: relative; z-index: 0; padding-bottom: 40px }
      main::before { content: ""; position: absolute; z-index: -1; inset: auto 0 0; height: 80px; background: #000 }
    </style><main><p id="beside" style="color: #bbb; margin-bottom: 60px">Beside it</p><div style="color: #eee">On it</div></main>`);
  expect(named(result)).toEqual(["contrast #beside"]);
});

it("knows a page again that fades for ever and gives its charts random ids", async () => {
  const { url } = await serve({
    "/": `<style>:root { --a: red; --b: blue } @keyframes ping { 50%, to { scale: 2; opacity: 0 } }</style>
      <p style="animation: ping 0.7s infinite; width: 40px">New</p><div><p style="color: #bbb">Legend</p></div>
      <script>document.querySelector("div").id = "apexcharts" + Math.random().toString(26).slice(2, 10).replace(/\\d/g, "z")</script>`,
  });
  const result = await checkerIn().check(url, "--base", url);
  expect([result.findings, result.leftOut.inBase]).toEqual([[], 3]);
});

it.each([
  ["reads the scheme once", "if (matchMedia('(prefers-color-scheme: dark)').matches) dark()", "", true],
  ["stores its theme", "localStorage.theme ??= 'light'; if (localStorage.theme === 'dark') dark()", "", true],
  ["has a switch", "", "<button>Dark mode</button>", true],
  ["only has a framework's rules for it", "", "", false],
])("reaches the dark theme, or not, of a page that %s", async (_, script, control, isReached) => {
  const result = await checkOne(`<style>.dark body { background: #111; color: #eee }</style><h1>Shop</h1>
    <p id="grey" style="color: #444">Grey</p>${control}
    <script>const dark = () => document.documentElement.classList.add("dark"); ${script}</script>`);
  expect(
    result.findings.map((finding) => `${finding.rule} ${valuesOf(finding, "theme")} ${valuesOf(finding, "width")}`),
  ).toEqual(isReached ? ["contrast dark desktop,phone"] : []);
});

const DESIGN = `<style>@keyframes slide { to { translate: 20px } } @keyframes turn { to { rotate: 1turn } }
    #calm { animation: slide 2s infinite } @media (prefers-reduced-motion) { #calm { animation: none } }</style>
  <p style="color: hsl(0 100% 25%); font-size: 1.25rem">A token's values, spelled another way</p>
  <p style="color: color-mix(in oklch, var(--ink, navy), black)">Derived from a token</p><a href="#top">The browser's blue</a>
  <p id="hue" style="color: oklch(0.4 0.1 150)">Green</p><p id="size" style="font-size: 17px">Larger</p>
  <p id="moves" style="animation: slide 2s infinite; width: 90px">Moves</p><p id="calm">Calm</p>
  <div role="progressbar" aria-label="Saving" aria-valuenow="1" style="animation: turn 1s infinite; width: 20px; height: 20px"></div>`;

it("gives advice on colours, sizes and motion, which fails nothing, and only where the page has tokens", async () => {
  const tokens = "<style>:root { --ink: #123456; --danger: #800000; --font-body: 16px; --font-large: 20px }</style>";
  const result = await checkOne(tokens + DESIGN);
  expect(named(result)).toEqual(["ignores-reduced-motion #moves", "off-token-colour #hue", "off-token-size #size"]);
  expect([result.code, ...new Set(result.findings.map(({ severity }) => severity))]).toEqual([0, "advice"]);
  expect(named(await checkOne(DESIGN))).toEqual([]);
});

it("sees what a page draws late, reveals on scrolling or loads lazily", async () => {
  const result =
    await checkOne(`<div id="app"><div class="spinner" style="height: 9px"></div></div><div style="height: 4000px"></div>
    <p id="revealed" style="opacity: 0">Total: NaN</p><div style="height: 9000px"></div><img id="lazy" alt="Fern" loading="lazy" src="/gone.png">
    <script>
      setTimeout(() => { app.innerHTML = "<p id=late>Hello undefined</p>" }, 600);
      new IntersectionObserver(([entry]) => { if (entry.isIntersecting) revealed.style.opacity = 1 }).observe(revealed);
    </script>`);
  expect(named(result)).toEqual(["broken-image #lazy", "raw-value #late", "raw-value #revealed"]);
});

it("frames the fault in its picture, covers what is private, and judges the page as it was afterwards", async () => {
  const result = await checkOne(`<style>:root { color-scheme: light dark }</style>
    <p data-maple-private style="margin: 0; height: 40px">Account 4242 undefined</p><p id="raw">Hello undefined</p>`);
  expect(named(result)).toEqual(["raw-value #raw"]);
  expect(result.stdout).not.toContain("4242");
  const { data, width } = PNG.sync.read(readFileSync(result.findings[0].picture));
  const colourAt = (x, y) => data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3).toString("hex");
  const column = Array.from({ length: 120 }, (_, y) => colourAt(40, y));
  expect(new Set(column.slice(10, 44))).toEqual(new Set(["888888"]));
  expect(column).toContain("e5261f");
});
