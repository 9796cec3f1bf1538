import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { act } from "../../src/stores/store.ts";
import { useBrowser } from "../support/browser.ts";
import { drag, expectAccessible, REVIEWER, screenshotIsStored, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const PAGE = `<h1 style="margin:60px">Title</h1><p style="margin:60px">Text</p>`;
const open = async (options, body = PAGE) => visit(await newPage(), await startSite(body, options));
const NO_MEDIA = { keepsPictures: false };
const posts = (site) => site.requests.filter((line) => line === "POST /api/maple/comments");

/** Black and white stripes, which nothing but a blur turns grey. */
function stripes() {
  const png = new PNG({ width: 400, height: 300 });
  for (let pixel = 0; pixel < png.width * png.height; pixel++) {
    const shade = pixel % 2 === 1 ? 255 : 0;
    png.data.set([shade, shade, shade, 255], pixel * 4);
  }
  return [...PNG.sync.write(png)];
}

const offer = (ui, kind, bytes, type = "image/png") =>
  ui.box.evaluate(
    (box, [kind, bytes, type]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "offered.png", { type }));
      const init = { bubbles: true, cancelable: true, composed: true, clipboardData: data, dataTransfer: data };
      box.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, init) : new DragEvent(kind, init));
    },
    [kind, bytes, type],
  );

it("files a comment and its picture under the branch that the route serves when it is begun", async () => {
  const { page, site, ui } = await open();
  await ui.pick(page.locator("h1"));
  await ui.button("Remove the screenshot").waitFor();
  site.admitted.served = { branch: "switched" };
  await ui.send("Begun before");
  await ui.comment(page.locator("h1"), "Begun after");

  for (const [branch, body] of Object.entries({ feature: "Begun before", switched: "Begun after" })) {
    const { comments } = await site.store.read(branch);
    expect(comments).toMatchObject([{ body }]);
    await act(site.store, branch, REVIEWER, [{ type: "withdraw", id: comments[0].id }]);
    expect(await site.store.getPicture(comments[0].attachments[0])).toBeUndefined();
  }
});

it("takes pasted and dropped pictures, draws on one, and sends only the result", async () => {
  const { page, site, ui } = await open();
  await ui.pick(page.locator("h1"));
  await ui.button("Remove the screenshot").click();
  await offer(ui, "drop", [1, 2, 3]);
  await ui.text("offered.png was not attached. It is not a PNG").waitFor();
  await offer(ui, "paste", stripes());
  await ui.button("Draw on the picture").click();

  const canvas = ui.root.getByRole("application");
  await expect.poll(async () => (await canvas.boundingBox()).width).toBe(400);
  // Hovering waits until the card has slid into place.
  await canvas.hover();
  const { x, y } = await canvas.boundingBox();
  for (const [tool, top] of [
    ["Arrow", 20],
    ["Box", 70],
    ["Pen", 120],
    ["Blur", 170],
    ["Box", 230],
  ]) {
    await ui.button(tool).click();
    await drag(page, { x: x + 40, y: y + top }, { x: x + 240, y: y + top + 40 });
  }
  await ui.button("Undo").click();
  await expectAccessible(page, "drawing");
  await ui.button("Done").click();
  await canvas.waitFor({ state: "detached" });
  await offer(ui, "drop", stripes());
  await ui.button("Draw on the picture").nth(1).waitFor();
  await ui.box.click();
  await ui.send("See");

  const { attachments } = (await site.comments())[0];
  expect(attachments.map(({ source }) => source)).toEqual(["offered", "offered"]);
  const { data } = PNG.sync.read(Buffer.from((await site.store.getPicture(attachments[0])).bytes));
  const colour = (left, top) => {
    const [red, green] = data.subarray((top * 400 + left) * 4);
    if (red - green > 120) return "red";
    return red > 60 && red < 200 ? "grey" : "stripe";
  };
  expect([40, 70, 140, 190, 230].map((top) => colour(140, top))).toEqual(["red", "red", "red", "grey", "stripe"]);
});

