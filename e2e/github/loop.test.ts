import { expect, it } from "vitest";
import { expectAccessible, overlayOf } from "../overlay/site.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempRepo } from "../support/repo.ts";
import { gateAppEnv, previewEnv, startPreview } from "./preview.ts";

const newPage = useBrowser();

async function signInAndComment(github, url, beforeSending = () => {}) {
  const page = await newPage();
  const ui = overlayOf(page);
  await page.goto(url);
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Name the month");
  await beforeSending(ui);
  await page.keyboard.press("Control+Enter");
  const code = await ui
    .dialog("Sign in with GitHub")
    .getByText(/^\w{4}-\w{4}$/)
    .innerText();
  await expectAccessible(page, "signing in");
  github.enterDeviceCode(code, "reviewer");
  await ui.pin(1).waitFor();
  return ui;
}

it("holds the merge from a reviewer's comment until the fix is pushed, and again on Not fixed", async () => {
  const github = await startFakeGitHub();
  const repo = tempRepo({ "index.html": "<h1>Orders</h1>\n" });
  const pull = github.openPull({ head: repo.head });
  github.addUser("reviewer");
  github.addRepository("shots");
  const media = { MAPLE_MEDIA_REPO: "acme/shots", MAPLE_MEDIA_TOKEN: github.addUser("media") };
  const url = await startPreview(
    previewEnv(github, { ...media, ...gateAppEnv(github.addApp()), MAPLE_COMMIT: repo.head }),
  );
  const ui = await signInAndComment(github, url);
  expect(github.comments).toMatchObject([{ login: "reviewer", body: expect.stringContaining("Name the month") }]);
  expect(github.gate(pull.head)).toEqual({ check: "failure" });

  const env = { ...github.env(github.addUser("developer")), MAPLE_URL: `${url}/api/maple` };
  const agent = await connectAgent({ cwd: repo.dir, env });
  const [{ id }] = (await agent.call("wait_for_comments")).json.comments;
  const { json, images } = await agent.call("get_comment_context", { id });
  expect([json.code.path, json.code.line, images.length]).toEqual(["index.html", 1, 2]);

  pull.head = repo.commit({ "index.html": "<h1>Orders in March</h1>\n" });
  expect((await agent.call("resolve_comment", { id, sha: "HEAD" })).hints).toEqual([]);
  expect(github.gate(pull.head)).toEqual({ check: "success" });
  expect((await runBin("maple-stop-hook", [], { cwd: repo.dir, env })).stdout.trim()).toBe("{}");

  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).click();
  await ui.button("Not fixed").click();
  await expect.poll(() => github.gate(pull.head)).toEqual({ check: "failure" });
  expect((await runBin("maple-stop-hook", [], { cwd: repo.dir, env })).stdout).toContain(id);
});

it("sends the comment with no media store, and tells the reviewer why it has no picture", async () => {
  const github = await startFakeGitHub();
  github.openPull();
  github.addUser("reviewer");
  const told = (ui) =>
    ui
      .text(/screenshot|picture/i)
      .first()
      .waitFor();
  await signInAndComment(github, await startPreview(previewEnv(github)), told);
  expect(github.comments[0].body).not.toContain("attachments");
});
