import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { connectAgent, ROOT } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir, tempRepo } from "../support/repo.ts";
import { asAgent, readConfig } from "./as-agent.ts";
import { project, storedComment, storeFile } from "./project.ts";

/** The plugin as Claude Code has it: a copy of its folder, with nothing around it. */
function installPlugin() {
  const folder = join(tempDir(), "plugin cache");
  const { source } = readConfig(ROOT, ".claude-plugin/marketplace.json").plugins[0];
  cpSync(join(ROOT, source), folder, { recursive: true });
  const expand = (text) => text.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/, folder);
  const server = readConfig(folder, ".mcp.json").mcpServers.maple;
  const [hook] = readConfig(folder, "hooks/hooks.json").hooks.Stop[0].hooks;
  return {
    folder,
    connect: (cwd, env) => connectAgent({ cwd, env, command: server.command, args: server.args.map(expand) }),
    stop(cwd, env = {}, payload = {}) {
      const input = JSON.stringify({ session_id: cwd, cwd, ...payload });
      const { stdout } = spawnSync(expand(hook.command), { shell: true, input, env: { ...process.env, ...env } });
      return JSON.parse(stdout);
    },
  };
}

it("works from a copy of its folder on a project's files, with nothing installed there", async () => {
  const plugin = installPlugin();
  expect(readdirSync(join(plugin.folder, "skills"))).toHaveLength(3);
  const { dir } = tempRepo(storeFile(storedComment()));
  const env = { GITHUB_TOKEN: "ghp_for_another_tool" };
  const { call, client } = await plugin.connect(dir, env);
  expect((await client.listTools()).tools).toHaveLength(8);
  expect(plugin.stop(dir, env).decision).toBe("block");
  const [{ id }] = (await call("list_comments")).json;
  expect((await call("get_comment_context", { id })).json.comment.id).toBe(id);
  expect((await call("view_comment", { id, baseUrl: "http://127.0.0.1:9" })).error).toContain("npm ci");
  await call("resolve_comment", { id, sha: "HEAD" });
  expect(plugin.stop(dir, env)).toEqual({});
});

it("allows the same tools as init, and wakes with the same settings", async () => {
  const { dir, maple } = project();
  await maple(["init", "--yes"]);
  const own = readConfig(dir, ".claude/settings.json");
  const plugin = installPlugin();
  const { PreToolUse, Stop } = readConfig(plugin.folder, "hooks/hooks.json").hooks;
  const { tools } = await (await plugin.connect(dir)).client.listTools();
  const allowed = tools.filter(({ name }) =>
    new RegExp(PreToolUse[0].matcher).test(`mcp__plugin_maple_maple__${name}`),
  );
  expect(allowed.map(({ name }) => `mcp__maple__${name}`).sort()).toEqual(own.permissions.allow.toSorted());
  expect(Stop[0].hooks[1]).toEqual({ ...own.hooks.Stop[0].hooks[1], command: expect.stringMatching(/ --wake$/) });
});

it("reads GitHub given the three variables, and is silent with neither those nor a review", async () => {
  const plugin = installPlugin();
  const github = await startFakeGitHub();
  const { dir } = tempRepo();
  github.openPull();
  const env = github.env(github.addUser("developer"));
  const fence = JSON.stringify({ version: 1, branch: "feature", comments: [storedComment({ id: "gh_1_1" })] });
  github.addComment(1, "developer", `\`\`\`maple\n${fence}\n\`\`\``);
  expect((await (await plugin.connect(dir, env)).call("list_comments")).json).toMatchObject([{ id: "gh_1_1" }]);
  expect([plugin.stop(dir), plugin.stop(tempDir()), plugin.stop(dir, github.env())]).toEqual([{}, {}, {}]);
});

it("counts a stop once when init's hook runs too", async () => {
  const plugin = installPlugin();
  const { dir, maple } = project(storeFile(storedComment()));
  await maple(["init", "--yes"]);
  const env = { TMPDIR: tempDir() };
  const own = asAgent(dir, { env });
  const decisions = Array.from({ length: 9 }, (_, turn) => {
    const payload = { stop_hook_active: turn > 0 };
    return [plugin.stop(dir, env, payload).decision, own.stop(payload).decision];
  });
  expect(decisions).toEqual([...Array(8).fill(["block", "block"]), [undefined, undefined]]);
});
