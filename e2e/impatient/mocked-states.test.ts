import { expect, it } from "vitest";
import { replayLink } from "../../src/review/recipe.ts";
import { AGENT, HEAD, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
const ORDERS = JSON.stringify([{ id: 1 }, { id: 2 }, { id: 3 }]);
const recipeOf = (state) => ({ version: 2, calls: [{ key: "rest:GET /orders.json", state }] });
const PAGE = `<h1 data-maple-key="title" style="margin:80px">Orders</h1><output></output>
  <script>fetch("/orders.json").then((answer) => answer.json()).then(({ length }) => document.querySelector("output").append(length))</script>`;

async function openShop(body = PAGE, options = {}) {
  const site = await startSite(body);
  const page = await newPage(options);
  await page.route("**/orders.json", (route) => route.fulfill({ body: ORDERS, contentType: "application/json" }));
  const expectOrders = (count) => page.locator("output", { hasText: new RegExp(`^${count}$`) }).waitFor();
  return { site, page, expectOrders };
}

it("shows a comment with the data that it was written about, from the panel, a link and its thread", async () => {
  const { site, page, expectOrders } = await openShop();
  const anchor = { key: "title" };
  const { id } = await site.post({ body: "Bare", anchor, context: { url: `${site.url}/`, mock: recipeOf("empty") } });
  await site.post({ body: "Lonely", anchor, context: { url: `${site.url}/other`, mock: recipeOf("one") } });
  await site.post({ body: "Plain" });
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD } });
  const { ui } = await visit(page, site);
  const panel = await ui.openPanel();
  for (const [words, number, count] of [
    ["Bare", 1, 0],
    ["Lonely", 2, 1],
    ["Plain", 3, 3],
  ]) {
    await panel.getByText(words).click();
    await expectOrders(count);
    await ui.dialog(`Comment ${number}`).waitFor();
  }

  await page.goto(`${site.url}/?maple-comment=${id}`);
  await expectOrders(0);
  await ui.dialog("Comment 1").waitFor();
  await ui.button("Leave mocked data").click();
  await expectOrders(3);
  await ui.dialog("Comment 1").getByText("This was written about mocked data: Empty.").waitFor();
  await ui.button("Check the fix with that data").click();
  await expectOrders(0);
});

it("stays with real data after Leave, Back and a reload, until the link is opened again", async () => {
  const { site, page, expectOrders } = await openShop();
  const link = replayLink("/", recipeOf("empty"));
  const { ui } = await visit(page, site, link);
  await expectOrders(0);
  await page.goto(`${site.url}/second`);
  await page.evaluate(() => history.pushState(null, "", "/third"));
  await ui.button("Leave mocked data").click();
  await expectOrders(3);
  await page.evaluate(() => history.go(-2));
  await page.waitForURL(`${site.url}/`);
  await expectOrders(3);
  await page.reload();
  await expectOrders(3);
  await page.goto(site.url + link);
  await expectOrders(0);
});

it.each([1280, 390])("keeps its sign off the app's links at %i px, also when more come", async (width) => {
  const bar = (edge) =>
    `<nav style="position:fixed;${edge}:0;left:0;right:0;display:flex">${'<a href="#" style="flex:1;padding:12px 0">Link</a>'.repeat(6)}</nav>`;
  const { site, page } = await openShop(PAGE + bar("top"), { viewport: { width, height: 800 } });
  const { ui } = await visit(page, site, replayLink("/", recipeOf("empty")));
  await ui.button("Leave mocked data").waitFor();
  const covered = () =>
    page.evaluate(() => {
      const { shadowRoot } = document.querySelector("[data-maple-overlay]");
      const sign = shadowRoot.querySelector(".mock-sign").getBoundingClientRect();
      const meets = ({ left, right, top, bottom }) =>
        left < sign.right && right > sign.left && top < sign.bottom && bottom > sign.top;
      return [...document.links, shadowRoot.querySelector(".dock")].filter((each) =>
        meets(each.getBoundingClientRect()),
      ).length;
    });
  await expect.poll(covered).toBe(0);
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), bar("bottom"));
  await expect.poll(covered).toBe(0);
});
