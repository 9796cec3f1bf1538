import { expect, it } from "vitest";
import { act } from "../../src/stores/store.ts";
import { useBrowser } from "../support/browser.ts";
import { AGENT, drag, expectAccessible, HEAD, middleOf, REVIEWER, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const PAGE = `<h1 data-maple-key="title" style="margin:60px">Title</h1><p data-maple-key="far" style="margin:3000px 60px">Far</p>`;
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

it("lists every page's comments, filters and searches them, copies them, and jumps to one", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post({ body: "Done one", anchor: { key: "title" } });
  await site.post(
    { body: "Wrong colour", anchor: { key: "far", source: "src/far.tsx:3:5" } },
    { ...REVIEWER, id: "other" },
  );
  const elsewhere = await site.post({
    body: "Other page",
    anchor: { key: "far" },
    context: { url: "https://old.example.test/orders?tab=2" },
  });
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD } });
  const { page, ui } = await visit(await newPage(CLIPBOARD), site);
  const panel = await ui.openPanel();
  const rows = () => expect.poll(() => panel.locator(".excerpt").allInnerTexts());
  await rows().toEqual(["Done one", "Wrong colour", "Other page"]);
  await panel.getByText("2 comments are still open").waitFor();
  await expectAccessible(page, "the panel");

  await ui.button("Open 2").click();
  await rows().toEqual(["Wrong colour", "Other page"]);
  await panel.getByLabel("Show").selectOption("Only mine");
  await rows().toEqual(["Other page"]);
  await panel.getByRole("searchbox").fill("FAR.tsx colour");
  await expectAccessible(page, "nothing matches");
  await panel.getByLabel("Show").selectOption("This page");
  await rows().toEqual(["Wrong colour"]);
  await panel.getByRole("searchbox").fill("absent");
  await ui.button("Show everything").click();

  await ui.button("Review options").click();
  await ui.button("Copy open comments as Markdown").click();
  await ui.text("2 comments copied").waitFor();
  const markdown = await page.evaluate("navigator.clipboard.readText()");
  expect(markdown).toMatch(/## Comment 2 .*source src\/far.tsx:3:5.*> Wrong colour.*## Comment 3/s);
  expect(markdown).not.toContain("Done one");

  await panel.getByText("Wrong colour").click();
  await ui.expectPinOn(2, page.locator("body > p"));
  await panel.getByText("Other page").click();
  await page.waitForURL(`${site.url}/orders?tab=2&maple-comment=${elsewhere.id}`);
  await ui.expectPinOn(3, page.locator("body > p"));
  await ui.button("More actions").click();
  await ui.button("Copy link").click();
  await ui.text("Link copied").waitFor();
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe(page.url());
});

it("approves the commit that the page shows, and not a newer one", async () => {
  const site = await startSite(PAGE, { visit: { requireApproval: true } });
  const { page, ui } = await visit(await newPage(), site);
  await ui.openPanel();
  await ui.text("This commit needs an approval").waitFor();
  await ui.text("No comments yet").waitFor();
  await expectAccessible(page, "an empty review");
  await ui.button("Approve").click();
  await ui.text("Approved by Test Reviewer").waitFor();
  await ui.text("Clear to merge").waitFor();
  expect((await site.store.read("feature")).approvals).toMatchObject([{ commit: HEAD }]);
  await ui.button("Withdraw").click();
  await ui.text("The merge is on hold").waitFor();
  const namesake = { id: "guest:1", name: "Test Reviewer", provenance: "guest" };
  await act(site.store, "feature", namesake, [{ type: "approve", seed: "1".repeat(12), commit: HEAD }]);
  await ui.text("Approved by Test Reviewer (guest)").waitFor();

  site.body = '<!doctype html><script src="/api/maple/overlay.js" data-commit="0123456789abcdef"></script>';
  await page.reload();
  await ui.openPanel();
  await ui.text("This preview is older than the branch").waitFor();
  expect(await ui.button("Approve").count()).toBe(0);
});

