import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir } from "../support/repo.ts";
import { AGENT_FILES, asAgent, configOf, readConfig } from "./as-agent.ts";
import { contentsOf, manifest, project, storedComment, storeFile, VITE_CONFIG } from "./project.ts";

const ALL = ["--agent", Object.keys(AGENT_FILES).join()];
const GITHUB = { MAPLE_STORE: "github", MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "web" };
const CLAUDE_HOOK = `node "\${CLAUDE_PROJECT_DIR}/.agents/maple.cjs" maple-stop-hook`;
const WAKE_HOOK = { type: "command", command: `${CLAUDE_HOOK} --wake`, asyncRewake: true, timeout: 604_800 };

it("sets up Claude Code when it finds no agent, and changes nothing the second time", async () => {
  const { dir, git, maple, read } = project({ ".vscode/extensions.json": "{}" });
  const before = contentsOf(dir);
  const dry = await maple(["init", "--dry-run"]);
  expect(dry.stdout).toContain("+export default defineConfig({ plugins: [maple()] });");
  const unasked = await maple(["init"]);
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
  expect(contentsOf(dir)).toEqual(before);

  expect((await maple(["init", "--yes"])).code).toBe(0);
  expect(
    git("status", "--short", "-uall")
      .split("\n")
      .map((line) => line.split(" ").at(-1)),
  ).toEqual([
    "vite.config.js",
    ".agents/maple.cjs",
    ".claude/settings.json",
    ".claude/skills/maple-review/SKILL.md",
    ".claude/skills/setup-maple-agent-loop/SKILL.md",
    ".claude/skills/setup-maple-org/SKILL.md",
    ".mcp.json",
  ]);
  expect(read(".claude/skills/maple-review/SKILL.md")).toMatch(/^---\nname: maple-review\n/);
  const after = contentsOf(dir);
  expect((await maple(["init", "--yes"])).stdout).toContain("Nothing to change.");
  expect(contentsOf(dir)).toEqual(after);
});

it("writes the skills once where one agent's folder is a link to another's", async () => {
  const { dir, maple } = project({ ".agents/skills/own/SKILL.md": "Own", ".claude/settings.json": "{}" });
  symlinkSync("../.agents/skills", join(dir, ".claude/skills"));
  expect(await maple(["init", "--yes", ...ALL])).toMatchObject({ code: 0 });
  expect(existsSync(join(dir, ".claude/skills/maple-review/SKILL.md"))).toBe(true);
});

it("starts each agent's server and hook from a subfolder of a worktree that has no node_modules", async () => {
  const app = "apps/it's $HOME 100%";
  const { git, commit, maple, write } = project(
    {
      "package.json": '{ "workspaces": ["apps/*"] }',
      [`${app}/package.json`]: manifest("vite", "maple-loop"),
      [`${app}/index.html`]: "",
    },
    { installedIn: app, branch: "main" },
  );
  await maple(["init", "--yes", ...ALL]);
  commit();
  const root = join(tempDir(), "worktree");
  git("worktree", "add", "-b", "feature", root);
  expect(existsSync(join(root, app, "vite.config.mjs"))).toBe(true);
  write(storeFile(storedComment()));
  const sub = join(root, "docs/deep");
  mkdirSync(sub, { recursive: true });

  const blocks = {
    claude: { decision: "block" },
    cursor: { followup_message: expect.stringContaining("loc_000000000001") },
    codex: { decision: "block" },
    gemini: { decision: "deny" },
    vscode: { decision: "block", hookSpecificOutput: { decision: "block" } },
  };
  // What the shell has for other tools must not move either of them to another store.
  const env = { GITHUB_TOKEN: "unrelated", MAPLE_GITHUB_OWNER: "other", TMPDIR: tempDir() };
  for (const [agent, block] of Object.entries(blocks)) {
    expect(asAgent(root, { agent, cwd: sub, env }).stop(), agent).toMatchObject(block);
    // Cursor may start a server in the home folder.
    const { call } = await asAgent(root, { agent, cwd: agent === "cursor" ? tempDir() : sub, env }).connect();
    expect((await call("list_comments")).json, agent).toMatchObject([{ id: "loc_000000000001" }]);
  }
});

