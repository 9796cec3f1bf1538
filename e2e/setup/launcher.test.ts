import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir, writeFiles } from "../support/repo.ts";
import { AGENT_FILES, asAgent, configOf } from "./as-agent.ts";
import { contentsOf, manifest, project, storedComment, storeFile } from "./project.ts";

const AGENTS = Object.keys(AGENT_FILES);
const LAUNCHER = ".agents/maple.cjs";

async function commentIds(agent) {
  const { call } = await agent.connect();
  return (await call("list_comments")).json.map(({ id }) => id);
}

/** Replaces the installed package with one whose hook prints the variables and arguments that reached it. */
function installEcho(dir) {
  rmSync(join(dir, "node_modules"), { recursive: true });
  writeFiles(join(dir, "node_modules/maple-loop"), {
    "package.json": '{ "bin": { "maple-stop-hook": "echo.cjs" } }',
    "echo.cjs": "console.log(JSON.stringify({ env: process.env, args: process.argv.slice(2) }));",
  });
}

it("reads the branch of a worktree that has no launcher, inside the main checkout or outside it", async () => {
  const { dir, git, maple, write } = project({}, { branch: "main" });
  const [inside, outside] = [join(dir, ".claude/worktrees/a b"), join(tempDir(), "a b")];
  git("worktree", "add", "-b", "feature", inside);
  git("worktree", "add", "-b", "other", outside);
  await maple(["init", "--yes", "--agent", "claude,codex"]);
  write(storeFile(storedComment()));
  const env = { TMPDIR: tempDir() };
  expect(await commentIds(asAgent(dir, { cwd: inside }))).toEqual(["loc_000000000001"]);
  expect(asAgent(dir, { cwd: inside, env }).stop().decision).toBe("block");
  expect(asAgent(dir, { cwd: outside, env }).stop()).toEqual({});
  expect(asAgent(dir, { agent: "codex", cwd: outside, env }).stop()).toEqual({});
});

it("starts from a subfolder outside git, in a path that a shell would act on", async () => {
  const { dir, maple } = project();
  rmSync(join(dir, ".git"), { recursive: true });
  await maple(["init", "--yes", "--agent", "claude,codex"]);
  const root = join(tempDir(), "it's $HOME 100%");
  renameSync(dir, root);
  const cwd = join(root, "docs/deep");
  mkdirSync(cwd, { recursive: true });
  const { client } = await asAgent(root, { cwd }).connect();
  expect((await client.listTools()).tools).toHaveLength(8);
  for (const agent of ["claude", "codex"]) expect(asAgent(root, { agent, cwd }).stop()).toEqual({});
  expect((await maple(["doctor"], { cwd: relative(dir, root) })).code).toBe(0);
});

it("finds the main checkout's package when the settings are in a subfolder of the repository", async () => {
  const { dir, git, commit, maple } = project(
    { "web/package.json": manifest("maple-loop"), "web/CLAUDE.md": "" },
    { installedIn: "web", branch: "main" },
  );
  await maple(["init", "--yes"], { cwd: "web" });
  commit();
  const worktree = join(tempDir(), "worktree");
  git("worktree", "add", "-b", "feature", worktree);
  installEcho(join(dir, "web"));
  expect(asAgent(join(worktree, "web")).stop().env.MAPLE_STORE).toBe("file");
});

it("passes the hook's variables as text, and says what to do when Maple is not installed", async () => {
  const authors = "a[bot], \"b\" 'c' `id` %PATH% !x & ; | \\u0041 é\n{1,2}";
  const env = { MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "web", MAPLE_TRUSTED_AUTHORS: authors };
  const { dir, maple } = project({
    ".cursor/mcp.json": JSON.stringify({ mcpServers: { maple: { command: "maple-mcp", env } } }),
  });
  await maple(["init", "--yes"]);
  expect((await maple(["init", "--yes"])).stdout).toContain("Nothing to change.");
  installEcho(dir);
  for (const shell of ["sh", "bash"]) {
    expect(asAgent(dir, { agent: "cursor", shell }).stop()).toMatchObject({ env, args: ["--agent", "cursor"] });
  }
  rmSync(join(dir, "node_modules"), { recursive: true });
  expect(asAgent(dir, { agent: "cursor" }).stop).toThrow(/exited with 1:\n.* is not installed in .*Install the/);
});

