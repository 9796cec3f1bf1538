import { readFileSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { scriptOf } from "../anchor/script.js";
import { reviewedRepo } from "../core/review.ts";
import { overlayOf } from "../overlay/site.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import {
  colourOf,
  keptFiles,
  keptPictures,
  lateWorkDone,
  painted,
  postWithScreenshot,
  startDevServer,
} from "./after.ts";
import { replayEnv } from "./viewer.ts";

const newPage = useBrowser();

async function start({ env: more = {}, hasRoute } = {}) {
  const repo = await reviewedRepo(painted("white"));
  const env = { ...replayEnv(), ...more };
  const [agent, server] = await Promise.all([
    connectAgent({ cwd: repo.dir, env }),
    startDevServer(repo.dir, { hasRoute }),
  ]);
  const stored = (id) => JSON.parse(readFileSync(repo.file, "utf8")).comments.find((comment) => comment.id === id);
  return {
    repo,
    agent,
    server,
    async view({ context, screenshot, baseUrl = server.url } = {}) {
      const { id } = await postWithScreenshot(repo, { url: "https://preview.test/", ...context }, screenshot);
      return { id, ...(await agent.call("view_comment", { id, baseUrl })) };
    },
    /** Gives the colour of the picture that the reviewer gets in the end, and whether it came with the resolve. */
    async resolve({ id }, sha = "HEAD") {
      const { json, hints } = await agent.call("resolve_comment", { id, sha });
      await lateWorkDone(id, env);
      const key = stored(id).resolution.attachments?.[0].key;
      const colour = key && colourOf(readFileSync(join(dirname(repo.file), "media", `${key}.png`)));
      return { colour, atOnce: !!json.resolution.attachments, hint: hints.join() };
    },
  };
}

it("attaches a view of exactly the commit at once, and replaces a first attempt with a picture of its own", async () => {
  const { repo, view, resolve } = await start({ hasRoute: false });
  writeFiles(repo.dir, painted("red"));
  const attempt = await view({ context: { styles: { color: "rgb(1, 2, 3)" } } });
  writeFiles(repo.dir, { ...painted("blue"), "NOTES.md": "To do", ".claude/settings.local.json": "{}" });
  const last = await view();
  repo.git("commit", "-am", "Fix");
  expect(await resolve(last)).toEqual({ colour: "blue", atOnce: true, hint: "" });
  expect(await resolve(last)).toEqual({ colour: "blue", atOnce: true, hint: "" });
  expect(await resolve(attempt)).toEqual({ colour: "blue", atOnce: false, hint: expect.stringContaining("exactly") });
  expect(keptPictures(repo)).toEqual([]);
});

it("attaches nothing where the tree changed under the view, or has gone on since the commit", async () => {
  const { repo, server, view, resolve } = await start();
  writeFiles(repo.dir, painted("blue"));
  server.beforePage = () => writeFiles(repo.dir, painted("red"));
  const overtaken = await view();
  expect(overtaken.hints.join()).toContain("files changed while the page was open");
  expect(keptPictures(repo)).toEqual([]);

  server.beforePage = undefined;
  const fix = repo.commit(painted("blue"));
  repo.commit(painted("red"));
  expect((await resolve(await view(), fix)).colour).toBeUndefined();
  expect((await resolve(overtaken, fix)).colour).toBeUndefined();
});

it("attaches no picture from a dev server in another worktree, and one from the agent's own", async () => {
  const { repo, view, resolve } = await start();
  const other = join(tempDir(), "other");
  repo.git("worktree", "add", "-b", "other", other);
  const servers = [await startDevServer(other), await startDevServer(other, { hasRoute: false })];
  writeFiles(repo.dir, painted("blue"));
  const [named, unnamed] = [await view({ baseUrl: servers[0].url }), await view({ baseUrl: servers[1].url })];
  expect(named.hints.join()).toContain("runs in another checkout");
  expect(unnamed.hints.join()).toContain("which of the repository's worktrees");
  const fix = repo.commit();
  expect((await resolve(named, fix)).colour).toBeUndefined();

  writeFiles(other, painted("red"));
  const agent = await connectAgent({ cwd: other, env: replayEnv() });
  await agent.call("view_comment", { id: unnamed.id, baseUrl: servers[0].url });
  repo.git("-C", other, "commit", "-am", "Fix");
  expect(await resolve(unnamed, repo.git("rev-parse", "other"))).toMatchObject({ colour: "red", atOnce: true });
});

it("counts a build only if it is exactly that commit", async () => {
  const { repo, server, view, resolve } = await start();
  const fix = repo.commit(painted("blue"));
  const later = repo.commit({ "more.css": "a {}" });
  const stamp = (commit, more = "") => `<script data-route="/x" data-commit="${commit}" ${more}></script>`;
  async function colourFrom(markup, sha) {
    server.more = markup;
    return (await resolve(await view(), sha)).colour;
  }
  expect(await colourFrom(stamp(repo.head), fix)).toBeUndefined();
  expect(await colourFrom(stamp(later), fix)).toBeUndefined();
  expect(await colourFrom(stamp(later, 'data-uncommitted="true"'), later)).toBeUndefined();
  expect(await colourFrom('<script type="module" src="/assets/index-B4x_9aQz.js"></script>', later)).toBeUndefined();
  expect(await colourFrom(stamp(fix), fix)).toBe("blue");
});

