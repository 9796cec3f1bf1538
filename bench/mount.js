// Mounting 5,000 components in a preview build, against the same app built without Maple.
import { copyApp } from "../e2e/stacks/app-copy.js";
import { serveApp } from "../e2e/stacks/serve-app.js";
import { launchBrowser } from "../scripts/browser.js";
import { steadyRatio } from "./support/steady-ratio.js";
import { ms } from "./support/timing.js";

const FRAMEWORKS = ["React", "Vue", "Svelte"];
const ROWS = 1_000;
const LIMIT = 1.1;

/** Runs in the page. Hidden rows are laid out but not painted, and painting would only dilute the ratio. */
function settle() {
  document.getElementById("app").style.visibility = "hidden";
  // The page's heading is painted by then, so neither build pays for loading fonts while it mounts.
  return new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve)));
}

/** Runs in the page. */
function mountThroughLayout() {
  window.mountOrders();
  document.body.getBoundingClientRect();
  return document.querySelectorAll(".order").length;
}

/** A clock of the processor time that a page's main thread has used. Unlike the wall's, it stops for other programs. */
async function threadClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  };
}

/** Loads the page afresh, the overlay's script included, and gives the function that times its mount. */
async function load({ page, url, mode, usedMs }) {
  await page.goto(url);
  await page.locator("[data-maple-overlay]").waitFor({ state: mode === "preview" ? "attached" : "detached" });
  // Or the last round's rows would be collected during some mounts and not others.
  await page.requestGC();
  await page.evaluate(settle);
  return async () => {
    const beforeMs = await usedMs();
    const rows = await page.evaluate(mountThroughLayout);
    if (rows !== ROWS) throw new Error(`The ${mode} build mounted ${rows} rows, not ${ROWS}.`);
    return (await usedMs()) - beforeMs;
  };
}

async function frameworkRow(browser, framework) {
  const builds = ["preview", "production"].map((mode) => ({ mode, app: copyApp(`mount-${framework.toLowerCase()}`) }));
  try {
    for (const build of builds) {
      Object.assign(build, await serveApp(build.app, "vite", build.mode));
      build.page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      build.usedMs = await threadClock(build.page);
    }
    const { ratio, margin, rounds, valueMs, baselineMs } = await steadyRatio(() => Promise.all(builds.map(load)));
    return {
      what: `Mounting 5,000 ${framework} components, in the main thread's time`,
      value: `${ms(valueMs)}, ${ratio.toFixed(2)} × (± ${margin.toFixed(2)}, ${rounds} rounds)`,
      baseline: `without Maple: ${ms(baselineMs)}`,
      target: `${LIMIT} ×`,
      met: ratio <= LIMIT,
    };
  } finally {
    for (const { page, stop, app } of builds) {
      await page?.close();
      await stop?.();
      await app.remove();
    }
  }
}

export default async function measure() {
  const browser = await launchBrowser();
  try {
    const rows = [];
    for (const framework of FRAMEWORKS) rows.push(await frameworkRow(browser, framework));
    return rows;
  } finally {
    await browser.close();
  }
}
