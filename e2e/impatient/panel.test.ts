import { expect, it } from "vitest";
import { localRoute } from "../../src/loopback/route.ts";
import { AGENT, HEAD, html, REVIEWER, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { tempRepo } from "../support/repo.ts";

const newPage = useBrowser();
const PAGE = `<h1 data-maple-key="title" style="margin:60px">Title</h1>`;

it("finds a comment by its number, its id or unaccented words, counts what it finds, and keeps the search", async () => {
  const site = await startSite(PAGE);
  const context = { url: `${site.url}/` };
  const drafts = Array.from({ length: 20 }, (_, at) => ({ body: `Note ${"abcdefghijklmnopqrst"[at]}`, context }));
  drafts[4] = { body: "The Café’s sign", context: { url: `${site.url}/menu` } };
  drafts[5] = { body: "Another cafe", context };
  const all = await site.act(REVIEWER, ...drafts.map((draft) => ({ type: "post", draft })));
  await site.act(AGENT, { type: "resolve", id: all[5].id, resolution: { sha: HEAD } });
  const { page, ui } = await visit(await newPage(), site);
  const panel = await ui.openPanel();
  const numbers = () => expect.poll(async () => (await panel.locator(".entry .number").allInnerTexts()).join());
  for (const [query, found] of [
    ["Comment 19", "19"],
    ["#1", "1"],
    [all[6].id, "7"],
    ["cafe's", "5"],
    ["CAFÉ", "6,5"],
  ]) {
    await panel.getByRole("searchbox").fill(query);
    await numbers().toBe(found);
  }
  expect(await panel.locator(".filters .button").allTextContents()).toEqual(["All 2", "Open 1", "Resolved 1"]);

  await panel.getByText("sign").click();
  await page.waitForURL(/menu/);
  await ui.dialog("Comment 5").waitFor();
  await numbers().toBe("5,6");
  expect(await panel.getByRole("searchbox").inputValue()).toBe("CAFÉ");
});

it("tells of a dev server's new commit, and approves only a commit that it has told of", async () => {
  const repo = tempRepo();
  const route = await localRoute({ cwd: repo.dir, env: { MAPLE_REQUIRE_APPROVAL: "true" } });
  let beforeApproval;
  const url = await listen((request) => {
    if (request.method === "POST") beforeApproval?.();
    if (request.url.includes("/api/maple/")) return route(request);
    return new Response(html(PAGE), { headers: { "content-type": "text/html" } });
  });
  const approved = async () =>
    (await (await fetch(`${url}/api/maple/approvals`)).json()).approvals.map(({ commit }) => commit);
  function commit() {
    repo.git("commit", "--allow-empty", "-m", "More");
    return repo.git("rev-parse", "HEAD");
  }
  const { ui } = await visit(await newPage(), { url });
  await ui.openPanel();
  await ui.button("Approve").click();
  await ui.text("Clear to merge").waitFor();
  const [first] = await approved();

  const second = commit();
  await ui.text("The merge is on hold").waitFor();
  await ui.text(`There is a new commit, ${second.slice(0, 7)}.`).waitFor();
  beforeApproval = commit;
  await ui.button("Approve").click();
  await ui.text("Nothing was approved").waitFor();
  beforeApproval = undefined;
  const third = repo.git("rev-parse", "HEAD");
  await ui.text(`There is a new commit, ${third.slice(0, 7)}.`).waitFor();
  expect(await ui.text("deployed").count()).toBe(0);
  expect(await approved()).toEqual([first]);
  await ui.button("Approve").click();
  await ui.text("Clear to merge").waitFor();
  expect(await approved()).toEqual([first, third]);
});

it("notices a push to the pull request, of which no stream tells", async () => {
  const site = await startSite(PAGE);
  const pull = { number: 1, branch: "feature", head: HEAD };
  site.admitted.store.pullRequests = { ofBranch: async () => pull, open: async () => [pull] };
  const blank = await newPage();
  await blank.clock.install();
  const streaming = blank.waitForResponse(/\/events/);
  const { page, ui } = await visit(blank, site);
  await streaming;
  await ui.openPanel();
  await ui.button("Approve").waitFor();
  pull.head = "1".repeat(40);
  await page.clock.runFor(5_000);
  await ui.text("This preview is older than the branch").waitFor({ timeout: 15_000 });
});
