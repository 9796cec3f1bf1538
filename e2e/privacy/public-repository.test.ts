import { expect, it } from "vitest";
import { hash } from "../../src/anchor/tokens.ts";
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
const TYPED = /Quarrington|Zo(ë|%C3)|overdraft|4471093/i;

async function preview(isPrivate, body = PAGE) {
  const github = await startFakeGitHub({ isPrivate });
  github.openPull();
  github.addUser("reviewer");
  const url = await startPreview(previewEnv(github), body);
  return { github, url, posts: () => github.comments.map(({ body }) => body).join("\n") };
}

async function typeAndComment({ github, url }) {
  const page = await newPage();
  const ui = overlayOf(page);
  await page.goto(url);
  await page.locator("#note").fill("the overdraft of 4471093");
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
  await ui.button("Move it here").click();
  expect((await pinned).status()).toBe(200);
  expect((await pinned).request().postData()).not.toMatch(TYPED);
  await ui.dialog("Comment 1").waitFor();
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

/** A form that loads a new page, which repeats what was typed as a server would. Only the fragment carries it there. */
const FORM_THEN_RECEIPT = `<form><label>Customer <input id="who"></label> <label>Note <textarea id="note"></textarea></label>
<label>Card number <input id="card"></label> <input id="pwd" type="password">
<label><input id="gift" type="checkbox" value="wrapped"> Gift</label> <button>Order</button></form>
<script>
const form = document.forms[0];
form.onsubmit = (event) => {
  event.preventDefault();
  location.href = "/orders/" + encodeURIComponent(who.value) + "#" + encodeURIComponent(note.value);
};
if (location.hash) {
  const [customer, said] = [location.pathname.split("/")[2], location.hash.slice(1)].map(decodeURIComponent);
  history.replaceState(null, "", location.pathname);
  form.outerHTML = "<h1>Thanks, " + customer + "さん</h1><p>Wrapped for the depot, 19903</p><p>" + said + "</p>";
  onload = () => console.error("The receipt for the order was not mailed, wrapped, 19903", said);
}
</script>`;

async function commentOnHeading(page, { github }) {
  const ui = overlayOf(page);
  await ui.pick(page.locator("h1"));
  await ui.box.fill("Too large");
  await ui.box.press("Control+Enter");
  const code = ui.dialog("Sign in with GitHub").getByText(/^\w{4}-\w{4}$/);
  github.enterDeviceCode(await code.innerText(), "reviewer");
  await ui.pin(1).waitFor();
}

it.each(["Zoë Quarrington", "張三"])("keeps %s, typed on an earlier page, off a public pull request", async (name) => {
  const site = await preview(false, FORM_THEN_RECEIPT);
  const page = await newPage();
  await page.goto(site.url);
  await page.locator("#who").fill(name);
  await page.locator("#note").fill("the overdraft of 4471093");
  await page.locator("#card").fill("4929 8311 7650 2286");
  await page.locator("#pwd").fill("depot");
  await page.locator("#gift").check();
  await page.getByRole("button", { name: "Order" }).click();
  await page.locator("h1").waitFor();

  const kept = await page.evaluate(() => sessionStorage["maple:typed"]);
  expect(kept).toMatch(/^[\d, ]+$/);
  const tokens = kept.split(/\D/).map(Number);
  expect(tokens).toContain(hash("overdraft"));
  for (const word of ["depot", "4929", "8311", "7650", "2286"]) expect(tokens).not.toContain(hash(word));

  await commentOnHeading(page, site);
  expect(site.posts()).toContain("The receipt for the order was not mailed, wrapped, 19903 the REDACTED of REDACTED");
  expect(site.posts()).toContain("/orders/");
  expect(site.posts()).not.toMatch(TYPED);
  expect(site.posts()).not.toMatch(/張三|%E5%BC%B5/);
});

it("keeps a chat's messages off a public pull request, however many steps ago they were typed", async () => {
  const chat = `<h1>Said:</h1><textarea id="say"></textarea><script>
  say.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.querySelector("h1").append(" " + say.value);
    say.value = "";
  };</script>`;
  const site = await preview(false, chat);
  const page = await newPage();
  await page.goto(site.url);
  await page.locator("#say").pressSequentially("Quarrington\nagreed\n");
  for (let press = 0; press < 100; press++) await page.keyboard.press("ArrowLeft");
  await commentOnHeading(page, site);
  expect(site.posts()).toContain("Too large");
  expect(site.posts()).not.toMatch(TYPED);
});
