// view_comment on the example's dev server, against opening the same page and photographing it.
import { chromium } from "playwright-core";
import { findBrowser } from "../scripts/browser.js";
import { startExampleCopy } from "../scripts/example-copy.js";
import { connect, SERVER } from "./support/agent.js";
import { inTurn, ms, ratioRow, timed } from "./support/timing.js";

const viewport = { width: 1280, height: 800 };

export default async function measure() {
  const example = await startExampleCopy();
  // With the same flags as replay's own.
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const agent = await connect(SERVER, example.dir, { MAPLE_BROWSER: findBrowser(), HOME: process.env.HOME });
  try {
    const page = await browser.newPage({ viewport });
    await page.goto(example.url);
    await page.getByRole("button", { name: "Add a comment" }).click();
    await page.getByRole("toolbar").waitFor();
    await page.getByText("Weekly sales").click();
    await page.getByRole("textbox", { name: "Comment" }).fill("Larger");
    await page.keyboard.press("Control+Enter");
    const [{ id }] = (await agent.call("wait_for_comments", {})).comments;
    await page.close();

    async function view() {
      if (!(await agent.call("view_comment", { id })).found) throw new Error("The element was not found.");
    }
    async function bare() {
      const page = await browser.newPage({ viewport });
      // The overlay is not part of the page, and replay does without it too.
      await page.addInitScript(() => Object.assign(window, { [Symbol.for("maple.overlay")]: true }));
      await page.goto(example.url);
      await page.screenshot();
      await page.close();
    }
    const cold = await timed(view);
    const [ours, baseline] = await inTurn(
      15,
      () => timed(view),
      () => timed(bare),
    );
    return [
      ratioRow("A warm `view_comment`", ours, baseline, "a bare Playwright visit and screenshot", 1.5),
      { what: "The first `view_comment`, which starts the browser", value: ms(cold) },
    ];
  } finally {
    await Promise.all([agent.close(), browser.close()]);
    await example.stop();
  }
}
