// The overlay in Chromium, on a large page, against the same page without it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createMapleHandler } from "../dist/route.js";
import { fileStore } from "../dist/stores/file.js";
import { anchorScript } from "../e2e/anchor/script.js";
import { launchBrowser } from "../scripts/browser.js";
import { listen } from "./support/listen.js";
import { inTurn, median, ms, ratioRow, timed } from "./support/timing.js";

const ROUNDS = 5;
/** Opening a page with pins took this many times as long as the bare page at commit d9d8d61. The target is half. */
const EARLIER_OPENING_RATIO = 2.4;

function pageOf(elements, branch) {
  const row = (at) =>
    `<li><b data-maple-src="src/row.tsx:3:5">Order ${at}</b> <span>Customer ${at * 7}</span> <a href="#${at}">Open <i>${at % 9}</i></a></li>`;
  const script = branch ? `<script src="/api/maple/overlay.js" data-branch="${branch}"></script>` : "";
  const rows = Array.from({ length: elements / 5 }, (_, at) => row(at)).join("");
  return `<!doctype html>${script}<style>li { padding: 8px }</style><h1>Orders</h1><ul>${rows}</ul>`;
}

/** Runs in the page before its scripts. Notes when it has been painted, and when the first pin has. */
function noteOpening() {
  const painted = (resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  window.pageShown = new Promise((resolve) => addEventListener("load", () => painted(resolve)));
  window.pinShown = new Promise((resolve) => {
    const timer = setInterval(() => {
      if (!document.querySelector("[data-maple-overlay]")?.shadowRoot?.querySelector(".pin")) return;
      clearInterval(timer);
      painted(resolve);
    }, 10);
  });
}

/** Runs in the page. Times a pick from the pointer's release to the first paint with the focus in the text box. */
function timeNextPick() {
  const root = document.querySelector("[data-maple-overlay]").shadowRoot;
  window.typingMs = new Promise((resolve) => {
    (function look() {
      if (root.activeElement?.localName !== "textarea") return requestAnimationFrame(look);
      // A message that is sent from a frame's callback arrives after its paint, and before any timer.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - window.releasedAt);
      port2.postMessage(0);
    })();
  });
}

/** The longest task in which a script of Maple's ran during `act`, by the browser's own trace. */
async function longestTaskMs(browser, page, act) {
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const scripts = traceEvents.filter(({ dur, args }) => dur && args?.data?.url?.includes("/api/maple/"));
  const holds = (task, { pid, tid, ts }) =>
    task.pid === pid && task.tid === tid && ts >= task.ts && ts < task.ts + task.dur;
  // A frame's task also lays out and paints the page, and the parser's task also parses it. There, only the script counts.
  const pageWork = traceEvents.filter(({ name }) => ["ParseHTML", "PrePaint"].includes(name));
  const durations = traceEvents
    .filter(({ name, dur }) => name === "RunTask" && dur > 1_000)
    .flatMap((task) => {
      const own = scripts.filter((script) => holds(task, script));
      return own.length && !pageWork.some((work) => holds(task, work)) ? task.dur : own.map(({ dur }) => dur);
    });
  return Math.max(...durations) / 1_000;
}

/** The frames over 50 ms while `act` runs, by the gaps between animation frames. */
async function longFrames(page, act) {
  await page.evaluate(() => {
    window.gaps = [];
    let last;
    (function tick(now) {
      if (last) window.gaps.push(now - last);
      last = now;
      window.frame = requestAnimationFrame(tick);
    })();
  });
  await act();
  const gaps = await page.evaluate(() => cancelAnimationFrame(window.frame) ?? window.gaps);
  // Frames come every 16.7 ms, so a gap of three is 50 ms and not over.
  return gaps.filter((gap) => gap > 51).length;
}

async function scroll(page) {
  for (let turn = 0; turn < 40; turn++) {
    await page.mouse.wheel(0, turn < 20 ? 200 : -200);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

const sweep = (page) => page.mouse.move(60, 60).then(() => page.mouse.move(260, 700, { steps: 60 }));

export default async function measure() {
  const cwd = mkdtempSync(join(tmpdir(), "maple-bench-"));
  const route = createMapleHandler({
    store: fileStore({ cwd }),
    streams: true,
    user: () => ({ id: "r", name: "Reviewer" }),
  });
  const server = await listen((request) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/")) return route(request);
    const [, elements, branch] = pathname.split("/");
    return new Response(pageOf(Number(elements) || 0, branch), { headers: { "content-type": "text/html" } });
  });
  const browser = await launchBrowser();
  const newPage = () => browser.newPage({ viewport: { width: 1280, height: 800 } });
  async function open(path) {
    const page = await newPage();
    await page.goto(server.url + path);
    return page;
  }
  const inOverlay = (page, selector) => page.locator(`[data-maple-overlay] >> ${selector}`).first();
  async function startPicking(page) {
    await inOverlay(page, '[aria-label="Add a comment"]').click();
    await inOverlay(page, "[role=toolbar]").waitFor();
  }

  /** Puts a pin on each of a page's first hundred rows, and gives its path. */
  async function pinned(elements) {
    const branch = `pins-${elements}`;
    const path = `/${elements}/pins-${elements}`;
    const page = await open(`/${elements}`);
    await page.evaluate(await anchorScript());
    const anchors = await page.evaluate(() =>
      [...document.querySelectorAll("b")].slice(0, 100).map((each) => maple.describeElement(each)),
    );
    await page.close();
    const body = JSON.stringify(
      anchors.map((anchor) => ({ branch, body: "Fix", anchor, context: { url: server.url + path } })),
    );
    await fetch(`${server.url}/api/maple/comments`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    return path;
  }

  async function openPinned(path) {
    const page = await open(path);
    await inOverlay(page, ".pin").waitFor();
    return page;
  }

  async function openingMs(path, moment) {
    const page = await newPage();
    await page.addInitScript(noteOpening);
    await page.goto(server.url + path);
    const took = await page.evaluate(moment);
    await page.close();
    return took;
  }

  async function openingRows(usualPath) {
    const path = await pinned(50_000);
    const [large, bare, usual] = await inTurn(
      ROUNDS,
      () => openingMs(path, "pinShown"),
      () => openingMs("/50000", "pageShown"),
      () => openingMs(usualPath, "pinShown"),
    );
    const tasks = [];
    for (let round = 0; round < 3; round++) {
      const page = await newPage();
      await page.addInitScript(noteOpening);
      const openAndChange = async () => {
        await page.goto(server.url + path);
        await page.evaluate("pinShown");
        // The first two rows swap their contents. A pin follows only when the changed page has been searched.
        await page.evaluate(() => {
          const [first, second] = document.querySelectorAll("li");
          [first.innerHTML, second.innerHTML] = [second.innerHTML, first.innerHTML];
        });
        // A locator would search all the page's elements each time that it looks.
        const hasFollowed = () => {
          const { shadowRoot } = document.querySelector("[data-maple-overlay]");
          const topOf = (number) =>
            shadowRoot.querySelector(`[aria-label^="Comment ${number},"]`)?.getBoundingClientRect().y;
          return topOf(1) > topOf(2);
        };
        await page.waitForFunction(hasFollowed, undefined, { polling: 100, timeout: 120_000 });
      };
      tasks.push(await longestTaskMs(browser, page, openAndChange));
      await page.close();
    }
    return [
      ratioRow("Opening 50,000 elements until the pins show", large, usual, "5,000", 12),
      ratioRow("The same, against the page without Maple", large, bare, "the bare page", EARLIER_OPENING_RATIO / 2),
      {
        what: "Maple's longest task there, and after a change to the page",
        value: `${ms(Math.max(...tasks))} (${tasks.map(Math.round)})`,
        target: "100 ms",
        met: Math.max(...tasks) <= 100,
      },
    ];
  }

  async function typingRow() {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      const page = await newPage();
      // The picker keeps the event from any listener that comes after its own.
      await page.addInitScript(() =>
        addEventListener("pointerup", ({ timeStamp }) => Object.assign(window, { releasedAt: timeStamp }), true),
      );
      await page.goto(`${server.url}/5000/typing`);
      await startPicking(page);
      await sweep(page);
      await page.evaluate(timeNextPick);
      await page.mouse.click(80, 110);
      times.push(await page.evaluate("typingMs"));
      await page.close();
    }
    return {
      what: "From the click to typing, on 5,000 elements",
      value: `${ms(median(times))} (${times.map(Math.round)})`,
      target: "100 ms",
      met: median(times) <= 100,
    };
  }

  async function framesRow(what, ours, bare, act) {
    const counts = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [at, page] of [ours, bare].entries()) counts[at].push(await longFrames(page, () => act(page)));
    }
    const [own, baseline] = counts.map(median);
    return {
      what,
      value: `${own} (${counts[0]})`,
      baseline: `the bare page: ${baseline} (${counts[1]})`,
      target: "no more",
      met: own <= baseline,
    };
  }

  async function idleRow(page) {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    await page.waitForTimeout(1_000);
    await page.evaluate(() => {
      const ask = requestAnimationFrame;
      window.asked = 0;
      window.requestAnimationFrame = (callback) => ++window.asked && ask(callback);
    });
    const layouts = async () =>
      (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "LayoutCount").value;
    const before = await layouts();
    await page.waitForTimeout(3_000);
    const laid = (await layouts()) - before;
    const asked = await page.evaluate("asked");
    return {
      what: "3 s idle with 100 pins",
      value: `${asked} frames asked for, ${laid} layouts`,
      target: "none",
      met: laid + asked === 0,
    };
  }

  async function commentRows() {
    const page = await newPage();
    const sizes = [];
    page.on(
      "response",
      (response) => response.url().endsWith(".js") && sizes.push(response.body().then((body) => gzipSync(body).length)),
    );
    const loaded = async () => (await Promise.all(sizes)).reduce((sum, bytes) => sum + bytes, 0);
    await page.goto(`${server.url}/5000/fresh`);
    const first = await loaded();
    await startPicking(page);
    await sweep(page);
    const typingMs = await timed(() =>
      page.mouse.click(80, 110).then(() => inOverlay(page, "textarea:focus").waitFor()),
    );
    const pictureMs = typingMs + (await timed(() => inOverlay(page, "canvas").waitFor()));
    await page.keyboard.type("Fix");
    await page.keyboard.press("Control+Enter");
    await inOverlay(page, ".pin.open").waitFor();
    const all = await loaded();
    await startPicking(page);
    await page.mouse.click(80, 180);
    await inOverlay(page, "canvas").waitFor();
    const beforeEditor = await loaded();
    await inOverlay(page, "text=Adjust").click();
    await inOverlay(page, ".offers").waitFor();
    const editor = (await loaded()) - beforeEditor;
    await page.close();
    return [
      { what: "`overlay.js`, gzipped", value: `${first} bytes`, target: "7,000", met: first <= 7_000 },
      {
        what: "Every script until a sent comment's pin, gzipped",
        value: `${all} bytes`,
        target: "70,000",
        met: all <= 70_000,
      },
      {
        what: "The editor for suggestions, gzipped",
        value: `${editor} bytes`,
        target: "15,000",
        met: editor <= 15_000,
      },
      {
        what: "Typing before the screenshot is there",
        value: ms(typingMs),
        baseline: `to the screenshot: ${ms(pictureMs)}`,
        target: "sooner",
        met: typingMs < pictureMs,
      },
    ];
  }

  try {
    const rows = await commentRows();
    rows.push(await typingRow());
    const usualPath = await pinned(5_000);
    const usual = await openPinned(usualPath);
    rows.push(await idleRow(usual));
    const bare = await open("/5000");
    rows.push(await framesRow("Frames over 50 ms, scrolling 5,000 elements with 100 pins", usual, bare, scroll));
    await startPicking(usual);
    rows.push(await framesRow("Frames over 50 ms, picking there", usual, bare, sweep));
    await Promise.all([usual.close(), bare.close()]);
    return [...rows, ...(await openingRows(usualPath))];
  } finally {
    await browser.close();
    server.close();
    rmSync(cwd, { recursive: true, force: true });
  }
}
