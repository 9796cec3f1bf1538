import { expect, it } from "vitest";
import { drag, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
const open = async (body, path) => visit(await newPage(), await startSite(body, { keepsPictures: false }), path);
const gone = (locator) => locator.waitFor({ state: "detached" });

/** Shows orders in the same nodes, as a framework does. */
const ORDERS = `<h1>Orders</h1><table style="width:500px;margin:60px"><tbody>
  ${'<tr><td style="height:40px"></td><td></td><td><button>Cancel</button></td></tr>'.repeat(5)}</tbody></table>
  <div role="dialog" style="margin:60px"><h2>Order 1042</h2><p>Ready to ship</p><button id="refund">Refund</button></div>
  <script>
    function show(...ids) {
      document.querySelectorAll("tr").forEach((row, at) => {
        row.cells[0].textContent = ids[at];
        row.cells[1].textContent = "Buyer " + ids[at] * 7;
      });
    }
    show(11, 12, 13, 14, 15);
  </script>`;

it("takes pins off nodes that now show another record or row, and puts them back", async () => {
  const { page, ui } = await open(ORDERS);
  const setTitle = (text) =>
    page.locator("h2").evaluate(({ firstChild }, data) => firstChild.replaceData(0, firstChild.length, data), text);
  const rows = page.locator("tr");
  await ui.comment(page.locator("#refund"));
  await ui.comment(rows.nth(0).locator("button"));
  const [from, to] = [await rows.nth(2).boundingBox(), await rows.nth(3).boundingBox()];
  await ui.startPicking();
  await drag(page, from, { x: to.x + to.width, y: to.y + to.height });
  await ui.box.waitFor();
  await ui.send("Too tight");
  await ui.expectPinOn(3, rows.nth(2));

  await setTitle("Order 1041");
  await page.evaluate("show(16, 17, 18, 19, 20)");
  for (const number of [1, 2, 3]) await gone(ui.pin(number));

  await setTitle("Purchase #1042");
  await page.evaluate("show(13, 14, 12, 15, 11)");
  await ui.expectPinOn(1, page.locator("#refund"));
  await ui.expectPinOn(2, rows.nth(4).locator("button"));
  await ui.pin(3).hover();
  const outlineTop = async () => (await ui.root.locator(".outline").boundingBox()).y;
  await expect.poll(async () => Math.abs((await outlineTop()) - (await rows.nth(0).boundingBox()).y)).toBeLessThan(8);
});

it("keeps a pin to the record that the address names, whatever else the address says", async () => {
  const { page, ui } = await open(`<h1 style="margin:80px">Details</h1>`, "/?id=1042&sort=name&utm_id=1&order=asc");
  const go = (address) => page.evaluate((address) => history.pushState(null, "", address), address);
  await ui.comment(page.locator("h1"));
  await page.reload();
  await ui.pin(1).waitFor();
  for (const [other, same] of [
    ["/?id=1041", "/?id=1042&sort=date&utm_id=2&order=desc&tab=notes"],
    ["/#id=1041", "/"],
    ["/?id=1042#orders/1041", "/?id=1042#notes"],
  ]) {
    await go(other);
    await gone(ui.pin(1));
    await go(same);
    await ui.pin(1).waitFor();
  }
  await go("/?id=1041");
  const panel = await ui.openPanel();
  await panel.getByRole("heading", { name: "/?id=1042" }).waitFor();
  await panel.getByText("Fix", { exact: true }).click();
  await page.waitForURL(/id=1042/);
  await ui.pin(1).waitFor();
});

it("says that an element is back, also in a shadow root, and reopens its comment", async () => {
  const { page, site, ui } = await open(`<h1>Title</h1><div id="host" style="margin:80px"></div>
    <script>host.attachShadow({ mode: "open" })</script>`);
  await site.post({ anchor: { selector: "#host >>> button", quote: { exact: "Pay later" } } });
  await (await ui.openPanel()).getByText("Not on the page now").click();
  await ui.button("It is gone").click();
  await ui.text("Its element is gone").waitFor();
  await page.evaluate(`host.shadowRoot.innerHTML = "<button>Pay later</button>"`);
  await ui.text("Its element is back").waitFor();
  expect(await ui.text("Its element is gone").count()).toBe(0);
  await ui.button("Reopen").click();
  await expect.poll(async () => (await site.comments())[0].status).toBe("open");
});

it("keeps a new pin, and says what is wrong, if the search cannot be loaded", async () => {
  const { page, site, ui } = await open(`<h1 style="margin:80px">Title</h1><p>Text</p>`);
  site.fault = ({ url }) => (url.includes("/search-") ? new Response(null, { status: 503 }) : undefined);
  await ui.comment(page.locator("h1"));
  await page.evaluate(`document.querySelector("p").remove()`);
  await ui.text("to place the pins").waitFor();
  await ui.expectPinOn(1, page.locator("h1"));
  await page.evaluate(`document.querySelector("h1").textContent = "Another"`);
  await gone(ui.pin(1));
});

it("puts the pin and the outline on the element of a zoomed page", async () => {
  const { page, ui } = await open(`<style>html { zoom: 0.8 }</style>
    <button style="margin:220px 0 0 420px;padding:10px">Pay later</button>`);
  const target = page.locator("body > button");
  await ui.comment(target);
  for (const zoom of [0.8, 1.5]) {
    await page.evaluate(`document.documentElement.style.zoom = ${zoom}`);
    await ui.expectPinOn(1, target);
    await ui.pin(1).hover();
    const [outline, box] = [await ui.root.locator(".outline").boundingBox(), await target.boundingBox()];
    for (const side of ["x", "y", "width", "height"]) expect(Math.abs(outline[side] - box[side])).toBeLessThan(3);
  }
});

it("shows no pin on another record while a large page is being indexed", async () => {
  const filler = `<ul>${"<li><b>Row</b><i>of filler</i></li>".repeat(3_000)}</ul>`;
  const pageFor = (
    order,
  ) => `<h1>Orders</h1><p style="margin:60px">All of today's</p><div>Open</div><div>Late</div><div>Done</div>
    <aside style="margin:60px"><h2>Order ${order}</h2><p>Paid</p><p>By card</p><p>Today</p><button>Refund</button></aside>${filler}`;
  const { page, site, ui } = await open(pageFor(1042));
  await ui.comment(page.locator("body > p"));
  await ui.comment(page.locator("aside button"));
  site.body = pageFor(1041).replace(
    "<h1>",
    `<script>
    window.everPinned = new Set();
    (function look() {
      const pins = document.querySelector("[data-maple-overlay]")?.shadowRoot.querySelectorAll(".pin") ?? [];
      for (const pin of pins) everPinned.add(pin.ariaLabel.split(",")[0]);
      requestAnimationFrame(look);
    })();
  </script><h1>`,
  );
  await page.reload();
  await ui.expectPinOn(1, page.locator("body > p"));
  await (await ui.openPanel()).getByText("Not on the page now").waitFor();
  expect(await page.evaluate("[...everPinned]")).toEqual(["Comment 1"]);
});

it("takes a pin off a changed row of a large page before the search has ended", async () => {
  const filler = `<ul>${"<li><b>Row</b><i>of filler</i></li>".repeat(5_000)}</ul>`;
  const { page, site, ui } = await open(ORDERS + filler);
  await ui.comment(page.locator("tr button").first());
  await site.post({ anchor: { selector: "#nowhere" } });
  await page.reload();
  await ui.pin(1).waitFor();
  const missing = (await ui.openPanel()).getByText("Not on the page now");
  // Once the second comment is known to be missing, the first search has ended.
  await missing.waitFor();
  // The search goes from task to task by messages, so it stands still while those are held.
  await page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    const held = [];
    MessagePort.prototype.postMessage = function (message) {
      held.push(() => postMessage.call(this, message));
    };
    window.letSearchGoOn = () => {
      MessagePort.prototype.postMessage = postMessage;
      for (const post of held) post();
    };
    show(16, 17, 18, 19, 20);
  });
  await gone(ui.pin(1));
  expect(await missing.count()).toBe(1);
  await page.evaluate("letSearchGoOn()");
  await missing.nth(1).waitFor();
});