it("holds several comments through a reload, and sends them together", async () => {
  const { page, site, ui } = await open();
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("First");
  await ui.button("Draw on the screenshot").waitFor();
  await ui.button("Hold").click();
  await ui.clickOn(page.locator("body > p"));
  await page.keyboard.type("Second, half a sent");
  await ui.button("Draw on the screenshot").waitFor();
  await screenshotIsStored(page);

  await page.reload();
  await ui.button("Draw on the screenshot").waitFor();
  await page.keyboard.type("ence");
  await page.keyboard.press("Escape");
  await ui.text("2 drafts not sent").waitFor();
  await ui.openPanel();
  await expectAccessible(page, "held drafts");
  expect(await site.comments()).toEqual([]);
  await ui.button("Send all").click();
  await ui.expectPinOn(2, page.locator("body > p"));
  expect(await site.comments()).toMatchObject([
    { body: "First", attachments: [{ source: "capture" }] },
    { body: "Second, half a sentence", attachments: [{ source: "capture" }] },
  ]);
  expect(await page.evaluate("Object.keys(localStorage)")).toEqual([]);
});

it("keeps the draft while the route is down, and never doubles it when an answer is lost", async () => {
  const { page, site, ui } = await open(NO_MEDIA);
  await ui.pick(page.locator("h1"));
  await ui.text("nowhere to keep pictures").waitFor();
  await page.route("**/api/maple/comments", (route) => route.abort());
  await page.keyboard.type("Words");
  await page.keyboard.press("Control+Enter");
  await ui.text("Not sent. Maple cannot reach its server. Your draft is kept.").waitFor();
  await expectAccessible(page, "a failed send");

  await page.unrouteAll();
  site.fault = async (request) => {
    if (request.method !== "POST") return;
    await site.route(request);
    return new Response("Bad gateway", { status: 502 });
  };
  await page.keyboard.press("Control+Enter");
  await ui.text("This did arrive").waitFor();
  site.fault = undefined;
  await ui.send(", and more");
  expect(posts(site)).toHaveLength(2);
  expect(await site.comments()).toMatchObject([{ body: "Words, and more" }]);
});

it("says that storage is blocked, and still sends", async () => {
  const blank = await newPage();
  await blank.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    }
  });
  const { page, site, ui, logged } = await visit(blank, await startSite(PAGE));
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Wo");
  await ui.text("blocks storage").waitFor();
  await ui.send("rds");
  expect(await site.comments()).toMatchObject([{ body: "Words", attachments: [{}] }]);
  expect(logged).toEqual([]);
});

it("takes typing before the screenshot, and gives up on one that never comes", async () => {
  const blank = await newPage();
  await blank.clock.install();
  await blank.addInitScript("HTMLCanvasElement.prototype.toBlob = () => {}");
  const { page, site, ui } = await visit(blank, await startSite(PAGE));
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Words");
  await page.keyboard.press("Control+Enter");
  await ui.button("Sending…").waitFor();
  await ui.text("Taking a screenshot").waitFor();
  expect(posts(site)).toEqual([]);
  await page.clock.fastForward(10_000);
  await ui.text("sent without a picture. The page took too long").waitFor();
  expect(await site.comments()).toMatchObject([{ body: "Words" }]);
});

it("keeps text past the limit, and sends it once it fits", async () => {
  const { page, site, ui } = await open(NO_MEDIA);
  await ui.pick(page.locator("h1"));
  await ui.box.fill("x".repeat(8001));
  await ui.text("1 over the limit").waitFor();
  expect(await ui.button("Send").isDisabled()).toBe(true);
  await page.keyboard.press("Backspace");
  await ui.send("");
  expect((await site.comments())[0].body).toHaveLength(8000);
});

it("shows the recorded steps, and drops one or all", async () => {
  const { page, site, ui } = await open(NO_MEDIA, `${PAGE}<button>One</button><button>Two</button>`);
  for (const name of ["One", "Two"]) await page.getByRole("button", { name, exact: true }).click();
  for (const drop of ["Drop step 1", "Drop all steps"]) {
    await ui.pick(page.locator("h1"));
    await ui.text("Includes your last 2 steps").click();
    await ui.text("Clicked “One”").waitFor();
    await ui.button(drop).click();
    await ui.box.click();
    await ui.send("Words");
  }
  expect((await site.comments()).map(({ context }) => context.steps?.map(({ label }) => label))).toEqual([
    ["Two"],
    undefined,
  ]);
});
