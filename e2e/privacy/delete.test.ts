import { expect, it } from "vitest";
import { githubMedia, githubStore } from "../../src/stores/github/index.ts";
import { act } from "../../src/stores/store.ts";
import { PNG } from "../core/review.ts";
import { middleOf, REVIEWER, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";

const newPage = useBrowser();
const PAGE = "<h1 onclick=\"console.log('pressed')\">Orders</h1>";

it("asks after a double click on Delete, and presses nothing beneath the menu", async () => {
  const { page, ui } = await visit(await newPage(), await startSite(PAGE));
  await ui.comment(page.locator("h1"));
  await ui.pin(1).click();
  await ui.root.getByRole("img", { name: "The screenshot" }).waitFor();
  await ui.button("More actions").click();
  const { x, y } = await middleOf(ui.button("Delete"));
  await page.mouse.dblclick(x, y, { delay: 30 });
  await ui.text("for everybody?").waitFor();
  expect(await ui.dialog("Picture").count()).toBe(0);
  expect(await ui.button("Keep it").evaluate((button) => button.matches(":focus"))).toBe(true);
});

it("says what GitHub keeps before an edit or a deletion, and afterwards what could not be removed", async () => {
  const github = await startFakeGitHub();
  github.openPull();
  github.addRepository("shots");
  const access = { owner: "acme", apiUrl: github.apiUrl, token: github.addUser("reviewer") };
  const store = githubStore({ ...access, repo: "shop" }).withMedia(githubMedia({ ...access, repo: "shots" }));
  const site = await startSite(PAGE, { visit: { store } });
  const attachments = [await store.putPicture("feature", { bytes: new Uint8Array(PNG), contentType: "image/png" })];
  const draft = { body: "HUSH", anchor: { selector: "h1" }, context: { url: `${site.url}/` }, attachments };
  await act(store, "feature", REVIEWER, [{ type: "post", seed: "0".repeat(12), draft }]);
  github.comments[0].body += "\n\nShip it.";

  const { ui } = await visit(await newPage(), site);
  await ui.pin(1).click();
  await ui.button("More actions").click();
  await ui.button("Edit").click();
  await ui.text(/^Mails .* cannot be recalled\.$/).waitFor();
  await ui.root.getByRole("textbox", { name: "Edit" }).fill("HUSH again");
  await ui.button("Save").click();
  await ui.text(/^The old words are in the edit history of /).waitFor();

  await ui.button("More actions").click();
  await ui.button("Delete").click();
  await ui.text(/for everybody\? Mails .* cannot be recalled\. .*clone of the media repository/).waitFor();
  await ui.button("Delete").click();
  await ui.text(/^Comment deleted\. The old words are in the edit history of .*#issuecomment-\d+/).waitFor();
  expect(github.comments.map(({ body }) => body).join()).not.toContain("HUSH");
  expect(github.repositories.get("shots").git.reaches(PNG)).toBe(false);
});
