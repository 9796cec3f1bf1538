import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { html, startSite, visit } from "./site.ts";

const newPage = useBrowser();

it.each([
  ["default-src 'self'", false],
  ["default-src 'self'; script-src 'nonce-abc' 'strict-dynamic'; style-src 'nonce-abc'; img-src 'self' data:", true],
  ["require-trusted-types-for 'script'; trusted-types 'none'", true],
])("is styled and works under %s", async (policy, pictured) => {
  const site = await startSite(html("<h1>Title</h1>", '<script nonce="abc" src="/api/maple/overlay.js"></script>'), {
    headers: { "content-security-policy": policy },
  });
  const blank = await newPage();
  const hosts = new Set();
  blank.on("request", (request) => {
    if (request.url().startsWith("http")) hosts.add(new URL(request.url()).origin);
  });
  await blank.addInitScript(
    "violations = []; addEventListener('securitypolicyviolation', (e) => violations.push(e.violatedDirective))",
  );
  const { page, ui, logged } = await visit(blank, site);

  await ui.pick(page.locator("h1"));
  expect((await ui.dialog("New feedback").boundingBox()).width).toBe(340);
  await (pictured ? ui.button("Draw on the screenshot") : ui.text(/No screenshot.*Content Security Policy/)).waitFor();
  await ui.send("Words");
  await ui.text(pictured ? /^Comment 1 sent$/ : /sent without a picture.*Content Security Policy/).waitFor();
  await ui.expectPinOn(1, page.locator("h1"));
  await ui.pin(1).click();
  await (pictured ? ui.root.getByRole("img", { name: "The screenshot" }) : ui.dialog("Comment 1")).waitFor();
  await (await ui.openPanel()).getByText("The merge is on hold").waitFor();

  expect((await site.comments())[0].attachments?.length).toBe(pictured ? 1 : undefined);
  expect(await page.evaluate("violations")).toEqual([]);
  expect(logged).toEqual([]);
  expect([...hosts]).toEqual([site.url]);
});
