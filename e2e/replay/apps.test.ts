import { join } from "node:path";
import { expect, it } from "vitest";
import { listen } from "../support/listen.ts";
import { writeFiles } from "../support/repo.ts";
import { lateWorkDone, postWithScreenshot, startDevServer } from "./after.ts";
import { html, startViewer } from "./viewer.ts";

const SUBJECT = '<p id="subject">Hi</p>';
const script = (app) => `<script src="/maple/overlay.js" data-app="${app}"></script>`;

/** Serves `pages` by their paths, and nothing for the overlay's script. */
const serve = (pages) =>
  listen(({ url }) => {
    const page = pages[new URL(url).pathname];
    return page ? html(page) : new Response("", { status: 404 });
  });
const serveApp = (app) => serve({ "/": script(app) + SUBJECT });

it("says which app answers, and the cure, in place of finding the element on another app", async () => {
  const { view } = await startViewer();
  const [shop, admin, unnamed] = await Promise.all([
    serveApp("apps/shop"),
    serveApp("apps/admin"),
    serve({ "/": SUBJECT }),
  ]);
  const context = { url: `${shop}/`, app: "apps/shop" };
  const refusal = `${admin} serves apps/admin, but this comment was made on apps/shop. Start the dev server of apps/shop`;
  expect((await view(context, { baseUrl: admin })).error).toContain(refusal);
  const released = { selector: "#subject", source: "apps/shop/a.tsx:1:1" };
  expect((await view({ url: context.url }, { baseUrl: admin, anchor: released })).error).toContain(refusal);
  for (const baseUrl of [shop, unnamed]) expect((await view(context, { baseUrl })).json.found).toBe(true);
});

it("tells a Storybook from the app in its folder, and finds a story that was served from a folder", async () => {
  const { view } = await startViewer();
  const baseUrl = await serve({
    "/": '<link href="./sb-manager/runtime.js"><iframe id="storybook-preview-iframe" src="iframe.html"></iframe>',
    "/iframe.html": `${script(".")}<div id="storybook-root">${SUBJECT}</div>`,
  });
  const onApp = await view({ url: "https://preview.test/", app: "." }, { baseUrl, anchor: {} });
  expect(onApp.error).toContain("serves .storybook, but this comment was made on the app at the repository's root");
  const onStory = { url: "https://preview.test/ui/iframe.html?id=a--b", app: ".storybook", story: "a--b" };
  expect((await view(onStory, { baseUrl })).json).toMatchObject({ found: true, url: `${baseUrl}/iframe.html?id=a--b` });
});

it("follows an app whose folder was renamed", async () => {
  const { repo, view } = await startViewer();
  writeFiles(repo.dir, { "apps/shop/package.json": '{ "name": "shop" }' });
  const commit = repo.commit();
  repo.git("mv", "apps/shop", "apps/store");
  const baseUrl = await serveApp("apps/store");
  expect((await view({ url: `${baseUrl}/`, app: "apps/shop" }, { baseUrl, commit })).json.found).toBe(true);
});

it('says why a resolve has no "after" picture when another app has the port by now', async () => {
  const { repo, agent } = await startViewer();
  writeFiles(repo.dir, { "apps/admin/app.css": "" });
  const { url } = await startDevServer(join(repo.dir, "apps/admin"));
  const { id } = await postWithScreenshot(repo, { url: `${url}/`, app: "apps/shop" });
  const { hints } = await agent.call("resolve_comment", { id, sha: repo.commit() });
  expect(hints.join()).toContain(`${url} serves apps/admin, but this comment was made on apps/shop. Start the dev`);
});

it.each([
  ["apps/shop", 1],
  ["apps/admin", 0],
])('takes a late "after" picture for apps/shop only of that app: %s', async (app, pictures) => {
  const { repo, agent, env } = await startViewer();
  const server = await startDevServer(repo.dir);
  server.more = script(app);
  const { id } = await postWithScreenshot(repo, { url: `${server.url}/`, app: "apps/shop" });
  await agent.call("resolve_comment", { id, sha: "HEAD" });
  await lateWorkDone(id, env);
  const { resolution } = (await agent.call("get_comment_context", { id })).json.comment;
  expect([server.pages > 0, resolution.attachments?.length ?? 0]).toEqual([true, pictures]);
});
