import { expect, it } from "vitest";
import { replayLink } from "../../src/review/recipe.ts";
import { expectAccessible, overlayOf, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";

const newPage = useBrowser();

it("mocks the example from the keyboard on a phone, holds a delete, and leaves with one click", async () => {
  const { url } = await startExample();
  const page = await newPage({ viewport: { width: 390, height: 844 }, colorScheme: "dark" });
  const ui = overlayOf(page);
  const rows = page.locator("tbody tr");
  const realTotal = async () => (await (await fetch(`${url}/api/orders`)).json()).meta.total;
  const total = await realTotal();
  await page.goto(`${url}/orders`);
  await expect.poll(() => rows.count()).toBe(8);

  await ui.openPanel();
  await ui.button("Page states").press("Enter");
  await ui.root.getByRole("combobox", { name: "GET /api/orders" }).press("l");
  await expectAccessible(page, "the panel");
  await Promise.all([page.waitForEvent("load"), ui.button("Apply and reload").press("Enter")]);
  await expect.poll(() => rows.first().innerText()).toContain("much longer");
  await ui.root.getByText("Mocked data Long text").waitFor();

  await ui.comment(page.locator("h1"), "Overflows");
  await ui.pin(1).waitFor();
  const [{ context }] = (await (await fetch(`${url}/api/maple/comments`)).json()).comments;
  expect(context.url).toBe(`${url}/orders`);
  expect(context.mock).toEqual({
    version: 2,
    calls: [{ key: "rest:GET /api/orders", state: "long" }],
    route: "/orders",
  });

  await rows.first().click();
  await page.getByRole("button", { name: "Delete" }).click();
  await ui.root.getByText(/DELETE \/api\/orders\/\d+ is held/).waitFor();
  await expectAccessible(page, "a held write");
  expect(await realTotal()).toBe(total);
  await ui.button("Send").press("Enter");
  await expect.poll(realTotal).toBe(total - 1);

  await page.locator("dialog").waitFor({ state: "detached" });
  await Promise.all([page.waitForEvent("load"), ui.button("Leave mocked data").click()]);
  await expect.poll(() => rows.count()).toBe(8);
  expect([page.url(), await rows.first().innerText()]).toEqual([
    `${url}/orders`,
    expect.not.stringContaining("much longer"),
  ]);
});

async function openApp(recipe) {
  const site = await startSite(
    `<h1>Shop</h1><script>for (const name of ["orders", "me"]) fetch("/api/" + name)</script>`,
  );
  const page = await newPage();
  const writes = [];
  await page.route(/\/api\/(orders|me)$/, (route) => {
    if (route.request().method() === "POST") writes.push(route.request().postData());
    route.fulfill({ json: route.request().url().endsWith("me") ? { name: "A" } : [{ id: 1 }] });
  });
  return { ...(await visit(page, site, replayLink("/", recipe))), writes };
}

it("sets every call at once, with a role and flags, and says which answer it could not change", async () => {
  const { page, ui, logged } = await openApp();
  await ui.openPanel();
  await ui.button("Page states").click();
  await ui.root.getByRole("combobox", { name: "All data" }).selectOption("empty");
  await ui.root.getByText("Role and flags").click();
  await ui.root.getByRole("textbox", { name: "Role" }).fill("a".repeat(5_000));
  await ui.root.getByText("over its limit").waitFor();
  expect(await ui.button("Apply and reload").isDisabled()).toBe(true);
  await ui.root.getByRole("textbox", { name: "Role" }).fill("viewer");
  await ui.root.getByRole("textbox", { name: "Flags" }).fill("newCart");
  await Promise.all([page.waitForEvent("load"), ui.button("Apply and reload").click()]);

  await ui.root.getByText("Mocked data 1 call unchanged · Empty, as viewer, newCart").waitFor();
  await ui.button("Change states").click();
  await ui.root.getByText("Shown as it is, because its answer has no list.").waitFor();
  await expectAccessible(page, "a note");
  expect(logged).toEqual([]);
});

it("discards a held write, drops one that the page gave up, and stops asking when told to", async () => {
  const { page, ui, writes } = await openApp({ version: 2, calls: [] });
  const post = (body) =>
    page.evaluate((body) => fetch("/api/orders", { method: "POST", body }).then(({ ok }) => ok, String), body);
  const discarded = post("first");
  await ui.button("Discard").click();
  expect(await discarded).toContain("not sent");

  await page.evaluate(() => {
    window.patience = new AbortController();
    fetch("/api/orders", { method: "POST", body: "given up", signal: patience.signal }).catch(() => {});
  });
  await ui.button("Discard").waitFor();
  await page.evaluate(() => patience.abort());
  await ui.button("Discard").waitFor({ state: "detached" });

  await Promise.all([post("second"), ui.button("Always send").click()]);
  await page.reload();
  await post("third");
  expect(writes).toEqual(["second", "third"]);
});

it("refuses a malformed recipe with a message, and shows real data", async () => {
  const { page, ui } = await openApp({ version: 2, calls: [{ key: "rest:GET /api/orders", state: "huge" }] });
  await ui.root.getByText("calls[0].state must be one of").waitFor();
  await expectAccessible(page, "a refusal");
  expect(await page.evaluate(async () => (await fetch("/api/orders")).json())).toEqual([{ id: 1 }]);
});
