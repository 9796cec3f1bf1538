import { beforeAll, describe, expect, it } from "vitest";
import { contextSchema } from "../../src/review/context.ts";
import { useBrowser } from "../support/browser.ts";
import { scriptOf, serve } from "./harness.ts";

const newPage = useBrowser();
let script;
beforeAll(async () => {
  script = await scriptOf("e2e/capture/in-page.ts", "capture");
});

async function open(html, { path = "/", recorded = true, ...options } = {}) {
  const { origin } = await serve({
    "/": `<!doctype html>${recorded ? "<script src=/capture.js></script>" : ""}${html}`,
    "/capture.js": script,
    "/ok": () => Response.json({ ok: true }),
    "/never": () => new Promise(() => {}),
    "/frame": "<button>Framed</button>",
  });
  const page = await newPage(options);
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  page.on("pageerror", (error) => logged.push(`uncaught ${error.message}`));
  await page.goto(origin + path);
  const context = (selector?) => page.evaluate((at) => capture.context(at && document.querySelector(at)), selector);
  const steps = async (selector?) =>
    ((await context(selector)).steps ?? []).map(({ action, label, value }) =>
      [action, label, value].filter(Boolean).join(" | "),
    );
  return { page, origin, logged, context, steps };
}

it("records the conditions, and the element's box and styles", async () => {
  const { origin, context } = await open(
    `<body style="margin:0;height:3000px"><aside aria-label=Basket style="position:absolute;top:600px;width:300px">
     <p style="margin:0 0 0 10px;width:80px;height:20px;overflow:hidden;color:red">Total</p></aside><script>scrollTo(0,500)</script>`,
    {
      path: "/?maple-comment=loc_1&tab=2&token=abc#/cart",
      viewport: { width: 390, height: 844 },
      deviceScaleFactor: 3,
      colorScheme: "dark",
      locale: "en-GB",
    },
  );
  const captured = await context("p");
  expect(contextSchema.parse(captured)).toEqual({
    url: `${origin}/?tab=2&token=REDACTED#/cart`,
    viewportWidth: 390,
    viewportHeight: 844,
    contentWidth: 390,
    devicePixelRatio: 3,
    colorScheme: "dark",
    locale: "en-GB",
    shown: { theme: "light", language: "", direction: "ltr" },
    scroll: { x: 0, y: 500 },
    box: { x: 10, y: 100, width: 80, height: 20 },
    element: "<p>",
    regions: [{ role: "complementary", label: "Basket", width: 300 }],
    styles: expect.objectContaining({ color: "rgb(255, 0, 0)", overflow: "hidden", margin: "0px 0px 0px 10px" }),
  });
  expect(captured.styles).not.toHaveProperty("border");
});

const TROUBLE = `<img src=/gone.png><script>window.done = (async () => {
  const circular = { id: 1n }; circular.self = circular;
  console.error("%cBad %s", "color:red", "key", circular);
  console.error("%cBad %s", "color:red", "key", circular);
  const seen = [(await (await fetch(new URL("/ok", origin))).json()).ok];
  await fetch("/missing?api_key=abc", { method: "post" });
  await fetch("/api/maple/comments");
  await fetch("/never", { signal: AbortSignal.abort() }).catch((error) => seen.push(error.name));
  await fetch("http://[").catch((error) => seen.push(error.name));
  await new Promise((onloadend) => { const xhr = Object.assign(new XMLHttpRequest(), { onloadend }); xhr.open("PUT", "/lost"); xhr.send("a"); });
  await new Promise((heard) => { onunhandledrejection = heard; fetch("/ok", { method: "GET", body: "a" }); });
  await new Promise((heard) => { addEventListener("error", heard); setTimeout(() => { throw new RangeError("Too far"); }); });
  return seen;
})()</script>`;

it("records errors and failed requests, while the page and its console behave as without it", async () => {
  const runs = [];
  for (const recorded of [true, false]) {
    const opened = await open(TROUBLE, { recorded });
    const seen = await opened.page.evaluate(() => window.done);
    await expect.poll(() => opened.logged).toContain("uncaught Too far");
    runs.push({ ...opened, seen });
  }
  const [{ origin, context, seen, logged }, bare] = runs;
  expect(seen).toEqual(bare.seen);
  expect(logged.toSorted()).toEqual(bare.logged.toSorted());
  const { consoleErrors, failedRequests } = await context();
  expect(consoleErrors).toEqual([
    'Bad key {"id":"1"}',
    expect.stringContaining("cannot have body"),
    expect.stringMatching(/^RangeError: Too far at .*:\d+:\d+/),
  ]);
  expect(failedRequests).toEqual([
    { method: "GET", url: `${origin}/gone.png`, status: 404 },
    { method: "POST", url: `${origin}/missing?api_key=REDACTED`, status: 404 },
    { method: "PUT", url: `${origin}/lost`, status: 404 },
    { method: "GET", url: `${origin}/ok` },
  ]);
});

