import { expect, it } from "vitest";
import { openDrawing } from "../impatient/drafting.ts";
import { drag, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { editorOf } from "./editor.ts";

const newPage = useBrowser();

async function open(body) {
  const opened = await visit(await newPage(), await startSite(body));
  return { ...opened, ui: editorOf(opened.page) };
}

it("neither edits nor quotes what is private, nor retypes the app's data", async () => {
  const { page, ui } = await open(`<p id="marked" data-maple-private>DE44 5001</p>
    <p id="around" style="padding:20px">Account <b data-maple-private>DE44 5001</b></p><p id="card">4242 4242 4242 4242</p>
    <input id="password" type="password" placeholder="Password"><div id="editor" contenteditable>My note</div>`);
  for (const [id, tool, said] of [
    ["marked", "Retype", "This is private"],
    ["marked", "Adjust", "This is private"],
    ["around", "Retype", "This is private"],
    ["card", "Retype", "This is private"],
    ["password", "Adjust", "This is private"],
    ["editor", "Retype", "would change the app's data"],
  ]) {
    await ui.pick(page.locator(`#${id}`));
    await ui.button(tool).click();
    await ui.root.locator(".notice", { hasText: said }).getByRole("button", { name: "Dismiss" }).click();
    expect(await ui.root.locator(".card").count(), id).toBe(1);
    await ui.button("Discard").click();
    await ui.calm();
  }
});

it("takes blurred words out of a suggestion and its sentence, and drops the second picture with the first", async () => {
  const { page, site, ui } = await open(`<h1 style="margin:0;font-size:60px">Hullo <span>Wilhelmina</span></h1>`);
  const name = await page.locator("h1 > span").boundingBox();
  async function suggest() {
    await ui.startPicking();
    await page.mouse.click(20, 30);
    await ui.retype("Hello Wilhelmina");
    await ui.suggestedPicture.waitFor();
  }
  await suggest();
  await ui.button("Remove the screenshot").click();
  await ui.sendAsItIs();

  await suggest();
  const canvas = await openDrawing(ui);
  await ui.button("Blur").click();
  const { x, y, width } = await canvas.boundingBox();
  const scale = width / page.viewportSize().width;
  const at = (left, top) => ({ x: x + left * scale, y: y + top * scale });
  await drag(page, at(name.x + 4, name.y), at(name.x + name.width + 60, name.y + name.height));
  await ui.button("Done").click();
  await ui.suggestedPicture.waitFor({ state: "detached" });
  await ui.sendAsItIs();

  const [removed, blurred] = await site.comments();
  expect(removed.attachments).toBeUndefined();
  expect(blurred.attachments).toMatchObject([{ source: "capture" }]);
  expect(blurred.body).toBe("Change “Hullo REDACTED” to “Hello REDACTED”.");
  expect(JSON.stringify(blurred)).not.toContain("Wilhelmina");
});