it("holds the merge for another pull request on the same commit, and names it", async () => {
  const site = await startSite(PAGE);
  const pulls = ["feature", "twin"].map((branch, index) => ({ number: index + 1, branch, head: HEAD }));
  site.admitted.store.pullRequests = { ofBranch: async () => pulls[0], open: async () => pulls };
  await act(site.store, "twin", REVIEWER, [{ type: "post", seed: "0".repeat(12), draft: { body: "Too small" } }]);
  const { ui } = await visit(await newPage(), site);
  await ui.openPanel();
  await ui.text("The merge is on hold").waitFor();
  expect(await ui.text("Pull request #2 has the same commit").count()).toBe(1);
});

it("names the comments whose fix the pull request lacks, and lets a person settle each", async () => {
  const site = await startSite(PAGE);
  const pull = { number: 1, branch: "feature", head: HEAD };
  const ids = [];
  for (const body of ["Pushed", "Unpushed", "Also unpushed"]) ids.push((await site.post({ body })).id);
  const resolution = { sha: "1111111aaa", fix: { commit: "1111111aaa" } };
  await site.act(AGENT, ...ids.map((id) => ({ type: "resolve", id, resolution })));
  const lackingFixes = async () => ids.slice(1);
  site.admitted.store.pullRequests = { ofBranch: async () => pull, open: async () => [pull], lackingFixes };
  const { page, ui } = await visit(await newPage(), site);
  await ui.openPanel();
  await ui.text("2 fixes are not in the pull request").waitFor();
  const named = () => expect.poll(() => ui.root.locator(".lacking-fixes .grow").allTextContents());
  await named().toEqual(["2 Unpushed", "3 Also unpushed"]);
  await expectAccessible(page, "fixes that are not pushed");
  await ui.button("Settle comment 2").dblclick();
  await named().toEqual(["3 Also unpushed"]);
  await ui.button("Settle comment 3").click();
  await ui.text("Clear to merge").waitFor();
});

it("says that it is loading, then that the route is down, and recovers", async () => {
  const site = await startSite(PAGE);
  let answer;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  site.fault = async ({ url }) =>
    url.endsWith("/comments") ? answered.then(() => new Response("", { status: 503 })) : undefined;
  const { page, ui } = await visit(await newPage({ colorScheme: "dark" }), site);
  await ui.openPanel();
  await ui.text("Loading the review").waitFor();
  await expectAccessible(page, "loading");
  answer();
  await ui.text("The review could not be loaded").waitFor();
  await expectAccessible(page, "offline");
  await ui.button("Close the panel").click();
  await ui.text("answered 503").waitFor();
  await expectAccessible(page, "offline, with no panel");
  await site.post({ anchor: { key: "title" } });
  site.fault = undefined;
  await ui.pin(1).waitFor();
  await ui.text("answered 503").waitFor({ state: "detached" });
});

it("moves the launcher and hides it, and remembers both", async () => {
  const site = await startSite(PAGE);
  await site.post({ anchor: { key: "title" } });
  const { page, ui } = await visit(await newPage(), site);
  await ui.pin(1).waitFor();
  await drag(page, await middleOf(ui.button("Add a comment")), { x: 200, y: 600 });
  expect(await ui.button("Add a comment").getAttribute("aria-pressed")).toBe("false");
  await ui.openPanel();
  await ui.button("Review options").click();
  await ui.button("Hide Maple").click();
  await ui.pin(1).waitFor({ state: "detached" });
  await page.reload();
  await ui.button("Open the review").waitFor();
  await expectAccessible(page, "hidden");
  expect(await ui.button("Add a comment").count()).toBe(0);
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await ui.pin(1).waitFor();
  expect((await ui.button("Add a comment").boundingBox()).x).toBeLessThan(40);
});

it("opens a review of 1,000 comments and a thread of 200 replies", async () => {
  const site = await startSite(PAGE);
  const context = { url: `${site.url}/` };
  const all = await site.act(
    REVIEWER,
    ...Array.from({ length: 1000 }, (_, at) => ({
      type: "post",
      draft: { body: `Note ${at}.`, anchor: { key: "title" }, context },
    })),
  );
  await site.act(
    AGENT,
    ...Array.from({ length: 200 }, (_, at) => ({ type: "reply", id: all[777].id, body: `Reply ${at}` })),
  );
  const { ui } = await visit(await newPage(), site);
  await ui.button("1000 comments here").waitFor();
  const panel = await ui.openPanel();
  await panel.getByRole("searchbox").fill("777.");
  await panel.getByText("200 replies").click();
  await ui.dialog("Comment 778").getByText("Reply 199").waitFor();
});
