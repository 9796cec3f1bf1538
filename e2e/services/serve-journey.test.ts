import { expect, it } from "vitest";
import { html, overlayOf } from "../overlay/site.ts";
import { connectOverHttp } from "../serve/http-agent.ts";
import { confirmLinkIn, PROMPTLY, slackReceiver, smtpReceiver, webhookReceiver } from "../serve/receivers.ts";
import { startTeamServer } from "../serve/team-server.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const newPage = useBrowser(["--test-third-party-cookie-phaseout"]);

const WORDS = "Make this green <!channel>";
const FIX = "5f0c1d2e3a4b5c6d7e8f90a1b2c3d4e5f6a7b8c9";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** What "Copy" puts on the clipboard. */
async function copied(page, name) {
  const figure = page.getByRole("figure", { name }).last();
  await figure.getByRole("button", { name: "Copy" }).click();
  await figure.getByRole("button", { name: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

it("goes from an empty database to a resolved comment, with no terminal after the first link", async () => {
  const [slack, webhook, smtp] = [await slackReceiver(), await webhookReceiver(), await smtpReceiver()];
  const server = await startTeamServer({
    env: { DATABASE_URL: await cluster.createDatabase(), ...smtp.env, ...PROMPTLY },
  });
  const [firstLink] = await server.printed(/http:\S+link=\S+/);
  let tag = "";
  const body = '<h1>Checkout</h1><button data-maple-src="src/pay.tsx:2:3">Pay now</button>';
  const site = await listen(() => new Response(html(body, tag), { headers: { "content-type": "text/html" } }));
  const preview = `http://checkout.shop.localhost:${new URL(site).port}`;

  // The owner adds a project, and takes its script tag and an agent's token.
  const owner = await newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  await owner.goto(firstLink);
  await owner.getByLabel("Your name").fill("Server Owner");
  await press(owner, "Sign in");
  await owner.getByLabel("Name", { exact: true }).fill("shop");
  await owner.getByLabel("Where its previews are").fill(preview.replace("checkout", "*"));
  await owner.getByRole("button", { name: "Add project" }).dblclick();
  await owner.getByLabel("Fill in the tag for the branch").fill("checkout");
  tag = await copied(owner, "Script tag");
  await owner.getByLabel("Agent’s name").fill("Cloud agent");
  await owner.getByRole("button", { name: "Make token" }).dblclick();
  const token = await copied(owner, /^Token/);
  expect(await copied(owner, "MCP address")).toBe(`${server.origin}/api/maple/mcp`);
  await owner.reload();
  expect(await owner.getByRole("button", { name: "Revoke token" }).count()).toBe(1);

  // They have Slack, a webhook and their own mailbox told.
  await owner.getByRole("link", { name: "Notifications" }).click();
  for (const [kind, { url }] of Object.entries({ Slack: slack, Webhook: webhook })) {
    await owner.getByLabel("Kind").selectOption(kind);
    await owner.getByRole("textbox", { name: "Address" }).fill(url);
    await press(owner, "Add destination");
    await owner.getByRole("region", { name: kind }).waitFor();
  }
  const secret = await copied(owner, "Verify each message");
  await owner.getByRole("link", { name: "Choose your own email" }).click();
  await askForMail(owner, "owner@shop.test");

  async function askForMail(page, address) {
    await page.getByLabel("Your email address").fill(address);
    await press(page, "Email me");
    await page.getByText(`A link was sent to ${address}`).waitFor();
    await page.goto(confirmLinkIn(smtp.mailsTo(address)[0]));
    await press(page, "Confirm");
    await page.getByRole("heading", { name: "Email is on" }).waitFor();
  }

  // On the preview, they invite a guest to the page that they are on.
  const ownersOverlay = overlayOf(owner);
  await owner.goto(`${preview}/cart`);
  await ownersOverlay.openPanel();
  await ownersOverlay.button("Sign in").click();
  const signedIn = owner.waitForResponse((response) => response.url().includes("/comments?") && response.ok());
  await ownersOverlay.root.getByRole("link", { name: "Continue to sign in" }).click();
  await signedIn;
  await (await ownersOverlay.openPanel()).getByText("shop").waitFor();
  await ownersOverlay.button("Review options").click();
  await ownersOverlay.button("Invite a guest to this page").click();
  await ownersOverlay.button("Make a link to this page").click();
  const invitation = await ownersOverlay.root.getByLabel("Invitation link").inputValue();

  // The guest comments, and asks for email too.
  const guest = await newPage();
  const ui = overlayOf(guest);
  await guest.goto(invitation);
  await guest.getByLabel("Your name").fill("Client Reviewer");
  await press(guest, "Start reviewing");
  await ui.comment(guest.getByRole("button", { name: "Pay now" }), WORDS);
  expect(guest.url()).toBe(`${preview}/cart`);
  await ui.openPanel();
  await ui.button("Review options").click();
  await ui.button("Email me about this review").waitFor();
  expect(await ui.button("Invite a guest to this page").count()).toBe(0);
  const [mailTab] = await Promise.all([
    guest.context().waitForEvent("page"),
    ui.button("Email me about this review").click(),
  ]);
  await askForMail(mailTab, "client@shop.test");
  await guest.bringToFront();

  const inSlack = async () => JSON.stringify(await slack.messages());
  const mailTo = (address) => () => smtp.mailsTo(address).at(-1).text;
  await expect.poll(inSlack).toContain("Make this green");
  expect(await inSlack()).not.toContain("<!channel>");
  await expect
    .poll(() => webhook.events(secret))
    .toMatchObject([{ type: "comment.created", held: true, comment: { body: WORDS } }]);
  await expect.poll(mailTo("owner@shop.test")).toContain(WORDS);

  // The message's link leads to the pin. The guest's words reach the agent once the owner sends them on.
  const { call } = await connectOverHttp(server.origin, token, { query: "branch=checkout" });
  expect((await call("list_comments")).json).toEqual([]);
  const waiting = call("wait_for_comments", { timeoutMs: 55_000 });
  await owner.goto(webhook.events(secret)[0].url);
  await ownersOverlay.dialog("Comment 1").getByText(WORDS).waitFor();
  await owner.goto(server.origin);
  await owner.getByRole("link", { name: /checkout.*1 open/ }).click();
  await owner.getByRole("link", { name: /^#1/ }).click();
  await press(owner, "Send to agent");

  const [{ id }] = (await waiting).json.comments;
  const { json, images } = await call("get_comment_context", { id });
  expect([json.code, images.length]).toEqual([{ path: "src/pay.tsx", line: 2 }, 2]);
  expect((await call("resolve_comment", { id, sha: FIX, note: "It is green now." })).json.status).toBe("resolved");

  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).waitFor();
  await expect
    .poll(() => webhook.events(secret).map(({ type }) => type))
    .toEqual(["comment.created", "comment.resolved", "review.resolved"]);
  await expect.poll(inSlack).toMatch(/It is green now.*All resolved/);
  for (const address of ["owner@shop.test", "client@shop.test"]) {
    await expect.poll(mailTo(address)).toMatch(/It is green now.*All resolved/s);
  }
  expect(server.logged().filter(({ level }) => level !== "info")).toEqual([]);
});
