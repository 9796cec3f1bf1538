import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { reviewedRepo } from "../core/review.ts";
import { previewEnv, reviewerAt, startPreview } from "../github/preview.ts";
import { overlayOf } from "../overlay/site.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { connectAgent, runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";
import {
  areAnyRunning,
  colourOf,
  lateWorkDone,
  painted,
  postWithScreenshot,
  SCREENSHOT,
  startDevServer,
  WINDOW,
} from "./after.ts";
import { replayEnv } from "./viewer.ts";

const newPage = useBrowser();

/** Holds up whoever calls `wait` until `open` is called. */
function barrier() {
  const gate = { isReached: false };
  const opened = new Promise((resolve) => {
    gate.open = resolve;
  });
  gate.wait = () => {
    gate.isReached = true;
    return opened;
  };
  return gate;
}

it("shows the reviewer a picture that was taken after the MCP server was closed, with no reload", async () => {
  const [example, page] = await Promise.all([startExample(), newPage()]);
  const ui = overlayOf(page);
  await page.goto(`${example.url}/orders`);
  await page.locator("tbody tr").first().waitFor();
  await ui.comment(page.locator("h1"));
  await ui.pin(1).waitFor();
  const file = join(example.dir, "src/theme.css");
  writeFileSync(file, `${readFileSync(file, "utf8")}\nh1 { color: red }\n`);
  example.commit();
  await ui.pin(1).click();

  const env = replayEnv();
  const agent = await connectAgent({ cwd: example.dir, env });
  const [{ id }] = (await agent.call("list_comments")).json;
  expect((await agent.call("resolve_comment", { id, sha: "HEAD" })).json.resolution.attachments).toBeUndefined();
  await agent.client.close();
  const browsers = await lateWorkDone(id, env);
  await ui.root.getByRole("img", { name: "After" }).waitFor();
  expect([browsers.length, areAnyRunning(browsers)]).toEqual([1, false]);
});

it.each([
  ["nothing happens", () => {}, { status: "resolved" }, 2],
  [
    "the reviewer rejects the fix",
    (repo, id) => repo.send("PATCH", `/comments/${id}`, { status: "needs_reverify" }),
    { status: "needs_reverify" },
    1,
  ],
  [
    "the reviewer deletes the comment",
    (repo, id) => repo.send("DELETE", `/comments/${id}`, {}),
    { withdrawn: true },
    0,
  ],
  ["the code is edited", (repo) => writeFiles(repo.dir, painted("red")), { status: "resolved" }, 1],
])("answers `maple resolve` first, and then does right if %s meanwhile", async (_, meanwhile, expected, pictures) => {
  const repo = await reviewedRepo(painted("white"));
  const [server, env, page] = [await startDevServer(repo.dir), replayEnv(), barrier()];
  server.beforePage = page.wait;
  const { id } = await postWithScreenshot(repo, { url: server.url });
  repo.commit(painted("blue"));
  const { resolution } = JSON.parse((await runBin("maple", ["resolve", id, "--json"], { cwd: repo.dir, env })).stdout);
  await expect.poll(() => page.isReached).toBe(true);
  await meanwhile(repo, id);
  const media = join(dirname(repo.file), "media");
  const mediaChangedAt = statSync(media).mtimeMs;
  page.open();
  expect(areAnyRunning(await lateWorkDone(id, env))).toBe(false);

  const [comment] = JSON.parse(readFileSync(repo.file, "utf8")).comments;
  expect(comment).toMatchObject(expected);
  expect(readdirSync(media)).toHaveLength(pictures);
  // A picture that is no longer wanted is not stored even for a moment.
  expect(statSync(media).mtimeMs > mediaChangedAt).toBe(pictures === 2);
  expect(comment.resolution?.attachments?.length ?? 0).toBe(pictures === 2 ? 1 : 0);
  if (!comment.withdrawn) expect(comment.resolution).toMatchObject({ at: resolution.at, by: resolution.by });
});

it("attaches through a team server, and opens only a port that says it serves this checkout", async () => {
  const repo = tempRepo(painted("blue"));
  const team = await startTeamServer();
  const token = await team.addProject("shop");
  const reviewer = caller(team.origin, await team.admin("token", "add", "shop", "--name", "reviewer"));
  const env = { ...replayEnv(), ...team.agentEnv(token) };
  async function afterFrom({ url }) {
    const fields = { picture: SCREENSHOT, anchor: { selector: "#subject" }, context: { ...WINDOW, url } };
    const { id } = await reviewer.comment("feature", "Too pale", fields);
    await runBin("maple", ["resolve", id], { cwd: repo.dir, env });
    await lateWorkDone(id, env);
    const { comments } = (await reviewer("GET", "/comments?branch=feature")).json;
    const key = comments.find((comment) => comment.id === id).resolution.attachments?.[0].key;
    return key && colourOf((await reviewer("GET", `/media/${key}?branch=feature`)).bytes);
  }
  const stranger = await startDevServer(repo.dir, { hasRoute: false });
  expect([await afterFrom(stranger), stranger.pages]).toEqual([undefined, 0]);
  expect(await afterFrom(await startDevServer(repo.dir))).toBe("blue");
});

it("resolves on GitHub while the upload hangs, and then adds each picture without a post", async () => {
  const github = await startFakeGitHub();
  const repo = tempRepo(painted("blue"));
  github.openPull({ head: repo.head });
  github.addUser("reviewer");
  github.addRepository("shots");
  const media = { MAPLE_MEDIA_REPO: "acme/shots", MAPLE_MEDIA_TOKEN: github.addUser("media") };
  const reviewer = reviewerAt(await startPreview(previewEnv(github, media)), github);
  await reviewer.signIn("reviewer");
  const attachments = [{ ...(await reviewer.send("POST", "/media", SCREENSHOT, "image/png")).json, source: "capture" }];
  const draft = { body: "Too pale", anchor: { selector: "#subject" }, context: WINDOW, attachments };
  const ids = [];
  for (let count = 0; count < 3; count++) ids.push((await reviewer.send("POST", "/comments", draft)).json.id);

  const env = { ...replayEnv(), ...github.env(github.addUser("developer")), ...media };
  const [agent, server] = await Promise.all([connectAgent({ cwd: repo.dir, env }), startDevServer(repo.dir)]);
  await agent.call("view_comment", { id: ids[0], baseUrl: server.url });
  const upload = barrier();
  github.intercept(async (request, next) => {
    if (request.method !== "GET" && request.url.includes("/shots/")) await upload.wait();
    return next();
  });
  const posts = github.comments.map(({ id }) => id);
  const { hints } = await agent.call("resolve_comment", { id: ids[0], sha: "HEAD" });
  expect(hints.join()).toContain("is being uploaded");
  await expect.poll(() => upload.isReached).toBe(true);
  upload.open();
  for (const id of ids.slice(1)) await agent.call("resolve_comment", { id, sha: "HEAD" });
  for (const id of ids) await lateWorkDone(id, env);

  const { comments } = (await reviewer.send("GET", "/comments")).json;
  expect(comments.map(({ status, resolution }) => [status, resolution.attachments?.length])).toEqual(
    ids.map(() => ["resolved", 1]),
  );
  expect([github.comments.map(({ id }) => id), server.pages]).toEqual([posts, 3]);
});
