import { describe, expect, it } from "vitest";
import { revoke, saveProject } from "../../src/serve/admin.ts";
import { expectAccessible, overlayOf, screenshotIsStored } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { photograph, reviewOn, sharedOrigin } from "./shared-origin.ts";

const newPage = useBrowser();
const SHOP = "/shop/shop/main";

async function start(...options) {
  const page = await newPage();
  return { ...(await sharedOrigin(...options)), page, ui: overlayOf(page), heading: page.locator("h1") };
}

async function startWithGitHub() {
  const github = await startFakeGitHub();
  github.pollSeconds = 0.1;
  github.addUser("member");
  const env = { MAPLE_GITHUB_API: github.apiUrl, MAPLE_GITHUB_CLIENT_ID: github.clientId };
  const started = await start(env, { repo: "acme/shop" });
  async function signInWithGitHub() {
    await started.page.getByRole("button", { name: "Sign in with GitHub" }).click();
    github.enterDeviceCode(await started.page.locator(".code").textContent(), "member");
  }
  return { ...started, signInWithGitHub };
}

async function pressSignInAndSend({ page, ui, heading }, words) {
  await ui.pick(heading);
  await page.keyboard.type(words);
  await screenshotIsStored(page);
  await ui.button("Sign in and send").click();
  await ui.root.getByRole("link", { name: "Continue to sign in" }).waitFor();
}

describe("signing in", () => {
  it("sends the draft of 'Sign in and send' after GitHub, and lets Back leave", async () => {
    const started = await startWithGitHub();
    const { page, ui, site, stored, signInWithGitHub } = started;
    await page.goto(`${site}${SHOP}?tab=2#/cart`);
    await pressSignInAndSend(started, "Written first");
    await ui.root.getByRole("link", { name: "Continue to sign in" }).click();
    await page.getByText("maple serve owner").waitFor();
    await photograph(page, "page");
    await signInWithGitHub();
    await ui.pin(1).waitFor();
    expect([page.url(), await stored("shop")]).toEqual([`${site}${SHOP}?tab=2#/cart`, ["Written first"]]);
    await page.goBack();
    await page.getByRole("heading", { name: "You’re signed in" }).waitFor();
  });

  it("returns a guest to the preview that they came from, and sends there, though the invitation opens in another tab", async () => {
    const started = await start();
    const { page, ui, site, stored, follow } = started;
    await page.goto(`${site}${SHOP}/deep?tab=2`);
    await pressSignInAndSend(started, "Written first");
    await ui.root.getByRole("link", { name: "Continue to sign in" }).click();
    await page.getByText("You need an invitation").waitFor();
    const other = await page.context().newPage();
    await follow(other, "shop", SHOP);
    expect(other.url()).toBe(`${site}${SHOP}/deep?tab=2`);
    await expect.poll(() => stored("shop")).toEqual(["Written first"]);
  });

  it("does not send one app's waiting draft to the project of another on that origin", async () => {
    const started = await start();
    const { page, ui, heading, site, stored, follow } = started;
    await page.goto(`${site}/shop/-/main`);
    await pressSignInAndSend(started, "For the shop");
    const arrival = page.waitForResponse(/\/arrival-/);
    await follow(page, "blog", "/blog/-/main");
    await arrival;
    await ui.comment(heading, "For the blog");
    await expect.poll(() => stored("blog")).toEqual(["For the blog"]);
  });

  it("sends nothing after 'Not now'", async () => {
    const started = await start();
    const { page, ui, site, stored, follow } = started;
    await page.goto(site + SHOP);
    await pressSignInAndSend(started, "Not yet");
    await ui.button("Not now").click();
    const arrival = page.waitForResponse(/\/arrival-/);
    await follow(page, "shop", SHOP);
    await arrival;
    await ui.box.fill("Now");
    await ui.button("Send").click();
    await expect.poll(() => stored("shop")).toEqual(["Now"]);
  });

  it("does not bounce a guest who presses Back after an invitation", async () => {
    const { page, site, follow } = await start();
    await follow(page, "shop", SHOP);
    await page.goBack();
    await page.getByRole("heading", { name: "You’re signed in" }).waitFor();
    await page.getByRole("link", { name: "Continue" }).click();
    await page.waitForURL(site + SHOP);
  });

  it.each(["/inbox/shop", "/inbox/shop?branch=main"])("returns a member and a guest to %s", async (path) => {
    const { page, origin, follow, signInWithGitHub } = await startWithGitHub();
    await page.goto(origin + path);
    await signInWithGitHub();
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    expect(page.url()).toBe(origin + path);
    const guest = await newPage();
    await guest.goto(origin + path);
    await follow(guest, "shop", SHOP);
    expect(guest.url()).toBe(origin + path);
  });

  it("gives a guest whose invitation has no page the previews that are known", async () => {
    const { page, site, follow, agents } = await start();
    await agents.shop.comment("one", "Too small", { context: { url: `${site}/shop/shop/one?secret=1` } });
    await follow(page, "shop", undefined, { branch: "one" });
    await page.getByRole("heading", { name: "Open a preview" }).waitFor();
    await photograph(page, "previews");
    await page.getByRole("link", { name: /^Open localhost/ }).click();
    await (await reviewOn(page)).getByText("Too small").waitFor();
    expect(page.url()).toBe(`${site}/shop/shop/one`);
  });

  it("says that an origin is not listed, and goes on once it is", async () => {
    const { page, ui, origin, unlisted, registry } = await start();
    await page.goto(unlisted + SHOP);
    const panel = await ui.openPanel();
    await panel.getByText(`maple serve project add shop --origin ${unlisted}`).waitFor();
    await panel.getByText(`${origin}/projects?origin=${unlisted}`).waitFor();
    await photograph(page, "unlisted");
    await saveProject(registry, "shop", { origin: [unlisted] });
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await ui.button("Sign in").waitFor();
  });
});

