import { expect, it } from "vitest";
import { localRoute } from "../../src/loopback/route.ts";
import { expectAccessible, html, screenshotIsStored, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { tempRepo } from "../support/repo.ts";

const newPage = useBrowser();
const PAGE = `<h1 style="margin:80px">Orders</h1><p data-maple-key="help" style="margin:80px">Help</p>`;

/** A dev server's route over a real checkout of `feature`. Nothing reloads the page. */
async function open(attributes = "") {
  const repo = tempRepo();
  const route = await localRoute({ cwd: repo.dir, env: {} });
  const page = html(PAGE, `<script src="/api/maple/overlay.js" ${attributes}></script>`);
  const url = await listen((request) =>
    request.url.includes("/api/maple/")
      ? route(request)
      : new Response(page, { headers: { "content-type": "text/html" } }),
  );
  const comments = async (branch) =>
    (await (await fetch(`${url}/api/maple/comments?branch=${branch}`)).json()).comments;
  const post = (branch, body) =>
    fetch(`${url}/api/maple/comments`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ branch, body, anchor: { key: "help" } }),
    });
  // A branch that is made from one under review carries that review on, so this one is made before any comment.
  repo.git("branch", "other");
  repo.git("commit", "--allow-empty", "-m", "Work on the feature");
  const blank = await newPage();
  const streaming = blank.waitForResponse(/\/events/);
  const tab = await visit(blank, { url });
  await streaming;
  return { ...tab, repo, comments, post };
}

const pinNames = (ui) => ui.root.locator(".pin").evaluateAll((pins) => pins.map(({ ariaLabel }) => ariaLabel));

it("follows a switch and a commit with its pins, panel and stream, and without a reload", async () => {
  const { page, ui, repo, comments, post } = await open();
  await page.evaluate("window.sameLoad = true");
  await ui.comment(page.locator("h1"), "On the feature");
  const panel = await ui.openPanel();

  repo.git("switch", "other");
  await panel.getByText("other", { exact: true }).waitFor();
  await expect.poll(() => pinNames(ui)).toEqual([]);
  await post("other", "From elsewhere");
  await expect.poll(() => pinNames(ui)).toEqual(["Comment 1, Open: From elsewhere"]);
  await ui.comment(page.locator("h1"), "On the other");
  await ui.expectPinOn(2, page.locator("h1"));
  expect((await comments("other"))[1]).toMatchObject({ body: "On the other", commit: repo.git("rev-parse", "HEAD") });

  repo.git("commit", "--allow-empty", "-m", "More");
  const head = repo.git("rev-parse", "HEAD");
  await expect.poll(() => ui.button("Approve").getAttribute("title")).toBe(`Commit ${head.slice(0, 7)}`);
  repo.git("switch", "feature");
  await expect.poll(() => pinNames(ui)).toEqual(["Comment 1, Open: On the feature"]);
  expect(await page.evaluate("window.sameLoad")).toBe(true);
});

it("keeps the drafts of the branch that it left, and sends each where the reviewer wants it", async () => {
  const { page, ui, repo, comments } = await open();
  await ui.pick(page.locator("body > p"));
  await page.keyboard.type("Held");
  await screenshotIsStored(page);
  await ui.startPicking(() => ui.button("Hold").click());
  await ui.clickOn(page.locator("h1"));
  await page.keyboard.type("Being written");

  repo.git("switch", "other");
  await ui.text("You began this on feature").waitFor();
  await expectAccessible(page, "a draft of another branch");
  expect(await pinNames(ui)).toEqual(["Draft, not sent: Being written"]);
  await ui.send(" still");
  await ui.text("Comment 1 on feature sent").waitFor();
  expect(await pinNames(ui)).toEqual([]);

  await page.reload();
  const panel = await ui.openPanel();
  await panel.getByText("Not sent yet, begun on feature").waitFor();
  await panel.getByText("Held").click();
  await ui.button("Use this branch").click();
  await ui.send("");
  await ui.expectPinOn(1, page.locator("body > p"));
  expect(await comments("feature")).toMatchObject([{ body: "Being written still" }]);
  expect(await comments("other")).toMatchObject([{ body: "Held", attachments: [{ source: "capture" }] }]);
});

it("stays on the branch that the page names, and takes no other branch's commit for its own", async () => {
  const { page, ui, repo, comments, post } = await open('data-branch="feature"');
  const panel = await ui.openPanel();
  await ui.button("Approve").waitFor();
  repo.git("switch", "other");
  await ui.button("Approve").waitFor({ state: "detached" });
  await post("feature", "From elsewhere");
  await ui.pin(1).waitFor();
  await ui.comment(page.locator("h1"));
  await ui.pin(2).waitFor();
  await panel.getByText("feature", { exact: true }).waitFor();
  expect(await comments("other")).toEqual([]);
});

it("asks in the panel whose review a new branch has, until that is settled", async () => {
  const { page, ui, repo } = await open();
  await ui.comment(page.locator("h1"), "On the feature");
  const panel = await ui.openPanel();
  repo.git("switch", "-c", "next");
  await panel.getByText("git config branch.next.mapleReview feature", { exact: true }).waitFor();
  expect(await panel.getByText("Clear to merge").count()).toBe(0);
  await expectAccessible(page, "a doubt about the review");
  repo.git("config", "branch.next.mapleReview", "feature");
  await expect.poll(() => pinNames(ui)).toEqual(["Comment 1, Open: On the feature"]);
  await panel.getByText("was made from").waitFor({ state: "detached" });
});

it("takes a draft along through a rename", async () => {
  const { page, ui, repo, comments } = await open();
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Being written");
  const followed = page.waitForResponse(
    async (response) => response.url().includes("/context") && (await response.json()).branch === "renamed",
  );
  repo.git("branch", "-m", "renamed");
  await followed;
  await ui.send(" still");
  await ui.text("Comment 1 sent").waitFor();
  expect(await comments("renamed")).toMatchObject([{ body: "Being written still" }]);
});
