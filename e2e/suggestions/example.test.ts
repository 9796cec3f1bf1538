import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { expectAccessible } from "../overlay/site.ts";
import { replayEnv } from "../replay/viewer.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";
import { editorOf, styleOf } from "./editor.ts";

const newPage = useBrowser();

it("takes a retyped label and a spacing token to the agent, reports a near miss, and confirms the fix", async () => {
  const example = await startExample();
  const page = await newPage();
  const ui = editorOf(page);
  await page.goto(example.url);
  await page.getByText("Weekly sales").waitFor();
  const button = page.locator(".actions .button").first();
  await ui.pick(button);
  await ui.retype("Print the report");
  await ui.adjust("Space");
  await ui.choose("Left");
  await ui.choose(/^--space-6/);
  expect([await button.textContent(), await styleOf(button, "padding-left")]).toEqual(["Print the report", "24px"]);
  await ui.done();
  await ui.sendAsItIs();
  expect([await button.textContent(), await styleOf(button, "padding-left")]).toEqual(["Print report", "14px"]);

  const env = replayEnv();
  const agent = await connectAgent({ cwd: example.dir, env });
  const [{ id, body }] = (await agent.call("wait_for_comments")).json.comments;
  expect(body).toBe(
    "Change “Print report” to “Print the report”. On “Print report”, change the left padding from 14px to 24px (--space-6).",
  );
  const context = await agent.call("get_comment_context", { id });
  expect(context.json.comment.suggestions).toEqual([
    {
      text: { from: "Print report", to: "Print the report" },
      styles: { "padding-left": { from: "14px", to: "24px", token: "--space-6" } },
    },
  ]);
  expect(context.json.code.path).toBe("src/pages/overview.tsx");
  expect(context.json.stylesFrom[0].excerpt).toContain("padding: 7px 14px");
  expect([context.images.length, context.hints.join()]).toEqual([3, expect.stringContaining("Picture 3 shows")]);

  const file = join(example.dir, "src/pages/overview.tsx");
  const source = readFileSync(file, "utf8");
  async function fix(words, padding) {
    const fixed = source.replace("Print report", words).replace("marginTop: 10", `$&, paddingLeft: "${padding}"`);
    writeFileSync(file, fixed);
    await page.getByRole("button", { name: words, exact: true }).waitFor();
    const view = await agent.call("view_comment", { id, baseUrl: example.url });
    example.commit();
    await agent.call("get_comment_context", { id });
    return { view: view.json, resolved: await agent.call("resolve_comment", { id, sha: "HEAD" }) };
  }

  const near = await fix("Print the Report", "var(--space-5)");
  expect(near.view).toMatchObject({
    met: false,
    misses: [
      { property: "text", wanted: "Print the report", now: "Print the Report" },
      { property: "padding-left", wanted: "24px", now: "20px", token: "--space-6" },
    ],
  });
  expect(near.resolved.json.status).toBe("resolved");
  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).click();
  await ui.text("Differs from your suggestion").waitFor();
  await ui.text("The left padding is 20px, not 24px (--space-6).").waitFor();
  await expectAccessible(page, "a fix that differs");
  await ui.button("Not fixed").click();
  await ui.button("Resolve").waitFor();

  const right = await fix("Print the report", "1.5rem");
  expect([right.view.met, right.view.misses]).toEqual([true, undefined]);
  await ui.root.getByText("Matches your suggestion", { exact: true }).waitFor();
  await expectAccessible(page, "a fix that matches");
  const { stdout } = await runBin("maple", ["show", id], { cwd: example.dir, env });
  expect(stdout).toMatch(/Differs from the suggestion\..*Matches the suggestion\./s);
});
