import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { overlayOf } from "../overlay/site.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";

const newPage = useBrowser();

/** The share of a box's pixels that two pictures of one page have in common. */
function likeness(a, b, { x, y, width, height }) {
  let same = 0;
  const [left, top, across, down] = [x, y, width, height].map(Math.round);
  for (let row = top; row < top + down; row++) {
    for (let column = left; column < left + across; column++) {
      const at = (row * a.width + column) * 4;
      same += [0, 1, 2].every((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) < 24);
    }
  }
  return same / (across * down);
}

it.each([
  ["the first handshake", undefined],
  ["the 2026-07-28 handshake", { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
])("takes a comment from the click to the resolve, on %s", async (_name, clientOptions) => {
  const example = await startExample();
  const agent = await connectAgent({ cwd: example.dir, clientOptions });
  const stop = async () =>
    JSON.parse((await runBin("maple-stop-hook", [], { input: JSON.stringify({ cwd: example.dir }) })).stdout);
  const waiting = agent.call("wait_for_comments", { timeoutMs: 55_000 });

  const page = await newPage();
  const ui = overlayOf(page);
  await page.goto(example.url);
  const button = page.getByRole("button", { name: "Print report" });
  const neighbour = page.locator(".page-head .actions > *").last();
  await page.getByText("Weekly sales").waitFor();
  const [real, box] = [PNG.sync.read(await page.screenshot()), await button.boundingBox()];
  await ui.startPicking();
  await button.hover();
  const shown = await ui.root.locator(".tag").textContent();
  await ui.clickOn(button);
  await ui.send("This sits too low");

  const { status, comments } = (await waiting).json;
  expect([status, comments.map(({ body }) => body)]).toEqual(["comments", ["This sits too low"]]);
  const [{ id }] = comments;
  const { json, images } = await agent.call("get_comment_context", { id });
  const wrapper = example.placeOf("src/components/button.tsx", "<button");
  const source = example.placeOf("src/pages/overview.tsx", "<Button style={{ marginTop");
  expect(json.anchors).toContain(`source ${wrapper}`);
  expect(source).toContain(`${json.code.path}:${json.code.line}:`);
  expect(json.code.excerpt).toContain("Print report");
  expect(shown).toBe(`Buttonoverview.tsx:${json.code.line}`);
  expect((await runBin("maple", ["list"], { cwd: example.dir, env: { COLUMNS: "200" } })).stdout).toContain(source);
  expect(wrapper).toContain(`${json.definedAt.path}:${json.definedAt.line}:`);
  expect(json.usedAt.map(({ name }) => name)).toEqual(["current.Page", "App"]);
  expect(json.stylesFrom).toContainEqual({
    path: "src/components.css",
    line: 1,
    excerpt: expect.stringContaining(".button {"),
  });

  const shot = PNG.sync.read(Buffer.from(images[0].data, "base64"));
  const label = { x: box.x + 8, y: box.y + 6, width: box.width - 16, height: box.height - 12 };
  const blank = { width: shot.width, data: Buffer.alloc(shot.data.length, 255) };
  expect([shot.width, shot.height]).toEqual([1280, 800]);
  expect(likeness(shot, real, label)).toBeGreaterThan(0.93);
  expect(likeness(shot, blank, label)).toBeLessThan(0.93);
  expect(likeness(shot, real, await neighbour.boundingBox())).toBeGreaterThan(0.8);

  expect(await stop()).toMatchObject({ decision: "block", reason: expect.stringContaining(`[${id}] ${source}`) });

  await page.evaluate("window.neverReloaded = true");
  const path = "src/pages/overview.tsx";
  const sha = example.commit({
    [path]: readFileSync(join(example.dir, path), "utf8").replace(" style={{ marginTop: 10 }}", ""),
  });
  expect((await agent.call("resolve_comment", { id, sha: "HEAD" })).json.resolution.sha).toBe(sha);
  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).waitFor();
  expect(await page.evaluate("window.neverReloaded")).toBe(true);
  expect(await stop()).toEqual({});
});
