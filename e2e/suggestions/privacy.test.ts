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

async function blur(page, ui, box) {
  const canvas = await openDrawing(ui);
  await ui.button("Blur").click();
  const { x, y, width } = await canvas.boundingBox();
  const scale = width / page.viewportSize().width;
  const at = (left, top) => ({ x: x + left * scale, y: y + top * scale });
  await drag(page, at(box.x + 4, box.y), at(box.x + box.width + 60, box.y + box.height));
  await ui.button("Done").click();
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
  await blur(page, ui, name);
  await ui.suggestedPicture.waitFor({ state: "detached" });
  await ui.sendAsItIs();

  const [removed, blurred] = await site.comments();
  expect(removed.attachments).toBeUndefined();
  expect(blurred.attachments).toMatchObject([{ source: "capture" }]);
  expect(blurred.body).toBe("Change “Hullo REDACTED” to “Hello REDACTED”.");
  expect(JSON.stringify(blurred)).not.toContain("Wilhelmina");
});

it("takes blurred words out of a distance, although its element has left the comment", async () => {
  const { page, site, ui } = await open(`<h1 style="width:90px">Hello</h1>
    <p id="name" style="margin:450px 0 0 600px;width:300px;font-size:40px">Wilhelmina</p>`);
  const name = await page.locator("#name").boundingBox();
  await ui.pick(page.locator("h1"));
  await ui.button("Draw on the screenshot").waitFor();
  await page.keyboard.down("Alt");
  await page.mouse.click(name.x + 9, name.y + 9);
  await page.keyboard.up("Alt");
  await expect.poll(() => ui.box.inputValue()).toMatch(/^“Wilhelmina” is/);
  await ui.button("Take “Wilhelmina” out").click();
  await blur(page, ui, name);
  await ui.sendAsItIs();
  const [comment] = await site.comments();
  expect(comment.body).toMatch(/^“REDACTED” is .* below “Hello”\.$/);
  expect(JSON.stringify(comment)).not.toContain("Wilhelmina");
});
