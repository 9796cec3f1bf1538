import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { commentContext } from "../../src/agent/context.ts";
import { isHatched } from "../engines/screenshots/compare.ts";
import { startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();

const place = (left) => `position:absolute;left:${left}px;top:300px;width:160px;height:100px;padding:0;border:0`;
const boxAt = (left) => ({ left, right: left + 160, bottom: 400 });
const PAGE = `<h1>Orders</h1>
  <svg style="${place(0)}"><rect width="160" height="100" fill="#0a0"/></svg>
  <input type="range" value="0" style="${place(200)}">
  <div style="${place(400)};background:url(/photo.png)"></div>`;

const isExtras = ({ url }) => url.includes("/extras-");
const colourAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];

/** What `get_comment_context` gives for the newest comment. */
async function toldOf(site) {
  await expect.poll(site.comments).not.toEqual([]);
  const comment = (await site.comments()).at(-1);
  const session = { store: site.store, branch: async () => "feature" };
  const { json, hints, images } = await commentContext(session, { id: comment.id, branch: "feature" });
  return { json, words: hints.join("\n"), picture: images[0] && PNG.sync.read(Buffer.from(images[0].bytes)) };
}

it("hatches what needs more code if that cannot be loaded, and tells the agent for as long as there is a picture", async () => {
  const site = await startSite(PAGE);
  site.fault = (request) => (isExtras(request) ? new Response(null, { status: 503 }) : undefined);
  const { page, ui } = await visit(await newPage(), site);

  await ui.comment(page.locator("h1"));
  const { picture, words } = await toldOf(site);
  expect([0, 200, 400].map((left) => isHatched(picture, boxAt(left)))).toEqual([true, true, true]);
  expect(words).toContain("an SVG at x 0, y 300, 160 × 100");
  expect(words).toContain("a form control at x 202, y 302, 160 × 100");
  expect(words).toContain("a background image or a mask at x 400, y 300, 160 × 100");

  await ui.pick(page.locator("h1"));
  await ui.root.getByRole("button", { name: /^Remove.* screenshot/ }).click();
  await ui.box.focus();
  await ui.send("Without a picture");
  await expect.poll(site.comments).toHaveLength(2);
  const without = await toldOf(site);
  expect(without.words + JSON.stringify(without.json)).not.toMatch(/stripes|hatched/);
});

it("shows a chart and a field as they were at the click, however late that code comes", async () => {
  const site = await startSite(PAGE);
  const { page, ui } = await visit(await newPage(), site);
  site.fault = async (request) => {
    if (!isExtras(request)) return;
    await page.evaluate(() => {
      document.querySelector("rect").setAttribute("fill", "#f00");
      document.querySelector("input").value = "100";
    });
  };
  const before = PNG.sync.read(await page.screenshot());

  await ui.comment(page.locator("h1"));
  const { picture } = await toldOf(site);
  expect(await page.locator("input[type=range]").inputValue()).toBe("100");
  expect([colourAt(picture, 80, 350), colourAt(picture, 330, 352)]).toEqual([[0, 170, 0], colourAt(before, 330, 352)]);
});
