import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/bins.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";
import { signedInClient } from "./support/clients.ts";
import { startModel } from "./support/model.ts";
import { FIXED_LINE, PICTURE, plainProject, SOURCE } from "./support/project.ts";
import { maple, say } from "./support/steps.ts";
import { fixingModel, openListening } from "./support/waking.ts";

/** This repository's marketplace, with the plugin as `scripts/ready.js --agents` built it from the present source. */
function marketplace() {
  const repo = tempRepo({}, "main");
  for (const folder of [".claude-plugin", "plugin"])
    cpSync(join(ROOT, folder), join(repo.dir, folder), { recursive: true });
  rmSync(join(repo.dir, "plugin/dist"), { recursive: true });
  cpSync(join(ROOT, ".build/plugin"), join(repo.dir, "plugin"), { recursive: true });
  repo.commit();
  return repo.dir;
}

/** Installs the plugin by the manual's two commands, and then removes the marketplace, so that only a copy can run. */
async function installPlugin(client) {
  const folder = marketplace();
  // Claude Code runs a plugin in place if its marketplace is a folder, so git is told to find this address there.
  const url = "https://127.0.0.1/maple.git";
  writeFiles(client.home, { ".gitconfig": `[url "file://${folder}"]\n\tinsteadOf = ${url}\n` });
  for (const args of [
    ["marketplace", "add", url],
    ["install", "maple@maple-loop"],
  ]) {
    const { code, stdout, stderr } = await client.start("claude", "plugin", ...args).exited;
    expect(code, stdout + stderr).toBe(0);
  }
  rmSync(folder, { recursive: true });
}

/** The script that each of the client's living Node processes runs. */
function scriptsOf(client) {
  return client.processes().flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8")
        .split("\0")
        .filter((arg) => arg.endsWith(".mjs"));
    } catch {
      return [];
    }
  });
}

// Claude Code runs `npm ci` for the plugin's Playwright, which is to fail at once where there is no registry.
const env = { npm_config_offline: "true" };

it("blocks, shows the picture and resolves from Claude Code's copy, in a project with nothing installed", async () => {
  const project = await plainProject();
  const { id } = await project.comment();
  let scripts;
  const model = await startModel([
    say("Hello."),
    maple("get_comment_context", { id }),
    () => {
      scripts = scriptsOf(client);
      return maple("resolve_comment", { id, sha: project.commit({ [SOURCE]: `${FIXED_LINE}\n` }) });
    },
  ]);
  const client = await signedInClient("claude", { project, model, env });
  await installPlugin(client);
  expect(await client.headless("Say hello.")).toMatchObject({ code: 0 });

  const [, blocked, shown] = model.requests;
  expect(blocked.prompt).toContain(id);
  expect(shown.images).toEqual([PICTURE]);
  expect(project.comments()).toMatchObject([{ status: "resolved" }]);
  expect(scripts).toEqual([expect.stringContaining(join(client.home, ".claude/plugins/cache/"))]);
});

it("wakes an idle Claude Code, which resolves with no question asked", async () => {
  const project = await plainProject();
  const model = await fixingModel(project);
  const client = await signedInClient("claude", { project, model, env });
  await installPlugin(client);
  // In this mode Claude Code asks about every tool that nothing allows.
  await openListening(client, model, ["--permission-mode", "default"]);
  await project.comment();
  await expect.poll(project.comments, { timeout: 60_000 }).toMatchObject([{ status: "resolved" }]);
});

it("allows neither start_solo nor a tool that the user's own rules ask about", async () => {
  const ask = ["mcp__plugin_maple_maple__list_comments"];
  const project = await plainProject({ ".claude/settings.json": JSON.stringify({ permissions: { ask } }) });
  const model = await startModel([maple("start_solo", { previewUrl: "http://127.0.0.1:9" }), maple("list_comments")]);
  const client = await signedInClient("claude", { project, model, env });
  await installPlugin(client);
  await client.headless("Look at the review.");
  expect(model.requests.slice(1).map(({ result }) => result)).toEqual([
    expect.stringMatching(/requested permissions.*start_solo/),
    expect.stringMatching(/requested permissions.*list_comments/),
  ]);
});
