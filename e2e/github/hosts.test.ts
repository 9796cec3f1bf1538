import { randomBytes } from "node:crypto";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { buildStamp } from "../../src/plugins/stamp.ts";
import { html, overlayOf, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir } from "../support/repo.ts";
import { gateAppEnv, previewEnv, reviewerAt, startPreview } from "./preview.ts";

const newPage = useBrowser();

it("keeps a screenshot of photographs and an attached one on a host that takes 512 KB", async () => {
  const noise = (width, height) => PNG.sync.write({ width, height, data: randomBytes(width * height * 4) });
  const site = await startSite('<h1>Orders</h1><img src="/photo.png" alt="">', {
    files: { "/photo.png": noise(1200, 600) },
  });
  site.fault = (request) =>
    Number(request.headers.get("content-length")) > 512 * 1024 ? new Response("Too large", { status: 413 }) : undefined;
  const { page, ui } = await visit(await newPage(), site);
  await ui.pick(page.locator("h1"));
  await ui.button("Draw on the screenshot").waitFor();
  const file = { name: "photo.png", mimeType: "image/png", buffer: noise(2400, 500) };
  await ui.root.locator("input[type=file]").setInputFiles(file);
  await ui.button("Draw on the picture").waitFor();
  await ui.box.focus();
  await ui.send("Darker");
  await ui.pin(1).waitFor();

  const [{ attachments }] = await site.comments();
  const pictures = await Promise.all(attachments.map((attachment) => site.store.getPicture(attachment)));
  expect(pictures.map(({ bytes }) => jpeg.decode(bytes).width > 1000)).toEqual([true, true]);
});

it("files a comment on the fork's pull request that the page was built for, though the route has no number", async () => {
  const github = await startFakeGitHub();
  github.addUser("reviewer");
  github.openPull({ branch: "patch-1", fork: "first" });
  const pull = github.openPull({ branch: "patch-1", fork: "second" });
  const stamp = buildStamp(tempDir(), { NETLIFY: "true", HEAD: "patch-1", COMMIT_REF: pull.head, REVIEW_ID: "2" });
  const attributes = Object.entries(stamp).map(([name, value]) => `${name}="${value}"`);
  const url = await startPreview(previewEnv(github, { MAPLE_BRANCH: "", ...gateAppEnv(github.addApp()) }));
  const reviewer = reviewerAt(url, github);
  await reviewer.signIn("reviewer");

  const page = await newPage();
  await page.context().addCookies([{ name: "maple-session", value: reviewer.cookies.get("maple-session"), url }]);
  const body = html("<h1>Orders</h1>", `<script src="/api/maple/overlay.js" ${attributes.join(" ")}></script>`);
  await page.route(`${url}/`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(url);
  await overlayOf(page).comment(page.locator("h1"));
  await overlayOf(page).pin(1).waitFor();
  expect([github.comments.map(({ number }) => number), github.gate(pull.head)]).toEqual([[2], { check: "failure" }]);
});

it("tells a reviewer whom single sign-on refuses to revoke the App", async () => {
  const github = await startFakeGitHub();
  github.addUser("reviewer");
  const reviewer = reviewerAt(await startPreview(previewEnv(github)), github);
  await reviewer.signIn("reviewer");
  const message = "Resource protected by organization SAML enforcement.";
  github.intercept((request, next) =>
    request.url.includes("/repos/") ? Response.json({ message }, { status: 403 }) : next(),
  );
  expect((await reviewer.send("GET", "/comments")).json.reason).toMatch(/requires SAML single sign-on.*revoke/);
});