describe("signing out", () => {
  it("warns a guest, and says that they are still signed in while offline", async () => {
    const { page, ui, follow, origin } = await start();
    await follow(page, "shop", SHOP);
    await reviewOn(page);
    await page.context().setOffline(true);
    await ui.button("Sign out").click();
    await ui.text("can no longer edit or delete").waitFor();
    await expectAccessible(page, "the warning");
    await photograph(page, "warning");
    await ui.button("Sign out").click();
    await ui.text("You are still signed in").waitFor();

    await page.context().setOffline(false);
    await ui.button("Sign out").click();
    await ui.text("Signed out").waitFor();
    expect((await page.goto(origin)).status()).toBe(401);
  });

  it("lets a guest come back as themselves, once, by the link that the server's warning shows", async () => {
    const { page, ui, heading, follow, origin } = await start();
    await follow(page, "shop", SHOP);
    await ui.comment(heading, "Mine");
    await page.goto(origin);
    await page.getByRole("button", { name: "Sign out" }).click();
    const link = await page.locator("pre").textContent();
    await photograph(page, "sign-out");
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByRole("heading", { name: "Sign in to review" }).waitFor();

    const later = await newPage();
    await later.goto(link);
    await later.getByRole("button", { name: "Continue" }).click();
    await later.getByRole("link", { name: /^Open localhost/ }).click();
    const back = overlayOf(later);
    await back.pin(1).click();
    await back.button("More actions").click();
    await back.root.getByText("Edit", { exact: true }).waitFor();
    expect((await page.goto(link)).status()).toBe(403);
  });

  it("leaves an owner an owner after signing out of a preview, and warns them on the server", async () => {
    const { page, ui, site, origin, becomeOwner } = await start();
    await becomeOwner(page);
    await page.goto(`${origin}/sign-in?${new URLSearchParams({ return: site + SHOP, project: "shop" })}`);
    await reviewOn(page);
    await ui.button("Sign out").click();
    await ui.text("still an owner").waitFor();
    await ui.button("Sign in").waitFor();
    expect((await page.goto(`${origin}/projects`)).status()).toBe(200);
    await page.getByRole("banner").getByRole("button", { name: "Sign out" }).click();
    await page.getByText("will no longer be an owner").waitFor();
  });

  it("clears a revoked guest's tab, and keeps their unsent words", async () => {
    const { page, ui, heading, follow, registry } = await start();
    const streaming = page.waitForResponse(/\/events/);
    const { id } = await follow(page, "shop", SHOP);
    await ui.comment(heading, "A secret plan");
    await streaming;
    await ui.pin(1).click();
    await ui.dialog("Comment 1").locator("canvas").waitFor();
    const reply = ui.root.getByRole("textbox", { name: "Reply" });
    await reply.fill("Half a reply");
    await ui.dialog("Comment 1").locator("canvas").click();
    await expect.poll(() => ui.root.locator("canvas").count()).toBe(2);

    await revoke(registry, "invitation", id);
    // It must not wait for the stream's heartbeat, which comes every 20 seconds.
    await ui.pin(1).waitFor({ state: "detached", timeout: 12_000 });
    expect(await ui.root.locator("canvas").count()).toBe(0);
    expect(await ui.root.getByText("A secret plan").count()).toBe(0);
    expect(await reply.inputValue()).toBe("Half a reply");
    await page.reload();
    await (await ui.openPanel()).getByText("Half a reply").waitFor();
    await photograph(page, "revoked");
  });
});
