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
import { median, ms, ratioRow, timed } from "./support/timing.js";

const ROUNDS = 5;

function pageOf(elements, branch) {
  const row = (at) =>
    `<li><b data-maple-src="src/row.tsx:3:5">Order ${at}</b> <span>Customer ${at * 7}</span> <a href="#${at}">Open <i>${at % 9}</i></a></li>`;
  const script = branch ? `<script src="/api/maple/overlay.js" data-branch="${branch}"></script>` : "";
  const rows = Array.from({ length: elements / 5 }, (_, at) => row(at)).join("");
  return `<!doctype html>${script}<style>li { padding: 8px }</style><h1>Orders</h1><ul>${rows}</ul>`;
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
  async function open(path) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(server.url + path);
    return page;
  }
  const inOverlay = (page, selector) => page.locator(`[data-maple-overlay] >> ${selector}`).first();
  async function startPicking(page) {
    await inOverlay(page, '[aria-label="Add a comment"]').click();
    await inOverlay(page, "[role=toolbar]").waitFor();
  }

  /** A page with a pin on each of its first hundred rows. */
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
    let shown;
    const loadMs = await timed(async () => {
      shown = await open(path);
      await inOverlay(shown, ".pin").waitFor();
    });
    return { page: shown, loadMs };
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
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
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
        what: "From the click to typing",
        value: ms(typingMs),
        baseline: `to the screenshot: ${ms(pictureMs)}`,
        target: "sooner",
        met: typingMs < pictureMs,
      },
    ];
  }

  try {
    const rows = await commentRows();
    const usual = await pinned(5_000);
    rows.push(await idleRow(usual.page));
    const bare = await open("/5000");
    rows.push(await framesRow("Frames over 50 ms, scrolling 5,000 elements with 100 pins", usual.page, bare, scroll));
    await startPicking(usual.page);
    rows.push(await framesRow("Frames over 50 ms, picking there", usual.page, bare, sweep));
    await Promise.all([usual.page.close(), bare.close()]);
    const large = await pinned(50_000);
    return [...rows, ratioRow("Opening 50,000 elements until the pins show", large.loadMs, usual.loadMs, "5,000", 12)];
  } finally {
    await browser.close();
    server.close();
    rmSync(cwd, { recursive: true, force: true });
  }
}
