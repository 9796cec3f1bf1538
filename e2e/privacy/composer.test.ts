import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { drag, expectAccessible, middleOf, overlayOf, screenshotIsStored, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();

const PAGE = `<style>body{margin:40px;font:20px sans-serif} td{padding:14px}</style>
<h1>Customers</h1>
<label>Find <input id="find"></label>
<section><table>
  <tr><td class="name">Zoë Quarrington</td><td>Paid</td><td><button aria-label="Open Zoë Quarrington" style="height:20px"></button></td></tr>
  <tr><td class="name">Bartholomew Ng</td><td>Overdue</td><td><button>Remind</button></td></tr>
</table></section>
<script>console.error("No avatar for Bartholomew", "/avatars/Zo%C3%AB.png")</script>`;
const NAMES = /Zo(ë|%C3)|Quarrington|Bartholomew|\bNg\b/i;

const open = async (path) => visit(await newPage(), await startSite(PAGE), path);
const picturesOf = (site, { attachments = [] }) =>
  Promise.all(attachments.map(async (each) => Buffer.from((await site.store.getPicture(each)).bytes)));

async function namesArea(page) {
  const first = await page.locator(".name").first().boundingBox();
  const last = await page.locator(".name").last().boundingBox();
  return { x: first.x, y: first.y, width: first.width, height: last.y + last.height - first.y };
}

async function blur(page, { x, y, width, height }) {
  const ui = overlayOf(page);
  await ui.button("Draw on the screenshot").click();
  const canvas = ui.root.getByRole("application");
  await expect.poll(() => canvas.getAttribute("width")).toBe(`${page.viewportSize().width}`);
  await ui.button("Blur").click();
  await canvas.hover();
  const frame = await canvas.boundingBox();
  const scale = frame.width / page.viewportSize().width;
  const at = (left, top) => ({ x: frame.x + left * scale, y: frame.y + top * scale });
  await drag(page, at(x, y), at(x + width, y + height));
  await ui.button("Done").click();
  await canvas.waitFor({ state: "detached" });
}

/** Letters have black pixels, and the blocks of a blur have none. */
function showsLetters(bytes, { x, y, width, height }) {
  const picture = PNG.sync.read(bytes);
  for (let top = Math.ceil(y) + 4; top < y + height - 4; top++) {
    for (let left = Math.ceil(x) + 4; left < x + width - 4; left++) {
      if (
        picture.data
          .subarray((top * picture.width + left) * 4)
          .slice(0, 3)
          .every((part) => part < 40)
      )
        return true;
    }
  }
  return false;
}

async function expectBlurred(site, area) {
  const [comment, ...others] = await site.comments();
  expect(others).toEqual([]);
  expect(JSON.stringify(comment)).not.toMatch(NAMES);
  expect(comment.context.screenshot).toBe("blurred");
  expect((await picturesOf(site, comment)).map((bytes) => showsLetters(bytes, area))).toEqual([false]);
  return comment;
}

async function write(ui, text = "Too tight") {
  await ui.box.click();
  await ui.send(text);
}

it("sends the names, in words and in the picture, where nothing is blurred", async () => {
  const { page, site, ui } = await open();
  await ui.comment(page.locator(".name").first());
  const [comment] = await site.comments();
  expect(JSON.stringify(comment)).toMatch(NAMES);
  expect(showsLetters((await picturesOf(site, comment))[0], await namesArea(page))).toBe(true);
});

it("takes blurred names out of a region's quotes, the steps, the logs and the address", async () => {
  const { page, site, ui } = await open("/customers/quarrington?selected=zo%C3%AB-quarrington&q=barthol&tab=all");
  await page.getByLabel("Open Zoë Quarrington").click();
  await page.locator("#find").fill("Bartholomew");
  const table = await page.locator("table").boundingBox();
  await ui.startPicking();
  await drag(page, { x: table.x - 5, y: table.y - 5 }, { x: table.x + table.width + 5, y: table.y + table.height + 5 });
  const area = await namesArea(page);
  await blur(page, area);
  await write(ui);

  const { anchor, context } = await expectBlurred(site, area);
  expect(anchor.fingerprint).toBeUndefined();
  expect(context.url).toBe(`${site.url}/customers/REDACTED-WORD?selected=REDACTED&q=REDACTED&tab=all`);
  expect(context.consoleErrors).toEqual(["No avatar for REDACTED /avatars/REDACTED"]);
  await page.reload();
  await ui.pin(1).waitFor();
});

it("keeps the quote and the fingerprint of an element that is far from the blur", async () => {
  const { page, site, ui } = await visit(await newPage(), await startSite(`${"<p>Intro</p>".repeat(6)}${PAGE}`));
  await ui.pick(page.locator("p").first());
  const area = await namesArea(page);
  await blur(page, area);
  await write(ui);
  expect((await expectBlurred(site, area)).anchor).toMatchObject({ quote: { exact: "Intro" }, fingerprint: {} });
});

it("keeps a blur and dropped steps when the comment is widened, also after a reload", async () => {
  const { page, site, ui } = await open();
  await page.getByText("Remind").click();
  await ui.pick(page.getByText("Overdue"));
  await page.keyboard.type("Too tight");
  await ui.button("Draw on the screenshot").waitFor();
  await screenshotIsStored(page);
  await page.reload();
  const area = await namesArea(page);
  await blur(page, area);
  await ui.text("Includes your last step").click();
  await ui.button("Drop all steps").click();
  await ui.button("Widen to the parent").click();
  await expect.poll(() => ui.root.locator(".composer .head").innerText()).not.toContain("“Overdue”");
  await write(ui, "!");

  const { anchor, context } = await expectBlurred(site, area);
  expect(anchor.selector).toMatch(/tr[^>]*$/);
  expect(context.steps).toBeUndefined();
});

it("takes no new screenshot when a comment is widened after its screenshot was removed", async () => {
  const { page, site, ui } = await open();
  await ui.pick(page.getByText("Overdue"));
  await ui.button("Remove the screenshot").click();
  await ui.button("Widen to the parent").click();
  await ui.text("Bartholomew Ng Overdue").waitFor();
  await write(ui);
  expect(await site.comments()).toMatchObject([{ context: { screenshot: "removed" } }]);
  expect(site.requests).not.toContain("POST /api/maple/media");
});

it.each(["open", "held"])(
  "sends what a second tab has blurred, from a draft that is %s in the first",
  async (state) => {
    const { page, site, ui } = await open();
    await ui.pick(page.locator(".name").first());
    await page.keyboard.type("Too tight");
    await ui.button("Draw on the screenshot").waitFor();
    await screenshotIsStored(page);
    const area = await namesArea(page);

    const second = await page.context().newPage();
    await second.goto(site.url);
    await overlayOf(second).button("Draw on the screenshot").waitFor();
    if (state === "held") await page.keyboard.press("Escape");
    await blur(second, area);

    if (state === "held") await ui.root.getByRole("button", { name: /^Send/ }).click();
    else await write(ui, ", really");
    await ui.pin(1).waitFor();
    await expectBlurred(site, area);
    await overlayOf(second).box.waitFor({ state: "detached" });
  },
);

it.each(["refused", "lost"])("leaves no unblurred picture behind when the first send was %s", async (fate) => {
  const { page, site, ui } = await open();
  await ui.pick(page.locator(".name").first());
  await page.keyboard.type("Too tight");
  let first;
  site.fault = async (request) => {
    if (request.method !== "POST" || !request.url.includes("/comments")) return;
    [first] = (await request.clone().json()).attachments;
    if (fate === "lost") await site.route(request);
    return new Response("Bad gateway", { status: 502 });
  };
  await page.keyboard.press("Control+Enter");
  await ui.text(fate === "lost" ? "This did arrive" : "answered 502").waitFor();
  site.fault = undefined;
  expect(await site.store.getPicture(first)).toBeDefined();

  const area = await namesArea(page);
  await blur(page, area);
  await write(ui, "!");
  await expectBlurred(site, area);
  await expect.poll(() => site.store.getPicture(first)).toBeUndefined();
});

async function loseAnswer({ page, site, ui }) {
  await ui.pick(page.locator(".name").first());
  await page.keyboard.type("Too tight");
  site.fault = async (request) => {
    if (request.method !== "POST" || !request.url.includes("/comments")) return;
    site.fault = undefined;
    await site.route(request);
    return new Response("Bad gateway", { status: 502 });
  };
  await page.keyboard.press("Control+Enter");
  await ui.text("This did arrive").waitFor();
}

it("deletes the comment of a draft that is discarded after a lost answer, and not an earlier one like it", async () => {
  const opened = await open();
  const { page, site, ui } = opened;
  const earlier = await site.post({ body: "Too tight" });
  await page.reload();
  await ui.pin(1).waitFor();
  await loseAnswer(opened);
  const [attachment] = (await site.comments())[1].attachments;
  await page.reload();
  await ui.button("Discard").click();
  await expect.poll(async () => (await site.comments()).map(({ id }) => id)).toEqual([earlier.id]);
  await expect.poll(async () => !!(await site.store.getPicture(attachment))).toBe(false);
});

it("blurs the stored comment at once when its answer was lost, with no second press of Send", async () => {
  const opened = await open();
  const { page, site } = opened;
  await loseAnswer(opened);
  const area = await namesArea(page);
  await blur(page, area);
  await expect.poll(async () => (await site.comments())[0].context.screenshot).toBe("blurred");
  await expectBlurred(site, area);
});

it("sends nothing when the second click of a double click lands on Send", async () => {
  const { page, site, ui } = await open();
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Half a");
  // Send is made to come under the pointer, as it does when the card shrinks by just so much.
  const remove = ui.button("Remove the screenshot");
  await remove.hover();
  const { x, y } = await middleOf(remove);
  await remove.evaluate((button) =>
    button.addEventListener("click", () => {
      const { left, top } = button.getBoundingClientRect();
      const send = button.getRootNode().querySelector(".composer .primary");
      send.style.cssText = `position: fixed; z-index: 9; left: ${left}px; top: ${top}px`;
    }),
  );
  await page.mouse.dblclick(x, y);
  const send = await ui.button("Send").boundingBox();
  expect([x - send.x < send.width && x > send.x, y - send.y < send.height && y > send.y]).toEqual([true, true]);
  await ui.button("Send").evaluate((button) => button.removeAttribute("style"));
  await write(ui, " sentence");
  expect(await site.comments()).toMatchObject([{ body: "Half a sentence" }]);
});

it("stores no beginning of a card number that the app put in its address while it was typed", async () => {
  const card = ["5555", "5555", "5555", "4444"].join("");
  const script = `document.querySelector("#find").oninput = ({ target: { value } }) => {
    history.replaceState(null, "", "?filter=" + encodeURIComponent(JSON.stringify(value)));
    fetch("/find?q=" + value).catch(() => {});
    console.error("Nothing matches", JSON.stringify(value));
  }`;
  const { page, site, ui } = await visit(await newPage(), await startSite(`${PAGE}<script>${script}</script>`));
  await page.route("**/find?*", (route) => route.fulfill({ status: 500 }));
  await page.locator("#find").pressSequentially(card);
  await ui.comment(page.locator("h1"));
  const [{ context }] = await site.comments();
  expect(context.failedRequests.length).toBeGreaterThan(0);
  expect(JSON.stringify([context.url, context.startUrl, context.failedRequests, context.consoleErrors])).not.toMatch(
    /["=2]5555/,
  );
});

it("shows the very text that it then posts", async () => {
  const { page, site, ui, logged } = await open();
  await page.locator("#find").fill("<b>late</b>");
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Name the month");
  await ui.button("Draw on the screenshot").waitFor();
  await ui.button("See what will be sent").click();
  const dialog = ui.dialog("What will be sent");
  await dialog.getByText("Everybody who can read this review").waitFor();
  await dialog.getByRole("img", { name: "The screenshot" }).waitFor();
  const shown = JSON.parse(await dialog.locator("pre").innerText());
  await expectAccessible(page, "what will be sent");
  await page.keyboard.press("Escape");

  const posting = page.waitForRequest((request) => request.method() === "POST" && request.url().includes("/comments"));
  await write(ui, "");
  const { attachments, ...posted } = (await posting).postDataJSON();
  expect(posted).toEqual(shown);
  expect(shown.context.steps).toMatchObject([{ value: "<b>late</b>" }]);
  expect((await site.comments())[0].attachments).toEqual(attachments);
  expect(logged).toHaveLength(1);
});

it("lets the reviewer blur the screenshot of a moved pin before anything of it is sent", async () => {
  const { page, site, ui } = await open();
  await site.post({});
  await ui.pin(1).click();
  await ui.button("More actions").click();
  await ui.startPicking(() => ui.button("Move the pin").click());
  await page.locator(".name").first().click({ force: true });
  const area = await namesArea(page);
  await blur(page, area);
  expect(site.requests.filter((line) => !line.startsWith("GET"))).toEqual([]);
  await ui.button("Move it here").click();
  await ui.text("Pin moved").waitFor();
  await expectBlurred(site, area);
});
