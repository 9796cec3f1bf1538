// check_page on the example's dev server, against visiting and photographing the same page in the same twenty conditions.
import { chromium } from "playwright-core";
import { findBrowser } from "../scripts/browser.js";
import { startExampleCopy } from "../scripts/example-copy.js";
import { connect, SERVER } from "./support/agent.js";
import { inTurn, ratioRow, timed } from "./support/timing.js";

const VIEWPORTS = [
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
];
const STATES_OF_DATA = 5;

export default async function measure() {
  const example = await startExampleCopy();
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const agent = await connect(SERVER, example.dir, { MAPLE_BROWSER: findBrowser(), HOME: process.env.HOME });
  // Of the example's pages, this one has the most data and the most findings to photograph.
  const url = new URL("/orders", example.url).href;

  async function check() {
    if (!(await agent.call("check_page", { url })).complete) throw new Error("The check was not complete.");
  }
  async function visit(options) {
    const page = await browser.newPage(options);
    await page.addInitScript(() => Object.assign(window, { [Symbol.for("maple.overlay")]: true }));
    await page.goto(url);
    await page.screenshot();
    await page.close();
  }
  async function bare() {
    for (let state = 0; state < STATES_OF_DATA; state++) {
      for (const viewport of VIEWPORTS) {
        for (const colorScheme of ["light", "dark"]) await visit({ viewport, colorScheme });
      }
    }
  }

  try {
    await check();
    const [ours, baseline] = await inTurn(
      5,
      () => timed(check),
      () => timed(bare),
    );
    return [ratioRow("One page in twenty conditions", ours, baseline, "twenty bare visits and screenshots", 1)];
  } finally {
    await Promise.all([agent.close(), browser.close()]);
    await example.stop();
  }
}
