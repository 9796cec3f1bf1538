import { expect, it } from "vitest";
import { previewEnv, reviewerAt, startPreview } from "../github/preview.ts";
import { overlayOf } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";

const newPage = useBrowser();

const PAGE = `<label>Customer <input id="who"></label> <label>Note <textarea id="note"></textarea></label>
<h1>Nobody</h1><p>Help</p>
<script>
who.oninput = () => {
  document.querySelector("h1").textContent = "Orders of " + who.value;
  history.replaceState(null, "", "?customer=" + encodeURIComponent(who.value) + "&sort=date");
};
note.oninput = () => console.error("Could not save", note.value);
</script>`;
const TYPED = /Quarrington|Zo(ë|%C3)|overdraft|4471/i;

async function preview(isPrivate) {
  const github = await startFakeGitHub({ isPrivate });
  github.openPull();
  github.addUser("reviewer");
  const url = await startPreview(previewEnv(github), PAGE);
  return { github, url, posts: () => github.comments.map(({ body }) => body).join("\n") };
}

async function typeAndComment({ github, url }) {
  const page = await newPage();
  const ui = overlayOf(page);
  await page.goto(url);
  await page.locator("#note").fill("the overdraft of 4471");
  await page.locator("#who").fill("Zoë Quarrington");
  await ui.pick(page.locator("h1"));
  // Without its step, only the browser knows that the logged words were typed.
  await ui.text("Includes your last 2 steps").click();
  await ui.button("Drop step 1").click();
  await ui.box.fill("Too large");
  await ui.box.press("Control+Enter");
  const code = ui.dialog("Sign in with GitHub").getByText(/^\w{4}-\w{4}$/);
  github.enterDeviceCode(await code.innerText(), "reviewer");
  await ui.pin(1).waitFor();
  return { page, ui };
}

it("keeps what was typed, and all that repeats it, off a public pull request", async () => {
  const site = await preview(false);
  const { page, ui } = await typeAndComment(site);
  expect(site.posts()).toContain("Too large");
  expect(site.posts()).toContain("customer=REDACTED");
  expect(site.posts()).toContain("sort=date");
  expect(site.posts()).not.toMatch(TYPED);

  await ui.pin(1).click();
  await ui.button("More actions").click();
  await ui.startPicking(() => ui.button("Move the pin").click());
  const pinned = page.waitForResponse((response) => response.request().method() === "PATCH");
  await page.locator("h1").click({ force: true });
  expect((await pinned).status()).toBe(200);
  expect(site.posts()).not.toMatch(TYPED);

  await page.keyboard.press("Escape");
  await ui.pick(page.locator("h1"));
  await ui.button("See what will be sent").click();
  const dialog = ui.dialog("What will be sent");
  await dialog.getByText("The repository is public").waitFor();
  expect(await dialog.locator("pre").innerText()).not.toMatch(TYPED);
});

it("sends what was typed to a private repository, for the replay", async () => {
  const site = await preview(true);
  await typeAndComment(site);
  expect(site.posts()).toContain("Zoë Quarrington");
});

it("takes typed values out of a comment that some other client posts to a public repository", async () => {
  const { github, url, posts } = await preview(false);
  const reviewer = reviewerAt(url, github);
  await reviewer.signIn("reviewer");
  const steps = [{ action: "type", label: "Customer", value: "Zoë Quarrington" }];
  const anchor = { selector: "h1", quote: { exact: "Orders of Zoë Quarrington" } };
  const { json } = await reviewer.send("POST", "/comments", { body: "Too large", anchor, context: { steps } });
  expect(json.context.steps).toEqual([{ action: "type", label: "Customer" }]);
  expect(posts()).not.toMatch(TYPED);
});
