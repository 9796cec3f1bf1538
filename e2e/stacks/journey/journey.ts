import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { previewEnv } from "../../github/preview.ts";
import { replayEnv } from "../../replay/viewer.ts";
import { connectAgent, runBin } from "../../support/bins.ts";
import { startFakeGitHub } from "../../support/fake-github.ts";
import { tempDir } from "../../support/repo.ts";
import { createApp, hangUp, tracesIn } from "../app.ts";
import { reviewEveryPage } from "./review.ts";
import { startAppServer, startStaticHost } from "./servers.ts";

/** What only Maple's own code has. A route's file leaves its path in a build, and answers 404 there. */
const MAPLE_CODE = /data-maple|maple-use|__maple|maple\/overlay|maple-overlay|maple-loop|MAPLE_/;

/** A copy of a fixture that has no Maple in it, after `maple init`. */
export async function initialisedApp({ fixture, serve }) {
  const app = createApp(fixture);
  const args = ["init", "--yes", "--agent", "claude", ...(serve ? ["--route"] : [])];
  const { code, stdout, stderr } = await runBin("maple", args, { cwd: app.dir, env: { HOME: tempDir() } });
  expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: "" });
  expect(stdout).not.toMatch(/by hand/i);
  app.git("add", "-A");
  app.git("commit", "-qm", "Add Maple");
  return { ...app, head: app.git("rev-parse", "HEAD") };
}

/** `doctor` must see the page's overlay, its route, its app, and sources that are in the checkout. */
async function expectHealthyPage(app, address) {
  const env = { HOME: tempDir(), ...replayEnv() };
  const { stdout, stderr } = await runBin("maple", ["doctor", address, "--json"], { cwd: app.dir, env });
  const findings = JSON.parse(stdout || "{}").findings?.filter(({ subject }) => subject.startsWith("Page")) ?? [];
  const passed = findings.filter(({ level }) => level === "ok").map(({ code }) => code);
  expect(passed, stdout + stderr).toEqual(
    expect.arrayContaining(["overlay", "route", "sources", "source_files", "app"]),
  );
}

const serveBuild = (stack, app, env) =>
  stack.serve ? startAppServer(app, stack.serve, env) : startStaticHost(join(app.dir, stack.output[0]), env);

/** Serves the app's build as the preview of a pull request, and reviews it. */
export async function reviewPreview(stack, app, page) {
  const github = await startFakeGitHub();
  github.openPull({ head: app.head });
  github.addUser("reviewer");
  github.addRepository("shots");
  const media = { MAPLE_MEDIA_REPO: "acme/shots", MAPLE_MEDIA_TOKEN: github.addUser("media") };
  const preview = await serveBuild(stack, app, previewEnv(github, media));
  const env = { ...replayEnv(), ...github.env(github.addUser("developer")), ...media };
  const agent = await connectAgent({ cwd: app.dir, env });
  await reviewEveryPage({ stack, app, page, url: preview.url, agent, github });
  return preview;
}

/**
 * Takes a small app through `init`, a review in development, a review of its served preview, and a production build.
 *
 * - `dev(port)`, `build` and `serve(port)` are Node's arguments. Without `serve`, a static host serves `output[0]`.
 * - `tryPreview(port)` is the stack's own way to look at a build, where the plugin serves the route.
 * - `output` lists the folders that a deployment gets.
 * - `pages` lists `{ path, text, file, tag }`: a click on `text` must lead to the first line with `tag` in `file`.
 * - `list` is `{ path, file, tag }`, a page that fetches `/items.json` in the browser as soon as it can. It shows each
 *   item, of which one is "Apples", or else "Nothing here".
 * - `ownComplaints` matches what the app logs in the browser without Maple too.
 */
export function describeJourney(name, newPage, stack) {
  describe(name, () => {
    it("gives each page's overlay, places, mocked states and replay on the dev server", async () => {
      const app = await initialisedApp(stack);
      const { url } = await startAppServer(app, stack.dev);
      const agent = await connectAgent({ cwd: app.dir, env: replayEnv() });
      await reviewEveryPage({ stack, app, page: await newPage(), url, agent });
    });

    it("gives them on a served preview, and leaves no trace in the production build after it", async () => {
      const app = await initialisedApp(stack);
      const traces = () => stack.output.flatMap((folder) => tracesIn(join(app.dir, folder), MAPLE_CODE));

      await app.run(stack.build, { MAPLE_PREVIEW: "1" });
      expect(traces()).not.toEqual([]);
      const page = await newPage();
      const preview = await reviewPreview(stack, app, page);
      await hangUp(page);
      await expectHealthyPage(app, preview.url + stack.pages[0].path);
      await preview.stop();
      if (stack.tryPreview) {
        const { url } = await startAppServer(app, stack.tryPreview);
        expect(await (await fetch(`${url}/api/maple/context`)).json()).toMatchObject({ branch: "feature" });
      }

      await app.run(stack.build);
      expect(traces()).toEqual([]);
      if (!stack.serve) return;
      const { url } = await serveBuild(stack, app, {});
      expect((await fetch(`${url}/api/maple/context`)).status).toBe(404);
      expect(await (await fetch(url + stack.pages[0].path)).text()).toContain(stack.pages[0].text);
    });
  });
}
