import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { expectAccessible, overlayOf } from "../overlay/site.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";
import { checkerIn } from "./site.ts";

const newPage = useBrowser();

it("finds the example's flaws with their lines, and clears a pin once an agent has fixed it from the finding", async () => {
  const example = await startExample();
  const { check, env } = checkerIn(example.dir);
  const { findings, pages, code } = await check(example.url, "--crawl", "9", "--comment");
  expect([code, pages.length]).toEqual([1, 4]);
  const contrast = findings.filter(({ rule }) => rule === "contrast");
  expect(contrast).toMatchObject([{ anchor: { quote: { exact: "pending" } }, conditions: { 0: { theme: "dark" } } }]);
  expect(contrast[0].source).toBe(example.placeOf("src/components/order-table.tsx", "<StatusBadge"));
  expect(findings.filter(({ url }) => url.endsWith("/settings"))).toMatchObject([
    { rule: "text-cut-off", source: example.placeOf("src/pages/settings.tsx", "<Button tone") },
  ]);

  const hook = async () => JSON.parse((await runBin("maple-stop-hook", [], { cwd: example.dir })).stdout);
  expect(await hook()).toEqual({});
  const page = await newPage();
  const { root } = overlayOf(page);
  await page.goto(`${example.url}/settings`);
  await root.getByRole("button", { name: /^Comment \d+, Finding/ }).click();
  await root.getByRole("button", { name: "Dismiss" }).waitFor();
  await expectAccessible(page, "a finding");
  const fixThis = root.getByRole("button", { name: "Fix this" });
  expect(await fixThis.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(194, 65, 12)");
  await fixThis.dblclick();
  await root.getByRole("button", { name: /^Comment \d+, Open/ }).waitFor();
  expect((await hook()).decision).toBe("block");

  const agent = await connectAgent({ cwd: example.dir, env });
  const { comments } = (await agent.call("wait_for_comments")).json;
  expect(comments).toMatchObject([{ body: expect.stringContaining("cut off") }]);
  const [{ id }] = comments;
  const { json, images } = await agent.call("get_comment_context", { id });
  expect([json.code.excerpt, images.length]).toEqual([expect.stringContaining("width: 92"), 2]);
  const checkPage = async () => (await agent.call("check_page", { id, baseUrl: example.url })).json;
  expect((await checkPage()).commentsFault).toBe("still there");

  const file = join(example.dir, json.code.path);
  const source = readFileSync(file, "utf8");
  async function setWidth(width) {
    writeFileSync(file, source.replace("width: 92", `minWidth: ${width}`));
    await page.locator(`button[style*="min-width: ${width}px"]`).waitFor();
  }
  await setWidth(700);
  expect((await checkPage()).findings).toMatchObject([{ when: "phone", code: { path: json.code.path } }]);
  await setWidth(92);
  expect(await checkPage()).toMatchObject({ findings: [], commentsFault: "gone" });
  example.commit();
  expect(await check(`${example.url}/settings`, "--comment")).toMatchObject({
    code: 0,
    pins: { added: 0, resolved: 1 },
  });
  await root.getByText("A check no longer finds this.").waitFor();
  expect(await hook()).toEqual({});
});

it("finds the flaw in the example's dialog from a comment that was made there with real data on a desktop", async () => {
  const example = await startExample();
  const page = await newPage();
  await page.goto(`${example.url}/orders`);
  await page.locator("tbody button").first().click();
  await overlayOf(page).comment(page.locator("dialog h2"), "Larger");
  const agent = await connectAgent({ cwd: example.dir, env: checkerIn(example.dir).env });
  const { json } = await agent.call("check_page", { id: "1", baseUrl: example.url }, { timeout: 60_000 });
  const source = example.placeOf("src/components/order-details.tsx", '<p className="order-customer');
  expect(json.findings.filter((finding) => finding.source === source)).toMatchObject([
    { when: expect.stringContaining("long") },
  ]);
  expect(json.complete).toBe(true);
});