it("handles each agent's traps on the GitHub store, and writes no token or absolute path", async () => {
  const { dir, git, maple } = project();
  git("remote", "add", "origin", "https://user:in-the-remote@github.com/acme/web.git");
  await maple(["init", "--yes", "--store", "github", ...ALL], { env: { GITHUB_TOKEN: "in-the-shell" } });
  const written = contentsOf(dir);
  expect(JSON.stringify(written)).not.toMatch(/in-the-shell|in-the-remote|maple-test-/);

  const tokens = { claude: ":-", gemini: ":-", cursor: "env:", vscode: "env:" };
  for (const agent of Object.keys(AGENT_FILES)) {
    const { server, hook } = configOf(dir, agent);
    const token = tokens[agent] && (tokens[agent] === "env:" ? `\${env:GITHUB_TOKEN}` : `\${GITHUB_TOKEN:-}`);
    // Gemini CLI's entry goes on to name every variable that it could withhold, each by its own reference.
    const isPassedOn = ([name, value]) => agent === "gemini" && name !== "GITHUB_TOKEN" && value === `\${${name}:-}`;
    const env = Object.fromEntries(Object.entries(server.env).filter((entry) => !isPassedOn(entry)));
    expect(env, agent).toEqual({ ...GITHUB, GITHUB_TOKEN: token });
    for (const [name, value] of Object.entries(GITHUB)) expect(hook.command).toContain(` ${name}=${value}`);
  }
  expect(configOf(dir, "codex").server.env_vars).toEqual(expect.arrayContaining(["GITHUB_TOKEN", "MAPLE_BRANCH"]));
  expect(configOf(dir, "codex").server.tool_timeout_sec).toBeGreaterThan(60);
  expect(configOf(dir, "gemini").hook).toMatchObject({ timeout: 30_000, env: { GITHUB_TOKEN: `\${GITHUB_TOKEN:-}` } });
  expect(readConfig(dir, ".cursor/hooks.json")).toMatchObject({ version: 1, hooks: { stop: [{ loop_limit: 8 }] } });

  await maple(["init", "--yes"]);
  expect(contentsOf(dir)).toEqual(written);
  await maple(["init", "--yes", "--store", "file"]);
  expect(configOf(dir, "codex").server.env.MAPLE_STORE).toBe("file");
  expect(configOf(dir, "codex").hook.command).toMatch(/ --agent codex MAPLE_STORE=file$/);
});

