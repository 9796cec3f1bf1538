import { join } from "node:path";
import { expect, it } from "vitest";
import { overlayOf } from "../overlay/site.ts";
import { replayEnv } from "../replay/viewer.ts";
import { runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { exampleRepo, startVite } from "../support/example.ts";
import { tempDir } from "../support/repo.ts";
import { signedInClient } from "./support/clients.ts";
import { edit, maple, read, say, shell } from "./support/steps.ts";
import { openListening, wakeableModel } from "./support/waking.ts";

const newPage = useBrowser();

it("shows a reviewer the agent at work, and then the fix, with nobody at Claude Code's terminal", async () => {
  const project = exampleRepo();
  const init = await runBin("maple", ["init", "--yes", "--agent", "claude"], {
    cwd: project.dir,
    env: { HOME: tempDir() },
  });
  expect(init.code).toBe(0);
  project.commit();
  const { url } = await startVite(project.dir);
  const page = await newPage();
  const ui = overlayOf(page);
  await page.goto(`${url}/orders`);
  const heading = page.locator("h1");
  await heading.waitFor();

  // The model takes no time, so it waits for the reviewer to have seen each stage.
  const afterSeeing = (words, step) => () =>
    ui.root
      .getByText(words, { exact: true })
      .first()
      .waitFor()
      .then(() => step);
  let file;
  const model = await wakeableModel(([id]) => [
    afterSeeing("Agent is working", maple("get_comment_context", { id })),
    ({ result }) => {
      file = join(project.dir, /"code":\{"path":"([^"]+)"/.exec(result)[1]);
      return read(file);
    },
    () => edit(file, "<h1>Orders</h1>", "<h1>All orders</h1>"),
    () => maple("view_comment", { id, baseUrl: url }),
    afterSeeing("Agent is checking the fix", shell('git commit -am "Name the page"')),
    () => maple("resolve_comment", { id, sha: "HEAD", note: "Renamed it." }),
  ]);
  const client = await signedInClient("claude", { project, model, env: replayEnv() });
  // What an agent may edit and run is its user's choice, which init leaves alone.
  await openListening(client, model, ["--permission-mode=acceptEdits", "--allowedTools=Bash(git commit:*)"]);

  await ui.comment(heading, 'Call this "All orders"');
  await page.getByRole("heading", { name: "All orders" }).waitFor({ timeout: 60_000 });
  await ui.root.getByRole("button", { name: /^Comment 1, Resolved/ }).click({ timeout: 60_000 });
  await ui.root.getByRole("img", { name: "After" }).waitFor();
  expect(project.git("log", "-1", "--format=%s")).toBe("Name the page");
}, 180_000);

it("has Claude Code fix what a check found, once it is asked to, and the next check clears the pin", async () => {
  const project = exampleRepo();
  const env = replayEnv();
  const run = (...args) => runBin("maple", args, { cwd: project.dir, env: { ...env, HOME: tempDir() } });
  expect((await run("init", "--yes", "--agent", "claude")).code).toBe(0);
  project.commit();
  const { url } = await startVite(project.dir);
  const check = async () => JSON.parse((await run("check", `${url}/settings`, "--comment", "--json")).stdout);
  expect((await check()).pins.added).toBe(1);

  let file;
  let checked;
  const model = await wakeableModel(([id]) => [
    maple("get_comment_context", { id }),
    ({ result }) => {
      file = join(project.dir, /"code":\{"path":"([^"]+)"/.exec(result)[1]);
      return read(file);
    },
    () => edit(file, "width: 92", "minWidth: 92"),
    shell('git commit -am "Let the button grow"'),
    maple("check_page", { id, baseUrl: url }),
    ({ result }) => {
      checked = result;
      return say("It fits now.");
    },
  ]);
  const client = await signedInClient("claude", { project, model, env });
  await openListening(client, model, ["--permission-mode=acceptEdits", "--allowedTools=Bash(git commit:*)"]);
  await run("send", "1");
  await expect.poll(() => checked, { timeout: 90_000 }).toContain('"commentsFault":"gone"');
  expect(await check()).toMatchObject({ findings: [], pins: { added: 0, resolved: 1 } });
}, 180_000);