it("keeps no picture for a reviewer who removed or blurred theirs, and says why", async () => {
  const { repo, view, resolve } = await start();
  for (const [given, why] of [
    [{ context: { screenshot: "removed" }, screenshot: null }, "removed their screenshot"],
    [{ context: { screenshot: "blurred" } }, "blurred a part"],
    [{ screenshot: null }, "has no screenshot"],
  ]) {
    const viewed = await view(given);
    expect([viewed.images.length, viewed.hints.join()]).toEqual([1, expect.stringContaining(why)]);
    expect(keptPictures(repo)).toEqual([]);
    expect(await resolve(viewed)).toEqual({ colour: undefined, atOnce: false, hint: expect.stringContaining(why) });
  }
});

it.each([1, 2])("sees the blur in a screenshot at %s× whose comment does not mention it", async (deviceScaleFactor) => {
  const [example, page, { view, resolve }] = await Promise.all([
    startExample(),
    newPage({ deviceScaleFactor }),
    start(),
  ]);
  await page.goto(`${example.url}/orders`);
  const cell = page.locator("tbody tr .row-link").first();
  await overlayOf(page).comment(cell);
  await overlayOf(page).pin(1).waitFor();
  const { comments } = await (await fetch(`${example.url}/api/maple/comments`)).json();
  await page.evaluate(await scriptOf(new URL("../../src/overlay/composer/marks.ts", import.meta.url), "marks"));
  const box = await page.locator("tbody tr").nth(2).locator("td").nth(1).boundingBox();
  async function drawnOn(tool) {
    const address = await page.evaluate(
      async ({ key, tool, box: { x, y } }) => {
        const bitmap = await createImageBitmap(await (await fetch(`/api/maple/media/${key}`)).blob());
        const canvas = document.createElement("canvas");
        const at = (across, down) => ({ x: (x + across) * devicePixelRatio, y: (y + down) * devicePixelRatio });
        marks.paint(canvas, bitmap, [{ tool, points: [at(8, 12), at(75, 34)] }], 4 * devicePixelRatio);
        return canvas.toDataURL();
      },
      { key: comments[0].attachments[0].key, tool, box },
    );
    return resolve(await view({ screenshot: Buffer.from(address.split(",")[1], "base64") }));
  }
  expect(await drawnOn("blur")).toMatchObject({ colour: undefined, hint: expect.stringContaining("blurred a part") });
  expect((await drawnOn("box")).colour).toBe("white");
});

it("shows a page that was opened with a saved login only to the owner of that login", async () => {
  const state = join(tempDir(), "state.json");
  const cookie = { name: "who", value: "admin", domain: "127.0.0.1", path: "/", expires: -1, sameSite: "Lax" };
  const cookies = [{ ...cookie, httpOnly: false, secure: false }];
  writeFiles(dirname(state), { "state.json": JSON.stringify({ cookies, origins: [] }) });
  const { repo, agent, server, view, resolve } = await start({ env: { MAPLE_STORAGE_STATE: state } });
  expect((await resolve(await view())).colour).toBe("white");

  const [viewed, unviewed] = [await postWithScreenshot(repo, {}), await postWithScreenshot(repo, {})];
  const author = { id: "guest:1", name: "Guest", provenance: "guest" };
  repo.store([viewed, unviewed].map((comment) => ({ ...comment, author })));
  const { hints } = await agent.call("view_comment", { id: viewed.id, baseUrl: server.url });
  expect(hints.join()).toContain("a login that is not the reviewer's");
  expect(keptPictures(repo)).toEqual([]);
  expect(await resolve(viewed)).toMatchObject({
    colour: undefined,
    hint: expect.stringContaining("not the reviewer's"),
  });
  expect((await resolve(unviewed)).colour).toBeUndefined();
});

it("keeps views private, and removes those that are old or whose comment is deleted", async () => {
  const { repo, agent, view } = await start();
  const [deletedHere, deletedElsewhere] = [await view(), await view(), await view()];
  const modes = [dirname(keptFiles(repo)[0]), ...keptFiles(repo)].map((path) => statSync(path).mode & 0o077);
  expect(new Set(modes)).toEqual(new Set([0]));

  await repo.send("DELETE", `/comments/${deletedHere.id}`, {});
  expect(keptPictures(repo)).toHaveLength(2);
  const { comments } = JSON.parse(readFileSync(repo.file, "utf8"));
  repo.store(comments.map((each) => (each.id === deletedElsewhere.id ? { ...each, withdrawn: true } : each)));
  await agent.call("list_comments");
  expect(keptPictures(repo)).toHaveLength(1);

  repo.store(comments.slice(2));
  utimesSync(keptPictures(repo)[0], 1, 1);
  await runBin("maple", ["list"], { cwd: repo.dir });
  expect(keptPictures(repo)).toEqual([]);
});
