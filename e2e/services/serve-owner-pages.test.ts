import { join } from "node:path";
import axe from "axe-core";
import { expect, it } from "vitest";
import { issueOwnerLink } from "../../src/serve/access/owners.ts";
import { ownerLink } from "../../src/serve/links.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { AGENT, ANN, ask, post, resolve, writer } from "../serve/notices-suite.ts";
import { confirmLinkIn, PROMPTLY, slackReceiver, smtpReceiver, webhookReceiver } from "../serve/receivers.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();

/** On a desktop and a phone, light and dark: nothing is wider than the screen, and axe finds no fault. */
async function expectTidy(page, name) {
  for (const [width, colorScheme] of [
    [390, "dark"],
    [1280, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const { SCREENSHOTS } = process.env;
    if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${width}.png`), fullPage: true });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
    expect(violations.map(({ id }) => id)).toEqual([]);
  }
}

it("takes an impatient owner through adding destinations and asking for email", async () => {
  const [slack, smtp] = [await slackReceiver(), await smtpReceiver()];
  const webhook = await webhookReceiver(() => new Response(null, { status: 503, headers: { "retry-after": "600" } }));
  const { origin, token, registry } = await serveInProcess({ ...PROMPTLY, ...smtp.env });
  const page = await newPage();
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  await page.goto(ownerLink(origin, await issueOwnerLink(registry)));
  await page.getByLabel("name").fill("Olive");
  await page.keyboard.press("Enter");
  await page.waitForURL(/projects/);

  await page.goto(`${origin}/projects/shop/notifications`);
  await page.getByLabel("Address").fill(slack.url);
  await page.getByLabel("Name (optional)").fill("#design-review");
  await page.getByRole("button", { name: "Add destination" }).dblclick();
  await press("Send a test");
  await page.getByText("The test arrived.").waitFor();
  await page.reload();
  expect(await slack.messages()).toHaveLength(1);
  await page.getByLabel("Kind").selectOption("webhook");
  await page.getByLabel("Address").fill(webhook.url);
  await press("Add destination");
  await page.getByText(/^whsec_/).waitFor();

  const branch = "feature/a-checkout-with-a-name-that-is-much-too-long-for-a-phone";
  await page.goto(`${origin}/inbox/shop/email?branch=${branch}`);
  await page.getByLabel("Your email address").fill("olive@team.test");
  await page.getByRole("button", { name: "Email me" }).dblclick();
  await page.getByText("A link was sent").waitFor();
  await expectTidy(page, "notices-email");
  expect(smtp.mails).toHaveLength(1);
  const phone = await newPage();
  await phone.goto(confirmLinkIn(smtp.mails[0]));
  await expectTidy(phone, "notices-confirm");
  await press("Confirm", phone);
  await phone.getByText("Email is on").waitFor();

  const write = writer(origin, token);
  const ids = await write(branch, ANN, [post("The total overlaps the button."), post("Make the heading smaller.")]);
  await write(branch, AGENT, [resolve(ids[0], "Added a gap of 16 px."), ask(ids[1], "On phones only?")]);
  await expect.poll(() => smtp.mails.at(-1).text).toContain("On phones only?");
  await expect.poll(async () => (await registry.list("outcome")).length).toBe(3);
  const [{ id }] = (await registry.list("destination")).filter(({ secret }) => secret);
  await page.goto(`${origin}/projects/shop/notifications`);
  await page.locator(`#to-${id}`).getByText("Signing secret").click();
  await page.getByText("It answered 503").waitFor();
  await expectTidy(page, "notices-destinations");

  const mail = await newPage();
  await mail.setContent(smtp.mails.at(-1).html);
  await expectTidy(mail, "notices-mail");
  await mail.getByRole("link", { name: "Stop these emails" }).click();
  await press("Stop emails", mail);
  await mail.getByText("These emails have stopped").waitFor();
  await mail.reload();
  await mail.getByText("These emails have stopped").waitFor();
  expect(await registry.list("subscription")).toEqual([]);
});

it("keeps the pages of projects tidy with long names, and asks before it revokes", async () => {
  const { origin, registry, guest } = await serveInProcess();
  await guest({ name: "G".repeat(60), branch: "b".repeat(120) });
  const page = await newPage();
  await page.goto(ownerLink(origin, await issueOwnerLink(registry)));
  await expectTidy(page, "owner-sign-in");
  await page.getByLabel("name").fill("O".repeat(60));
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Make a link for another owner" }).click();
  await page.getByRole("figure", { name: "Owner’s link" }).waitFor();
  await expectTidy(page, "projects");

  await page.getByRole("link", { name: "Set up shop" }).click();
  await page.getByRole("button", { name: "Make token" }).click();
  await page.getByRole("figure", { name: /^Token/ }).waitFor();
  await expectTidy(page, "project");
  const revoke = page.getByRole("button", { name: "Revoke invitation" });
  page.once("dialog", (question) => question.dismiss());
  await revoke.click();
  await page.reload();
  expect(await registry.list("invitation")).toHaveLength(1);
  page.once("dialog", (question) => question.accept());
  await revoke.click();
  await expect.poll(() => registry.list("invitation")).toEqual([]);
});