it("keeps the pin of a comment on the body that was made while a menu was open", async () => {
  const menu = `<div role="dialog"><h2>Account</h2><ul>${"<li><a href=/>Settings</a></li>".repeat(6)}</ul></div>`;
  const { page, site, ui } = await open(`${menu}<main aria-hidden="true" style="height:200px">Orders</main>`);
  await ui.pick(page.locator("main"));
  await ui.button("Widen to the parent").click();
  await gone(ui.button("Widen to the parent"));
  await ui.send("Too pale");
  site.body = "<div><nav><a href=/>Home</a></nav><p>Loading</p></div>";
  await page.reload();
  await ui.root.getByRole("button", { name: /^Comment 1, Open: /i }).waitFor();
});

it("drops a pin's preview and outline when its thread is closed with the mouse", async () => {
  const { page, ui } = await open(`<h1 style="margin:80px">Orders</h1>`);
  await ui.comment(page.locator("h1"));
  await ui.pin(1).click();
  await ui.dialog("Comment 1").getByRole("button", { name: "Close" }).click();
  await gone(ui.dialog("Comment 1"));
  await expect.poll(() => ui.root.locator(".pin:focus").count()).toBe(1);
  await gone(ui.root.locator(".pin-preview, .outline").first());
});

it("follows a link to a comment through a reload only while its thread is open", async () => {
  const { page, site, ui } = await open(`<h1 style="margin:80px">Orders</h1><p style="margin:400px 80px">Late</p>`);
  const { id } = await site.post({ anchor: { selector: "h1" } });
  await page.goto(`${site.url}/?q=a%20b&maple-comment=${id}&flag#top`);
  await ui.dialog("Comment 1").waitFor();
  await page.reload();
  await ui.dialog("Comment 1").waitFor();
  await ui.pick(page.locator("body > p"));
  await page.keyboard.type("Words");
  expect(page.url()).toBe(`${site.url}/?q=a%20b&flag#top`);
  await page.reload();
  await expect.poll(() => ui.box.inputValue()).toBe("Words");
});
