// Reviews a copy of the example, with a real agent's tools answering, and saves the manual's pictures in docs/pictures.
// `--all FOLDER` saves every state instead, wide and on a phone, light and dark, for looking over a change of design.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { findBrowser, launchBrowser } from "./browser.js";
import { startExampleCopy } from "./example-copy.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
process.env.MAPLE_STORE = "file";
const { all, only = "" } = parseArgs({ options: { all: { type: "string" }, only: { type: "string" } } }).values;
const folder = all ? resolve(all) : join(ROOT, "docs/pictures");

const WIDE = { viewport: { width: 1440, height: 860 } };
const PHONE = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** Each look, with the states of it that the manual shows. */
const LOOKS = [
  [
    "wide-light",
    WIDE,
    "light",
    { overview: "overlay", picking: "picking", composer: "composer", drawing: "drawing", adjusting: "adjusting" },
  ],
  ["wide-dark", WIDE, "dark", { question: "question" }],
  ["phone-light", PHONE, "light", {}],
  ["phone-dark", PHONE, "dark", { composer: "phone" }],
];

async function startShop() {
  const { dir, git, url, stop } = await startExampleCopy();
  const agent = new Client({ name: "Agent", version: "1" });
  const env = { ...process.env, MAPLE_BROWSER: findBrowser() };
  const args = [join(ROOT, "dist/bin/maple-mcp.js")];
  await agent.connect(new StdioClientTransport({ command: process.execPath, args, cwd: dir, env }));
  return {
    url,
    tool: async (name, input = {}) => (await agent.callTool({ name, arguments: input })).content[0].text,
    fix(path, from, to) {
      writeFileSync(join(dir, path), readFileSync(join(dir, path), "utf8").replace(from, to));
      git("commit", "-am", "Fix it");
    },
    async stop() {
      await agent.close();
      await stop();
    },
  };
}

async function review(page, shop, save) {
  const overlay = page.locator("[data-maple-overlay]");
  const button = (name) => overlay.getByRole("button", { name, exact: typeof name === "string" });
  const box = overlay.getByRole("textbox", { name: "Comment" });
  const shown = (selector) => overlay.locator(selector).first().waitFor();
  async function write(target, words, whilePicking) {
    await button("Add a comment").click();
    await shown(".pick-bar");
    await target.hover();
    await whilePicking?.();
    await target.click();
    await box.fill(words);
    await button("Draw on the screenshot").waitFor();
  }
  async function dismissNotices() {
    await button("Dismiss").first().waitFor();
    await button("Dismiss").evaluateAll((all) => {
      for (const each of all) each.click();
    });
  }
  async function send() {
    await button("Send").click();
    await box.waitFor({ state: "detached" });
    await dismissNotices();
  }

  await page.goto(`${shop.url}orders`);
  await button("Open the review").click();
  await overlay.getByText("Clear to merge").waitFor();
  await save("empty");
  await button("Close the panel").click();
  await page.getByRole("button", { name: "New order" }).click();
  await write(page.locator("dialog h2"), "Say which fields are required.");
  await overlay.getByText("Includes your last").click();
  await save("in-dialog");
  await send();

  await page.goto(shop.url);
  const words = "This sits lower than the button beside it. Line them up.";
  await write(page.getByRole("button", { name: "Print report" }), words, () => save("picking"));
  await save("composer");
  await button("Draw on the screenshot").click();
  const easel = await overlay.getByRole("application").boundingBox();
  await page.mouse.move(easel.x + easel.width * 0.2, easel.y + easel.height * 0.85);
  await page.mouse.down();
  await page.mouse.move(easel.x + easel.width * 0.42, easel.y + easel.height * 0.6);
  await page.mouse.up();
  await save("drawing");
  await button("Cancel").click();
  await dismissNotices();
  await button("Adjust").click();
  await overlay.getByRole("radio", { name: "Space" }).check();
  await overlay.getByRole("radio", { name: "Left and right" }).check();
  await overlay.getByRole("radio", { name: /^--space-6/ }).check();
  await save("adjusting");
  await button("Undo").click();
  await button("Done").click();
  await send();
  await write(page.locator(".stat strong").first(), "Show the change from last month next to this.");
  await button("Hold").click();
  await button("Stop picking").click();
  await write(page.getByText("Weekly sales"), "The best week should stand out more.");
  await page.keyboard.press("Escape");
  await save("held");
  await button("Send all").click();
  await dismissNotices();

  const [, revenue, print] = JSON.parse(await shop.tool("list_comments"));
  await shop.tool("reply_to_comment", { id: revenue.id, body: "As a percentage, or as an amount?", needsAnswer: true });
  await button("View").click();
  await shown(".thread canvas");
  await save("question");
  await button("More actions").click();
  await save("menu");
  await button("Close the thread").click();

  shop.fix("src/pages/overview.tsx", " style={{ marginTop: 10 }}", "");
  await page.locator("main button[style*=margin]").waitFor({ state: "detached" });
  await shop.tool("view_comment", { id: print.id });
  await shop.tool("resolve_comment", { id: print.id, sha: "HEAD", note: "Removed a stray top margin." });
  await dismissNotices();
  await button("Open the review").click();
  await overlay.getByText("The merge is on hold").waitFor();
  await save("panel");
  await overlay.locator(".entry", { hasText: words }).click();
  await shown(".thread canvas");
  await page.mouse.move(0, 0);
  await save("overview");
  await button("Close the thread").click();

  await page.route("**/api/maple/comments*", (route) => route.abort());
  await write(page.locator("h1"), "Could this name the month?");
  await button("Send").click();
  await overlay.getByRole("alert").waitFor();
  await save("offline");
}

mkdirSync(folder, { recursive: true });
const browser = await launchBrowser();
try {
  for (const [look, device, colorScheme, inManual] of LOOKS) {
    if (all ? !look.includes(only) : !Object.keys(inManual).length) continue;
    const shop = await startShop();
    const page = await browser.newPage({ ...device, colorScheme, reducedMotion: "reduce" });
    try {
      await review(page, shop, async (state) => {
        const name = all ? `${look}-${state}` : inManual[state];
        if (name) await page.screenshot({ path: join(folder, `${name}.png`) });
      });
    } finally {
      await page.close();
      await shop.stop();
    }
  }
} finally {
  await browser.close();
}
