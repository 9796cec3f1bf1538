import { expect, it } from "vitest";
import { encodeRecipe } from "../../src/review/recipe.ts";
import { visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { leaksIn, startRecordedSite } from "./stored-bytes.ts";

const newPage = useBrowser();
const TOKEN = "k3J9xQ2m7Fw4";

it.each(["/reset-password/", "/#/invite/"])(
  "pins a comment on %s<token> there, and leads nobody to the redacted address",
  async (path) => {
    const { site, written } = await startRecordedSite("<h1>Welcome</h1>", { kind: "github" });
    const { page, ui } = await visit(await newPage(), site, path + TOKEN);
    await ui.comment(page.locator("h1"), "Too pale");
    await ui.expectPinOn(1, page.locator("h1"));
    expect(leaksIn(written(), [TOKEN])).toEqual([]);
    expect(written()).toContain(`${path}REDACTED`);
    expect(written()).not.toContain(`](${site.url}`);

    const other = await visit(await newPage(), site, `${path}p8Rt5vB1n6Cz`);
    await other.ui.expectPinOn(1, other.page.locator("h1"));

    const elsewhere = await visit(await newPage(), site, `${path}done`);
    await (await elsewhere.ui.openPanel()).getByText("Too pale").click();
    await elsewhere.ui.root.getByText("This is on another page").waitFor();
    expect(await elsewhere.ui.button("Go there").count()).toBe(0);
    expect(elsewhere.page.url()).toBe(`${site.url}${path}done`);
  },
);

it("goes to a comment's page without the parameters that were redacted", async () => {
  const { site } = await startRecordedSite("<h1>Welcome</h1>");
  const first = await visit(await newPage(), site, `/orders?token=${TOKEN}&page=2`);
  await first.ui.comment(first.page.locator("h1"), "Too pale");
  await first.ui.pin(1).waitFor();
  const { page, ui } = await visit(await newPage(), site);
  await (await ui.openPanel()).getByText("Too pale").click();
  await page.waitForURL(/\/orders\?page=2&maple-comment=\w+$/);
});

it("scrubs a mock's recipe and the label of a region", async () => {
  const path = `/invite/${TOKEN}`;
  const recipe = { version: 2, route: path, calls: [{ key: `rest:GET /api${path}`, state: "empty" }] };
  const mock = encodeRecipe({ ...recipe, flags: { apiKey: "plumtreehouse", newCart: "on" } });
  const { site, comments } = await startRecordedSite(`<nav aria-label="Joining ${path}"><h1>Welcome</h1></nav>`);
  const { page, ui } = await visit(await newPage(), site, `${path}?maple-mock=${mock}`);
  await ui.comment(page.locator("h1"));
  await ui.pin(1).waitFor();
  expect((await comments())[0].context).toMatchObject({
    regions: [{ label: "Joining /invite/REDACTED" }],
    mock: {
      route: "/invite/REDACTED",
      calls: [{ key: "rest:GET /api/invite/REDACTED" }],
      flags: { apiKey: "REDACTED", newCart: "on" },
    },
  });
});
