import { beforeAll, expect, it } from "vitest";
import { replayLink } from "../../src/review/recipe.ts";
import { scriptOf, serve } from "../capture/harness.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
let script;
beforeAll(async () => {
  script = await scriptOf("e2e/mock/in-page.ts", "kit");
});

const typed = (text, type, status = 200) =>
  new Response(text, { status, headers: { "content-type": type, "content-length": `${text.length}` } });
const STATES = {
  "GET /orders": "one",
  "GET /moved": "one",
  "GET /feed": "one",
  "GET /broken": "error",
  "POST /upload": "one",
};

/** Runs `probe` on a real page and on a mocked one. The list has one item, so that both get the same data. */
async function bothWays(probe, install = "") {
  const { origin, requests } = await serve({
    "/": `<script src=/kit.js></script><script>kit.installMock(); ${install}</script>`,
    "/kit.js": script,
    "/moved": () => new Response(null, { status: 302, headers: { location: "/orders" } }),
    "/feed": () => typed("<feed><entry/></feed>", "application/xml"),
    "/broken": () => typed("{}", "application/json", 500),
    async "*"(request) {
      await request.arrayBuffer();
      return typed('[{"id":1}]', "application/json");
    },
  });
  const calls = Object.entries(STATES).map(([key, state]) => ({ key: `rest:${key}`, state }));
  const page = await newPage();
  page.on("dialog", (dialog) => dialog.accept());
  const results = [];
  for (const recipe of [undefined, { version: 2, calls }]) {
    await page.goto(replayLink(`${origin}/`, recipe));
    results.push(await page.evaluate(probe));
  }
  return { real: results[0], mocked: results[1], requests };
}

it("gives a mocked response, and its clones, the fields and the manners of a real one", async () => {
  const { real, mocked } = await bothWays(async () => {
    const fieldsOf = ({ url, type, redirected, status, statusText, ok }) => ({
      url,
      type,
      redirected,
      status,
      statusText,
      ok,
    });
    const seen = {};
    for (const path of ["/orders?page=1#top", "/moved", "/broken#top"]) {
      const response = await fetch(path);
      seen[path] = [response, response.clone().clone()].map(fieldsOf);
    }
    const patience = new AbortController();
    const response = await fetch("/orders", { signal: patience.signal });
    seen.length = response.headers.get("content-length");
    seen.change = await (async () => response.headers.set("a", "b"))().catch(({ name }) => name);
    patience.abort();
    seen.read = await response.json().catch(({ name }) => name);
    // A page that asks again until it succeeds must still get to run its timers.
    let hasTimerRun = false;
    setTimeout(() => {
      hasTimerRun = true;
    });
    for (let tries = 0; tries < 1000 && !hasTimerRun; tries++) await fetch("/broken");
    return { ...seen, hasTimerRun };
  });
  expect(real["/moved"][1]).toMatchObject({ redirected: true, type: "basic", statusText: "OK" });
  expect(mocked).toEqual(real);
});

it("gives a mocked XMLHttpRequest the events, states and headers of a real one", async () => {
  const { real, mocked } = await bothWays(async () => {
    await fetch("/orders");
    async function run(method, path, { body, responseType = "", at, act } = {}) {
      const xhr = Object.assign(new XMLHttpRequest(), { responseType });
      const log = [];
      // How often a browser reports progress depends on the network.
      const note = (line) => line === log.at(-1) || log.push(line);
      const state = () => `${xhr.readyState} ${xhr.status} ${xhr.getResponseHeader("content-type")}`;
      for (const type of ["readystatechange", "loadstart", "progress", "abort", "error", "load", "loadend"]) {
        const amount = (event) => (type === "load" ? `${event.loaded}/${event.total} ${event.lengthComputable}` : "");
        xhr.addEventListener(type, (event) => note(`${type} ${state()} ${amount(event)}`));
        // Against the standard, Chromium also reports the abort of an upload where there is no body.
        if (body) xhr.upload.addEventListener(type, (event) => note(`upload ${type} ${amount(event)}`));
      }
      const ended = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
      xhr.addEventListener("readystatechange", () => xhr.readyState === at && xhr.abort());
      xhr.open(method, path);
      xhr.send(body);
      note("sent");
      try {
        act?.(xhr);
      } catch ({ name }) {
        note(name);
      }
      await ended;
      await new Promise((later) => setTimeout(later));
      note(`${state()} ${xhr.statusText} ${xhr.responseURL} ${JSON.stringify(xhr.response)}`);
      if (!responseType) note(`${xhr.responseXML?.documentElement.localName}`);
      xhr.abort();
      note(`${state()} ${JSON.stringify(xhr.response)}`);
      return log;
    }
    const body = new Blob([new Uint8Array(2000)]);
    return {
      text: await run("GET", "/orders"),
      json: await run("GET", "/moved", { responseType: "json" }),
      xml: await run("GET", "/feed"),
      upload: await run("POST", "/upload", { body }),
      abortedAtOnce: await run("GET", "/orders", { act: (xhr) => xhr.abort() }),
      abortedUpload: await run("POST", "/upload", { body, act: (xhr) => xhr.abort() }),
      abortedAtHeaders: await run("GET", "/orders", { at: 2 }),
      sentTwice: await run("GET", "/orders", { act: (xhr) => xhr.send() }),
      lateHeader: await run("GET", "/orders", { act: (xhr) => xhr.setRequestHeader("a", "b") }),
    };
  });
  expect(real.upload).toContain("upload load 2000/2000 true");
  expect(mocked).toEqual(real);
});

it("lets the page abort a request that it sent before the mock had loaded", async () => {
  const early = `window.events = []; window.early = new XMLHttpRequest();
    for (const type of ["abort", "load", "loadend"]) early.addEventListener(type, () => events.push(type));
    early.open("GET", "/early"); early.send(); early.abort();`;
  const { real, mocked } = await bothWays(async () => {
    for (const path of ["/orders", "/other"]) await fetch(path);
    return [...events, early.readyState];
  }, early);
  expect(real).toEqual(["abort", "loadend", 0]);
  expect(mocked).toEqual(real);
});
