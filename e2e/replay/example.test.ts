import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { scaledForModel } from "../../src/agent/picture/scale.ts";
import { expectAccessible, overlayOf } from "../overlay/site.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";
import { tempDir } from "../support/repo.ts";
import { replayEnv } from "./viewer.ts";

const newPage = useBrowser();

it("shows the agent an overflow in a mocked dialog, then its fix, and the reviewer both", async () => {
  const example = await startExample();
  const page = await newPage({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, colorScheme: "dark" });
  const ui = overlayOf(page);
  await page.goto(`${example.url}/orders`);
  await page.locator("tbody tr").first().waitFor();
  await ui.openPanel();
  await ui.button("Page states").click();
  await ui.root.getByRole("combobox", { name: "GET /api/orders" }).selectOption("long");
  await Promise.all([page.waitForEvent("load"), ui.button("Apply and reload").click()]);
  await page.locator(".row-link").nth(1).click();
  await ui.comment(page.locator(".order-customer"), "The name runs out of the dialog");
  await ui.pin(1).waitFor();

  const env = replayEnv();
  const agent = await connectAgent({ cwd: example.dir, env });
  const [{ id }] = (await agent.call("wait_for_comments")).json.comments;
  const steps = [];
  const before = await agent.call("view_comment", { id }, { onprogress: ({ message }) => steps.push(message) });
  expect(before.json).toMatchObject({ found: true, commit: example.head, styles: {} });
  expect(before.json.text).toBe((await page.locator(".order-customer").innerText()).slice(0, 200));
  expect(before.json.overflow.x).toBeGreaterThan(50);
  expect(before.json.box.now).toEqual(before.json.box.before);
  expect(before.hints).toEqual([]);
  expect(steps).toContain("Step 1 of 1");
  const picture = PNG.sync.read(Buffer.from(before.images[0].data, "base64"));
  expect([picture.width, picture.height]).toEqual([725, 1568]);
  expect(picture.data[0]).toBeLessThan(60);

  const file = join(example.dir, "src/components/order-details.tsx");
  writeFileSync(file, readFileSync(file, "utf8").replace("order-customer nowrap", "order-customer"));
  await page.locator(".order-customer:not(.nowrap)").waitFor();
  const after = await agent.call("view_comment", { id, baseUrl: example.url });
  expect(after.json).toMatchObject({ found: true, uncommitted: true });
  expect(after.json.overflow).toBeUndefined();
  expect(after.json.styles["white-space"]).toEqual({ before: "nowrap", now: "default" });
  expect(after.json.box.now.height).toBeGreaterThan(after.json.box.before.height);

  example.commit();
  const { resolution } = (await agent.call("resolve_comment", { id, sha: "HEAD" })).json;
  const stored = await fetch(`${example.url}/api/maple/media/${resolution.attachments[0].key}`);
  const bytes = new Uint8Array(await stored.arrayBuffer());
  expect(PNG.sync.read(Buffer.from(bytes))).toMatchObject({ width: 780, height: 1688 });
  const scaled = await scaledForModel({ bytes, contentType: "image/png" });
  expect(Buffer.from(scaled.bytes).toString("base64")).toBe(after.images[0].data);

  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).click();
  await ui.root.getByRole("img", { name: "Before" }).waitFor();
  await ui.root.getByRole("img", { name: "After" }).waitFor();
  await ui.root.getByRole("slider", { name: "Before and after" }).fill("20");
  await expectAccessible(page, "before and after");

  const out = tempDir();
  const shown = await runBin("maple", ["show", id, "--view", "--out", out], { cwd: example.dir, env });
  expect(shown.stdout).toContain("white-space: nowrap → default");
  expect(PNG.sync.read(readFileSync(join(out, `${id}-now-1.png`))).width).toBe(780);
});