it("keeps a formatter's changes to the launcher, follows a moved install, and leaves a stranger's file alone", async () => {
  const { maple, read, write } = project({ ".gitignore": "node_modules\n.agents\n.mcp.json\n" });
  const { stdout } = await maple(["init", "--yes"]);
  for (const file of [LAUNCHER, ".mcp.json"]) expect(stdout).toContain(`Git ignores ${file}`);
  const formatted = read(LAUNCHER).replaceAll('"', "'").replaceAll("\n", "\r\n");
  write({ [LAUNCHER]: formatted.replace("INSTALLED_IN = '.'", "INSTALLED_IN = 'web'") });
  await maple(["init", "--yes"]);
  expect(read(LAUNCHER)).toBe(formatted.replace("INSTALLED_IN = '.'", 'INSTALLED_IN = "."'));

  write({ [LAUNCHER]: "// Ours\n" });
  expect(await maple(["init", "--yes"])).toMatchObject({ code: 1, stdout: expect.stringContaining("not Maple's") });
  expect(read(LAUNCHER)).toBe("// Ours\n");
});

describe("settings whose commands are whole programs for node -e", () => {
  /** The exact files that Maple 0.1.0 wrote for all five agents, by their paths. */
  const released = (store) =>
    JSON.parse(readFileSync(new URL(`fixtures/inline-commands-${store}.json`, import.meta.url), "utf8"));

  it("still run, and doctor starts them", async () => {
    // Cursor's commands have every part that the other agents' have, and a folder to change to.
    const files = Object.entries(released("file")).filter(([path]) => path.startsWith(".cursor/"));
    const { dir, maple } = project(Object.fromEntries(files));
    const { findings } = JSON.parse((await maple(["doctor", "--json"])).stdout);
    expect(findings.filter(({ level }) => level === "broken")).toEqual([]);
    expect(findings.map(({ code }) => code)).toEqual(expect.arrayContaining(["mcp_runs", "hook_runs"]));
    rmSync(join(dir, "node_modules"), { recursive: true });
    expect((await maple(["doctor", "--json"])).stdout).toContain('"not_installed"');
  });

  it.each([
    ["file", ["--store", "file"]],
    ["github", ["--repo", "acme/web"]],
  ])("become what a first init writes, on the %s store", async (store, flags) => {
    const [upgraded, fresh] = [project(released(store)), project()];
    await Promise.all([
      upgraded.maple(["init", "--yes"]),
      fresh.maple(["init", "--yes", "--agent", AGENTS.join(), ...flags]),
    ]);
    // In VS Code's file, the keys end up in another order.
    const settingsOf = ({ dir, read }) => ({
      ...contentsOf(dir),
      ".github/hooks/maple.json": JSON.parse(read(".github/hooks/maple.json")),
    });
    expect(settingsOf(upgraded)).toEqual(settingsOf(fresh));
    expect((await upgraded.maple(["init", "--yes"])).stdout).toContain("Nothing to change.");
  });

  it("keep the variables and settings that their user added", async () => {
    const files = released("file");
    const gemini = JSON.parse(files[".gemini/settings.json"]);
    const [hook] = gemini.hooks.AfterAgent[0].hooks;
    const inline = hook.command.replace("const git", () => "process.env.MAPLE_BRANCH='a\\u0024b';const git");
    Object.assign(hook, { command: `env FIRST="$(echo a b)" MAPLE_TRUSTED_AUTHORS=ann ${inline}`, timeout: 45_000 });
    Object.assign(gemini.mcpServers.maple, { cwd: "src", env: { MAPLE_STORE: "file", MAPLE_BROWSER: "edge" } });
    const { dir, maple, read, write } = project({ ".gemini/settings.json": JSON.stringify(gemini, null, 2) });

    await maple(["init", "--yes"]);
    expect(configOf(dir, "gemini")).toMatchObject({
      server: {
        cwd: "src",
        args: ["-e", expect.stringContaining(LAUNCHER), "maple-mcp"],
        env: gemini.mcpServers.maple.env,
      },
      hook: { timeout: 45_000 },
    });
    write({
      ".gemini/settings.json": read(".gemini/settings.json").replace('u0024b\\""', () => 'u0024b\\" LAST=$FROM_SHELL"'),
    });
    expect((await maple(["init", "--yes"])).stdout).toContain("Nothing to change.");
    installEcho(dir);
    expect(asAgent(dir, { agent: "gemini", env: { FROM_SHELL: "c" } }).stop().env).toMatchObject({
      FIRST: "a b",
      MAPLE_TRUSTED_AUTHORS: "ann",
      MAPLE_STORE: "file",
      MAPLE_BRANCH: "a$b",
      LAST: "c",
    });
  });
});
