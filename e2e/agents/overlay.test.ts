import { expect, it, onTestFinished } from "vitest";
import { createAttendance } from "../../src/agent/presence/attendance.ts";
import { AGENT, expectAccessible, HEAD, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();

const PAGE = "<h1>Orders</h1><p>Nothing is due.</p>";
const GUEST = { id: "guest:1", name: "Visitor", provenance: "guest" };
const ON_HEADING = { anchor: { selector: "h1" } };

function agentAt(site, name = "Claude Code") {
  const agent = createAttendance({ agent: name, name, boards: { home: site.home }, root: undefined });
  onTestFinished(() => agent.leave());
  return agent;
}

/** What a screen reader is told, which is also in view beside the dock. */
const notice = (ui, text) => ui.root.locator(".notices [aria-live=polite]").getByText(text, { exact: true });
const badge = (ui, name) => ui.pin(1).locator(`[data-icon=${name}]`);
const heldOn = async (site) => {
  const { agents } = await (await site.route(new Request(`${site.url}/api/maple/comments`))).json();
  return Object.values(agents.progress).flatMap(({ held = [] }) => held);
};

it.each([
  ["a stream", true],
  ["polling", false],
])("shows a comment waiting, worked on, checked and resolved, by %s", async (_, streams) => {
  const site = await startSite(PAGE, { route: { streams } });
  const agent = agentAt(site);
  await agent.listen("feature", true);
  const { page, ui, logged } = await visit(await newPage(), site);
  await ui.comment(page.locator("h1"));
  await notice(ui, "Claude Code is listening").waitFor();
  await badge(ui, "waiting").waitFor();

  const [comment] = await site.comments();
  await agent.claim("feature", [comment]);
  await notice(ui, "Agent is working").waitFor();
  expect(await ui.pin(1).getAttribute("aria-label")).toBe("Comment 1, Open, Agent is working: Fix");
  const animation = () => badge(ui, "working").evaluate((icon) => getComputedStyle(icon).animationName);
  expect(await animation()).not.toBe("none");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animation()).toBe("none");

  const panel = await ui.openPanel();
  await ui.pin(1).click();
  const thread = ui.dialog("Comment 1");
  for (const view of [panel, thread]) await view.getByText("Agent is working").waitFor();
  await expectAccessible(page, "an agent at work");

  await agent.claim("feature", [comment], { stage: "checking" });
  await notice(ui, "Agent is checking the fix").waitFor();
  await badge(ui, "checking").waitFor();
  for (const view of [panel, thread]) await view.getByText("Agent is checking the fix").waitFor();

  await site.act(AGENT, { type: "resolve", id: comment.id, resolution: { sha: HEAD } });
  await badge(ui, "check").waitFor();
  expect(await ui.root.getByText("Agent is").count()).toBe(0);
  expect(await notice(ui, "Claude Code is listening").count()).toBe(0);
  expect(logged).toEqual([]);
});

it("says once that nobody is listening, and how to start an agent", async () => {
  const site = await startSite(PAGE);
  const { page, ui } = await visit(await newPage({ permissions: ["clipboard-read", "clipboard-write"] }), site);
  await ui.comment(page.locator("h1"));
  await notice(ui, "No agent is listening").waitFor();
  await ui.button("How to start one").click();
  const panel = ui.dialog("Review");
  await panel.getByText("Tell your agent “look at the Maple review”").waitFor();
  await ui.button("Copy the command").click();
  await ui.text("Command copied").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("npx --no-install maple work");
  await expectAccessible(page, "nobody listening");

  await page.reload();
  await ui.comment(page.locator("body > p"));
  await ui.text("Comment 2 sent").waitFor();
  expect(await notice(ui, "No agent is listening").count()).toBe(0);
});

it("follows an agent that comes, cannot be woken, and goes, with its name as text", async () => {
  const site = await startSite(PAGE);
  const { page, ui } = await visit(await newPage(), site);
  await ui.comment(page.locator("h1"));
  const [comment] = await site.comments();
  const panel = await ui.openPanel();
  const agent = agentAt(site, "<b>Odd</b>");
  await agent.listen("feature", false);
  await panel.getByText("<b>Odd</b> is open, but a comment cannot wake it").waitFor();
  await agent.listen("feature", true);
  await panel.getByText("<b>Odd</b> is listening").waitFor();
  await agent.claim("feature", [comment]);
  await badge(ui, "working").waitFor();
  await agent.leave();
  await panel.getByText("No agent is listening", { exact: true }).waitFor();
  await badge(ui, "waiting").waitFor();
});

