import { expect, it } from "vitest";
import { startSite, visit } from "../overlay/site.ts";
import { html, startViewer } from "../replay/viewer.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";

const newPage = useBrowser();
const HIDE = { styles: { display: { from: "block", to: "none" } } };

/** Picks an element in the overlay. The function that it gives says what a replay of another page finds missing. */
async function suggest(body, selector, suggestion, { widens = false } = {}) {
  const { page, site, ui } = await visit(await newPage(), await startSite(body));
  await ui.pick(page.locator(widens ? `${selector} > *` : selector).first());
  if (widens) await ui.button("Widen to the parent").click();
  await ui.send("Like this");
  const [{ anchor }] = await site.comments();
  expect(await page.locator(anchor.selector).textContent()).toBe(await page.locator(selector).first().textContent());

  let shown = body;
  const url = await listen(() => html(shown));
  const { view } = await startViewer();
  return async (next) => {
    shown = next;
    const context = { url, viewportWidth: page.viewportSize().width };
    const { json } = await view(context, { anchor: {}, suggestions: [{ anchor, ...suggestion }] });
    return (json.misses ?? []).map(({ property }) => property);
  };
}

const ALL = ["Anvil", "Bucket", "Chisel", "Drill"];

function table(names, withBadge = ALL) {
  const row = (name) => `<tr><td>${name}</td><td>In stock</td><td>${withBadge.includes(name) ? "<b>New</b>" : ""}</td>`;
  return `<h1>Products</h1><p>All that we sell</p><table style="border-spacing:20px">${names.map(row).join("")}</table>`;
}

it("takes a row's badge for removed only if that row is there without it", async () => {
  const missesIn = await suggest(table(ALL), "tr:nth-child(2) b", HIDE);
  expect(await missesIn(table(["Anvil"]))).toEqual(["page"]);
  expect(await missesIn(table(["Drill", "Chisel", "Bucket"]))).toEqual(["display"]);
  expect(await missesIn(table(ALL, ["Anvil", "Bucket"]))).toEqual(["display"]);
  expect(await missesIn(table(ALL, ["Anvil", "Chisel", "Drill"]))).toEqual([]);
});

it("does not take a row for removed whose list is empty", async () => {
  const missesIn = await suggest(table(ALL), "tr:nth-child(2)", HIDE, { widens: true });
  expect(await missesIn(table([]))).toEqual(["page"]);
  expect(await missesIn(table(["Anvil", "Chisel", "Drill"]))).toEqual([]);
});

it("tells which of several buttons with the same words was removed", async () => {
  function gallery(removed) {
    const button = (at) => (at === removed ? "" : `<button style="height:${at % 2 ? 48 : 40}px">Button</button>`);
    const card = (title, at) => `<section><h2>${title}</h2><div>${button(at * 2)}${button(at * 2 + 1)}</div></section>`;
    return `<h1>Buttons</h1>${["Plain", "With an icon", "Plain", "With an icon"].map(card).join("")}`;
  }
  const missesIn = await suggest(gallery(), "section:nth-of-type(2) button", HIDE);
  for (const other of [0, 3, 6]) expect(await missesIn(gallery(other)), `${other}`).toEqual(["display"]);
  expect(await missesIn(gallery(2))).toEqual([]);
});

it("finds an element by its new words, when the fix has changed its neighbours too", async () => {
  const card = (title, ...labels) =>
    `<h1>Profile</h1><div><h4>Name</h4><p>First</p></div><div><h4>${title}</h4>${labels.map((label) => `<p>${label}</p>`).join("")}</div>`;
  const text = { from: "Address", to: "Location" };
  const missesIn = await suggest(card("Address", "Country", "City"), "div + div h4", { text });
  expect(await missesIn(card("Location", "Region", "Town", "Street"))).toEqual([]);
  expect(await missesIn(card("Place", "Location"))).not.toEqual([]);
});