it("keeps private values out of everything", async () => {
  const { page, context } = await open(`<input type=password><input autocomplete=cc-number>
    <button id=go>Pay <span data-maple-private>Balance-9921</span></button><div data-maple-private><a href=#>Diagnosis-X</a><input></div>
    <script>go.onclick = () => {
      const values = [...document.querySelectorAll("input")].map(({ value }) => value);
      console.error("Refused", values, go.textContent);
      fetch("/missing?q=" + encodeURIComponent(values[0]));
      history.pushState(0, "", "?q=" + encodeURIComponent(values[0]));
      go.lastChild.textContent = "Balance-9921 ";
      document.querySelector("input").remove();
    }</script>`);
  for (const [at, secret] of ["hunter two", "5512093 3456", "Nickname-Z"].entries())
    await page.locator("input").nth(at).pressSequentially(secret);
  await page.click("a");
  await page.click("#go");
  await expect.poll(async () => (await context()).failedRequests).toHaveLength(1);
  const captured = await context("#go");
  expect(captured.steps.map(({ action }) => action)).toEqual(["type", "type", "type", "click", "click"]);
  expect(JSON.stringify(captured)).not.toMatch(/hunter|5512093|Nickname|Balance|Diagnosis/);
});

it("stays within 9,000 characters on a noisy page", async () => {
  const fields = Array.from(
    { length: 14 },
    (_, n) => `<input data-maple-key="${"k".repeat(500)}${n}" data-maple-src="${"s".repeat(500)}">`,
  );
  const { page, context } = await open(fields.join(""), { path: `/?q=${"a".repeat(1900)}` });
  for (let n = 0; n < 14; n++) await page.locator("input").nth(n).fill(`${n}`.padEnd(290, '"'));
  await page.evaluate(() => {
    for (let n = 0; n < 40; n++) console.error(n, "\u0001".repeat(20_000));
    return Promise.all(Array.from({ length: 10 }, (_, n) => fetch(`/missing?${n}${"a".repeat(900)}`)));
  });
  const captured = await context("input");
  expect(JSON.stringify(captured).length).toBeLessThanOrEqual(9_000);
  expect(captured.steps.at(-1).value).toMatch(/^13/);
  expect(captured.failedRequests.length).toBeGreaterThan(0);
});

describe("steps", () => {
  it("are what the reviewer did, once each, from where it began", async () => {
    const { page, origin, steps, context } =
      await open(`<button id=more data-maple-src="a.tsx:1:1"><b>Show more</b></button>
      <form onsubmit="event.preventDefault()"><label>Name <input></label><label><input type=checkbox>Gift</label>
      <label>Size <select><option>S<option value=m>M</select></label><button>Save</button></form><x-a></x-a><iframe src=/frame></iframe>
      <script>more.onclick = () => { more.textContent = "Show less"; history.pushState(0, "", "/next"); };
      document.querySelector("x-a").attachShadow({ mode: "open" }).innerHTML = "<button onclick='this.remove()'>Gone</button>"</script>`);
    await page.click("#more b");
    await page.getByLabel("Name").click();
    await page.keyboard.type("A b");
    await page.keyboard.press("Enter");
    await page.getByText("Gift").click();
    await page.getByLabel("Size").press("ArrowDown");
    await page.getByText("Save").press("Space");
    await page.keyboard.press("Control+k");
    await page.getByText("Gone").click();
    await page.frameLocator("iframe").getByText("Framed").click();
    expect(await steps()).toEqual([
      "click | Show more",
      "type | Name | A b",
      "press | Name | Enter",
      "check | Gift | true",
      "select | Size | m",
      "click | Save",
      "press | Save | ControlOrMeta+k",
      "click | Gone",
      "click | Framed",
    ]);
    const captured = await context();
    expect([captured.startUrl, captured.url]).toEqual([`${origin}/`, `${origin}/next`]);
    expect(captured.steps[0].anchor).toEqual({ source: "a.tsx:1:1", quote: { exact: "Show more" }, selector: "#more" });
    expect(captured.steps[7].anchor.selector).toBe("body > x-a >>> :host > button");
  });

  it("hold a hover only where it revealed the element", async () => {
    const { page, steps } =
      await open(`<style>div{position:relative} ul{display:none;position:absolute;margin:0} div:hover ul{display:block}</style>
      <h1>Title</h1><div><a href=#>Products</a><ul><li>Ferns</ul></div><p style="margin-top:99px">Text</p>`);
    for (const selector of ["h1", "p", "a", "li"]) await page.hover(selector);
    expect(await steps("li")).toEqual(["hover | Products"]);
    expect(await steps("p")).toEqual([]);
  });
});
