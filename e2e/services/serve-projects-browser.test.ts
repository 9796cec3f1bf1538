import { expect, it } from "vitest";
import { saveProject } from "../../src/serve/admin.ts";
import { overlayOf, screenshotIsStored } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { leaveToSignIn, photograph, reviewOn, sharedOrigin } from "./shared-origin.ts";

const newPage = useBrowser();

async function start() {
  const page = await newPage();
  return { ...(await sharedOrigin()), page, ui: overlayOf(page), heading: page.locator("h1") };
}

it("keeps apart the comments, passes and unsent words of two projects on one origin", async () => {
  const { page, ui, heading, site, follow, stored } = await start();
  await follow(page, "shop", "/shop/shop/main");
  await ui.comment(heading, "On the shop");
  await ui.pin(1).click();
  await ui.root.getByRole("textbox", { name: "Reply" }).fill("Half a reply");
  await page.keyboard.press("Escape");
  await ui.pick(heading);
  await page.keyboard.type("Half a thought");
  await screenshotIsStored(page);

  await follow(page, "blog", "/blog/blog/main");
  const panel = await reviewOn(page);
  await panel.getByText("No comments yet").waitFor();
  expect(await ui.root.getByText(/Half a|not sent/i).count()).toBe(0);
  await panel.getByText("blog · main").waitFor();
  await photograph(page, "panel");
  await ui.button("Close the panel").click();
  await ui.comment(heading, "On the blog");

  await page.goto(`${site}/shop/shop/main`);
  expect(await ui.box.inputValue()).toBe("Half a thought");
  await ui.button("Send").click();
  await expect.poll(() => stored("shop")).toEqual(["On the shop", "Half a thought"]);
  expect(await stored("blog")).toEqual(["On the blog"]);
});

it("takes over the pass and the draft of a page that named no project, for that project alone", async () => {
  const { page, ui, heading, site, follow, stored, origin } = await start();
  await follow(page, "shop", "/shop/-/main");
  await ui.pick(heading);
  await page.keyboard.type("From before");
  await screenshotIsStored(page);
  // As the first release left them: under the route alone, and with no project.
  await page.goto(`${site}/blog/blog/main`);
  const keys = await page.evaluate(() => {
    const drafts = JSON.parse(localStorage["maple:drafts"]).map(({ project, ...draft }) => draft);
    drafts[0].context.url = drafts[0].context.url.replace("/-/", "/shop/");
    localStorage["maple:drafts"] = JSON.stringify(drafts);
    return Object.keys(localStorage);
  });
  expect(keys).toContain(`maple:session:${origin}/api/maple`);

  await page.reload();
  await (await ui.openPanel()).getByText('you are signed in to "shop"').waitFor();
  expect(await ui.root.getByText("From before").count()).toBe(0);
  await page.goto(`${site}/shop/shop/main`);
  await ui.button("Send").click();
  await expect.poll(() => stored("shop")).toEqual(["From before"]);
});

it("asks on each page that names no project, though the browser holds the other app's pass", async () => {
  const { page, ui, heading, site, follow, stored } = await start();
  await follow(page, "shop", "/shop/-/main");
  await ui.comment(heading, "On the shop");
  await follow(page, "blog", "/blog/-/main");
  await ui.comment(heading, "On the blog");

  await page.goto(`${site}/shop/-/main`);
  await leaveToSignIn(page);
  await page.getByRole("heading", { name: "Which project is this?" }).waitFor();
  await photograph(page, "choice");
  await page.getByRole("link", { name: "shop", exact: true }).click();
  await ui.comment(heading, "The shop again");

  // The tab remembers each page's answer, and another tab is asked.
  await page.goto(`${site}/blog/-/main`);
  await (await reviewOn(page)).getByText("On the blog").waitFor();
  const other = await page.context().newPage();
  await other.goto(`${site}/blog/-/main`);
  await leaveToSignIn(other);
  await other.getByRole("heading", { name: "Which project is this?" }).waitFor();
  expect([await stored("shop"), await stored("blog")]).toEqual([["On the shop", "The shop again"], ["On the blog"]]);
});

it("stops using a pass for a page that names no project once the person can reach a second one", async () => {
  const { page, ui, site, follow } = await start();
  await follow(page, "shop", "/shop/-/main");
  await follow(page, "blog", "/blog/blog/main");
  await page.goto(`${site}/blog/-/main`);
  await (await ui.openPanel()).getByText("Which project is this?").waitFor();
  await photograph(page, "unclear");
});

it("lets a guest of two branches into each, and asks where the page names neither", async () => {
  const { page, ui, heading, site, follow, stored } = await start();
  await follow(page, "shop", "/shop/shop/one", { branch: "one" });
  await follow(page, "shop", "/shop/shop/two", { branch: "two" });
  await ui.comment(heading, "Second");
  await page.goto(`${site}/shop/shop/one`);
  await ui.comment(heading, "First");

  await page.goto(`${site}/shop/shop/-`);
  await leaveToSignIn(page, "Choose");
  await page.getByRole("link", { name: "one", exact: true }).click();
  await ui.comment(heading, "First again");
  expect([await stored("shop", "one"), await stored("shop", "two")]).toEqual([["First", "First again"], ["Second"]]);
});

it("gives a guest the cause and cure of a misspelt project", async () => {
  const { page, ui, follow } = await start();
  await follow(page, "shop", "/shop/shpo/main");
  await ui.text(/names the project "shpo".*misspelt, correct data-project/).waitFor();
  await ui.root.getByRole("link", { name: "Continue to sign in" }).click();
  await page.getByText(/"shpo", which is not one of yours. At this address you can review "shop"/).waitFor();
  await photograph(page, "misspelt");
  expect(await page.content()).not.toContain("blog");
});

it.each(["shop", "-"])("takes an owner to shop, and not to default, from a page that names %s", async (named) => {
  const { page, ui, heading, site, registry, becomeOwner, stored } = await start();
  await saveProject(registry, "default", { origin: ["http://localhost:*"] });
  await saveProject(registry, "blog", { removeOrigin: [site] });
  await becomeOwner(page);
  await page.goto(`${site}/shop/${named}/main`);
  const signedIn = page.waitForResponse((response) => response.url().includes("/me?") && response.ok());
  await leaveToSignIn(page);
  await signedIn;
  await ui.comment(heading, "As the owner");
  expect(await stored("shop")).toEqual(["As the owner"]);
});