it("allows every tool but start_solo, says so, and names the agents that cannot be woken", async () => {
  const { dir, maple } = project();
  const said = (await maple(["init", "--yes", ...ALL])).stdout.replace(/\s+/g, " ");
  const { tools } = await (await asAgent(dir).connect()).client.listTools();
  const names = tools.map(({ name }) => name).filter((name) => name !== "start_solo");

  const claude = readConfig(dir, ".claude/settings.json");
  expect(claude.permissions.allow.toSorted()).toEqual(names.map((name) => `mcp__maple__${name}`).sort());
  expect(claude.enabledMcpjsonServers).toEqual(["maple"]);
  expect(configOf(dir, "codex").server.tools).toEqual(
    Object.fromEntries(names.map((name) => [name, { approval_mode: "approve" }])),
  );
  expect(configOf(dir, "gemini").server.trust).toBe(true);
  expect(said.match(/(?<=now lets ).*?(?= run the review's tools without asking)/g)).toEqual([
    "Claude Code",
    "Codex",
    "Gemini CLI",
  ]);
  expect(said.match(/(?<=- )[\w ]+(?= cannot be woken [^`]+`[\w -]+maple work`)/g)).toEqual([
    "Cursor",
    "Gemini CLI",
    "VS Code",
  ]);
});

it("keeps a stricter choice about a tool or the server", async () => {
  const server = { command: "maple-mcp" };
  const permissions = { allow: ["Edit"], ask: ["mcp__maple__resolve_comment"], deny: ["mcp__maple__view_comment"] };
  const { dir, maple, write } = project({
    ".claude/settings.json": JSON.stringify({ permissions, disabledMcpjsonServers: ["maple"] }),
    ".gemini/settings.json": JSON.stringify({ mcpServers: { maple: { ...server, trust: false } } }),
    ".codex/config.toml": `[mcp_servers.maple]
command = "maple-mcp"

[mcp_servers.maple.tools.resolve_comment]
approval_mode = "prompt"
`,
  });
  expect((await maple(["init", "--yes"])).stdout).not.toMatch(/lets\s+Gemini|by hand/);
  const claude = readConfig(dir, ".claude/settings.json");
  const allowed = ["list_comments", "wait_for_comments", "get_comment_context", "check_page", "reply_to_comment"];
  expect(claude.permissions).toEqual({
    ...permissions,
    allow: ["Edit", ...allowed.map((name) => `mcp__maple__${name}`)],
  });
  expect(claude.enabledMcpjsonServers).toBeUndefined();
  expect(configOf(dir, "gemini").server.trust).toBe(false);
  expect(configOf(dir, "codex").server.tools).toMatchObject({
    resolve_comment: { approval_mode: "prompt" },
    reply_to_comment: { approval_mode: "approve" },
  });

  write({
    ".codex/config.toml": '[mcp_servers.maple]\ncommand = "maple-mcp"\ndefault_tools_approval_mode = "prompt"\n',
  });
  await maple(["init", "--yes"]);
  expect(configOf(dir, "codex").server.tools).toBeUndefined();
});

it("tells the waking hook from the stop hook, in whichever order they stand", async () => {
  const hooks = [{ type: "command", command: "MAPLE_HOOK=off npx maple-stop-hook --wake", timeout: 60 }];
  const { dir, maple } = project({ ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks }] } }) });
  await maple(["init", "--yes"]);
  expect(readConfig(dir, ".claude/settings.json").hooks.Stop).toEqual([
    { hooks: [{ ...WAKE_HOOK, command: `MAPLE_HOOK=off ${WAKE_HOOK.command}`, timeout: 60 }] },
    { hooks: [{ type: "command", command: `${CLAUDE_HOOK} MAPLE_STORE=file`, timeout: 30 }] },
  ]);
  expect((await maple(["init", "--yes"])).stdout).toContain("Nothing to change.");
});

describe("files that people have edited", () => {
  it("keeps a byte-order mark, CRLF, comments, trailing commas and other entries", async () => {
    const settings = [
      "\uFEFF{",
      "\t// Ours",
      '\t"permissions": { "allow": ["mcp__maple"] },',
      '\t"enabledMcpjsonServers": ["maple"],',
      '\t"hooks": {',
      '\t\t"Stop": [',
      '\t\t\t{ "hooks": [{ "type": "command", "command": "lint" }] }, // first',
      "\t\t],",
      "\t},",
      "}",
    ];
    const { dir, maple, read } = project({ ".claude/settings.json": settings.join("\r\n") });
    await maple(["init", "--yes"]);
    const lines = read(".claude/settings.json").split("\r\n");
    expect([...lines.slice(0, 7), ...lines.slice(-3)]).toEqual(settings);
    const added = lines.slice(7, -3);
    const nextEvent = added.splice(added.indexOf("\t\t],"), 2);
    expect(nextEvent).toEqual(["\t\t],", '\t\t"StopFailure": [']);
    for (const line of added) expect(line).toMatch(/^\t{3,}[^\n]+$/);
    expect(asAgent(dir).stop()).toEqual({});
  });

  it("changes only the commands of the original's entries, and keeps their store", async () => {
    const env = { MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "web", GITHUB_TOKEN: `\${GITHUB_TOKEN}` };
    const command = "MAPLE_GITHUB_OWNER=acme MAPLE_GITHUB_REPO=web npx -y -p @maple-kit/mcp maple-stop-hook";
    const { dir, maple } = project({
      ".mcp.json": JSON.stringify({
        mcpServers: { review: { command: "npx", args: ["-y", "-p", "@maple-kit/mcp", "maple-mcp"], env } },
      }),
      ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
    });
    await maple(["init", "--yes"]);
    expect(readConfig(dir, ".mcp.json").mcpServers).toEqual({
      review: { command: "node", args: expect.any(Array), env: { ...env, ...GITHUB } },
    });
    const variables = "MAPLE_STORE=github MAPLE_GITHUB_OWNER=acme MAPLE_GITHUB_REPO=web";
    expect(readConfig(dir, ".claude/settings.json").hooks.Stop).toMatchObject([
      { hooks: [{ command: `${CLAUDE_HOOK} ${variables}` }, WAKE_HOOK] },
    ]);
    expect(readConfig(dir, ".claude/settings.json").permissions.allow).toContain("mcp__review__resolve_comment");
  });

  it("prints the lines to add to a config that it cannot follow, and does the rest", async () => {
    const config = 'export { default } from "./shared.js";\n';
    const { maple, read } = project({ "vite.config.js": config });
    const { code, stdout } = await maple(["init", "--yes"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/vite\.config\.js .*by hand:\s+import \{ maple \} from "maple-loop\/vite";/);
    expect(read("vite.config.js")).toBe(config);
    expect(read(".mcp.json")).toContain("maple-mcp");
  });

  it.each([
    ['{\n"mcpServers": {', "is not valid JSON (line 2"],
    [Buffer.from("\uFEFF{}", "utf16le"), "is not saved as UTF-8"],
  ])("names a damaged file, and leaves it alone", async (content, cause) => {
    const { git, maple } = project({ ".mcp.json": content });
    expect(await maple(["init", "--yes"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`.mcp.json ${cause}`),
    });
    expect(git("status", "--short", ".mcp.json")).toBe("");
  });

  it("never prints a token from a line that it changes", async () => {
    const { maple } = project({ ".mcp.json": '{"mcpServers":{"other":{"env":{"API_TOKEN":"very-secret"}}}}' });
    const { stdout } = await maple(["init", "--dry-run"]);
    expect(stdout).toContain("API_TOKEN");
    expect(stdout).not.toContain("very-secret");
  });
});

it("finds the agents in use, and leaves the choice among a workspace's apps to the user", async () => {
  const app = (name) => ({
    [`apps/${name}/package.json`]: manifest("vite"),
    [`apps/${name}/vite.config.js`]: VITE_CONFIG,
  });
  const { dir, maple, read } = project(
    { "package.json": manifest("maple-loop"), "pnpm-workspace.yaml": "", "GEMINI.md": "", ...app("a"), ...app("b") },
    { installedIn: "." },
  );
  const { stdout } = await maple(["init", "--yes"]);
  expect(stdout).toContain("several apps (apps/a, apps/b)");
  expect(stdout).toContain("pnpm exec maple doctor");
  expect(existsSync(join(dir, ".mcp.json"))).toBe(false);
  const settings = read(".gemini/settings.json");

  await maple(["init", "--yes"], { cwd: "apps/b" });
  expect([read("apps/a/vite.config.js"), read(".gemini/settings.json")]).toEqual([VITE_CONFIG, settings]);
  expect(read("apps/b/vite.config.js")).toContain("[maple()]");
});

it("writes nothing when GitHub is chosen and there is no remote", async () => {
  const { git, maple } = project();
  expect(await maple(["init", "--yes", "--store", "github"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--repo"),
  });
  expect(git("status", "--short")).toBe("");
});

it("adds the route and the gate's workflow on request, once", async () => {
  const { maple, read } = project(
    {
      "package.json": '{ "workspaces": ["web"] }',
      "pnpm-lock.yaml": "",
      "web/package.json": manifest("next", "maple-loop"),
    },
    { installedIn: "web" },
  );
  const flags = ["init", "--yes", "--repo", "acme/web", "--route", "--workflow"];
  await maple(flags);
  expect(read("web/app/api/maple/[...path]/route.maple.js")).toContain("maple-loop/preview-route");
  expect(read(".github/workflows/maple-gate.yml")).toMatch(/working-directory: "\.\/web".*gate --publish/s);
  expect(read(".github/workflows/maple-gate-trigger.yml")).toContain("pull_request:");
  expect((await maple(flags)).stdout).toContain("Nothing to change.");
});