it("does not say that nobody listens where that cannot be known", async () => {
  const site = await startSite(PAGE);
  site.admitted.store.agents = { ...site.store.agents, writesRarely: true };
  const { page, ui } = await visit(await newPage(), site);
  await ui.comment(page.locator("h1"));
  const panel = await ui.openPanel();
  await panel.getByText("Maple cannot tell if an agent is listening").waitFor();
  expect(await ui.root.getByText("No agent is listening").count()).toBe(0);
});

it("tells a guest that their words wait, and offers them no button and no command", async () => {
  const site = await startSite(PAGE, { visit: { user: GUEST } });
  const { page, ui } = await visit(await newPage(), site);
  await ui.comment(page.locator("h1"));
  await notice(ui, "A team member decides what goes to the agent").waitFor();
  await badge(ui, "held").waitFor();
  const panel = await ui.openPanel();
  await panel.getByText("the team can start an agent").waitFor();
  await ui.pin(1).click();
  await ui.dialog("Comment 1").getByText("Waiting for a member").waitFor();
  expect(await ui.root.getByText(/Send to agent|npx/).count()).toBe(0);
});

it("lets a member send on a guest's comment, edit, reply and reopening, each under its words", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post(ON_HEADING, GUEST);
  const { page, ui, logged } = await visit(await newPage(), site);
  await ui.pin(1).click();
  const held = ui.root.locator(".is-held");
  async function sendOn(...words) {
    await expect.poll(() => held.allInnerTexts()).toEqual(words.map((each) => expect.stringContaining(each)));
    await expectAccessible(page, "held words");
    await ui.button("Send to agent").dblclick();
    await ui.button("Send to agent").waitFor({ state: "detached" });
    expect(await heldOn(site)).toEqual([]);
    await ui.dialog("Comment 1").getByText("Waiting for an agent").waitFor();
  }
  await sendOn("Too small");
  await site.act(GUEST, { type: "edit", id, body: "Too large" });
  await sendOn("Too large");
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD } });
  await site.act(GUEST, { type: "reply", id, body: "Still large" }, { type: "mark", id, status: "needs_reverify" });
  await sendOn("Still large", "Marked as not fixed");
  expect(logged).toEqual([]);
});

it("keeps a guest's reply waiting after an agent's resolve, and names an agent that has a token", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post(ON_HEADING);
  const cloud = { id: "token:1", name: "Cloud", provenance: "server", agent: true };
  await site.act(GUEST, { type: "reply", id, body: "No, blue" });
  await site.act(cloud, { type: "resolve", id, resolution: { sha: HEAD } });
  await site.act(AGENT, { type: "reply", id, body: "Noted" });
  const { ui } = await visit(await newPage(), site);
  await (await ui.openPanel()).getByText("Waiting for a member").waitFor();
  await ui.pin(1).click();
  await ui.root.locator(".is-held").getByText("No, blue").waitFor();
  expect((await ui.dialog("Comment 1").locator(".byline bdi").allInnerTexts()).slice(-2)).toEqual(["Cloud", "Agent"]);
  await ui.button("Send to agent").click();
  await expect.poll(() => heldOn(site)).toEqual([]);
});

it("sends on only what stands above the button, and nothing that changed since it was shown", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post(ON_HEADING, GUEST);
  await site.act(AGENT, { type: "reply", id, body: "Noted" });
  const [{ replies }] = await site.act(GUEST, { type: "reply", id, body: "One more thing" });
  const { ui } = await visit(await newPage(), site);
  await ui.pin(1).click();
  const buttons = ui.button("Send to agent");
  await expect.poll(() => buttons.count()).toBe(2);

  site.fault = async ({ url }) => {
    if (url.endsWith("/send")) await site.act(GUEST, { type: "edit", id, body: "Other words" });
  };
  await buttons.first().click();
  await ui.root.locator(".is-held").getByText("Other words").waitFor();
  await ui.root.getByText("Something changed, so it was not sent").first().waitFor();
  expect(await heldOn(site)).toHaveLength(2);

  site.fault = undefined;
  await buttons.first().click();
  await expect.poll(() => heldOn(site)).toEqual([replies[1].id]);
});
