import { rmSync } from "node:fs";
import { join } from "node:path";
import { stringify as toToml } from "smol-toml";
import { expect, it } from "vitest";
import { gateAppEnv, previewEnv, startPreview } from "../github/preview.ts";
import { binPath } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { listen } from "../support/listen.ts";
import { AGENT_FILES } from "./as-agent.ts";
import { project } from "./project.ts";

/** The codes of what is broken and of the notes. Each must come with its cure, and decide the exit code. */
async function diagnose({ maple }, env = {}) {
  const { code, stdout } = await maple(["doctor", "--json"], { env });
  const { findings } = JSON.parse(stdout);
  const codes = (level) => [...new Set(findings.filter((each) => each.level === level).map((each) => each.code))];
  expect(findings.filter(({ level, fix }) => level !== "ok" && !fix)).toEqual([]);
  expect(code).toBe(codes("broken").length ? 1 : 0);
  expect(stdout).not.toMatch(/gh[ps]_[0-9a-f]{20}/);
  return { broken: codes("broken"), notes: codes("note"), findings };
}

/** Claude Code's files, written by hand as the original Maple's users did. */
function byHand(serverEnv, hookEnv = {}) {
  const inline = Object.entries(hookEnv).map((pair) => pair.join("="));
  const command = [...inline, "node", JSON.stringify(binPath("maple-stop-hook"))].join(" ");
  return project({
    ".mcp.json": JSON.stringify({
      mcpServers: { maple: { command: "node", args: [binPath("maple-mcp")], env: serverEnv } },
    }),
    ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
  });
}

const reference = (name) => `\${${name}}`;
const TOKEN = { GITHUB_TOKEN: reference("GITHUB_TOKEN") };

async function onGitHub(serverEnv = {}) {
  const github = await startFakeGitHub();
  const token = github.addUser("developer");
  const pull = github.openPull();
  return {
    github,
    pull,
    env: { GITHUB_TOKEN: token },
    app: byHand({ ...github.env(), ...TOKEN, ...serverEnv }, github.env()),
  };
}

it("finds nothing broken before set-up or after it, for all five agents", async () => {
  const app = project();
  expect(await diagnose(app)).toMatchObject({ broken: [], notes: ["no_build_plugin", "no_agent", "page_not_checked"] });
  await app.maple(["init", "--yes", "--agent", Object.keys(AGENT_FILES).join()]);
  const { findings, ...levels } = await diagnose(app);
  expect(levels).toEqual({ broken: [], notes: ["cannot_wake", "page_not_checked"] });
  expect(findings.filter(({ fix }) => fix?.includes("maple work")).map(({ subject }) => subject)).toEqual([
    "Cursor",
    "Gemini CLI",
    "VS Code",
  ]);
  expect(findings.filter(({ code }) => /^(mcp|hook)_runs$/.test(code))).toHaveLength(10);
});

it("finds the faults of a project on files", async () => {
  const app = project();
  await app.maple(["init", "--yes", "--agent", "cursor"]);
  const broken = async (env) => (await diagnose(app, env)).broken;
  expect(await broken({ MAPLE_BRANCH: "57" })).toEqual(["branch_is_number"]);
  expect(await broken({ TMPDIR: join(app.dir, "package.json") })).toEqual(["count_unwritable"]);
  expect((await diagnose(app, { MAPLE_HOOK: "off", MAPLE_BRANCH: "other" })).notes).toEqual([
    "hook_off",
    "cannot_wake",
    "branches_differ",
    "page_not_checked",
  ]);

  const hooks = app.read(".cursor/hooks.json");
  app.write({ ".cursor/hooks.json": hooks.replace(" MAPLE_STORE", " MAPLE_BRANCH=other MAPLE_STORE") });
  expect(await broken()).toEqual(["branches_differ"]);
  app.write({ ".cursor/hooks.json": hooks.replace(" --agent cursor", ""), ".maple/feature/comments.json": "{" });
  expect((await broken()).sort()).toEqual(["hook_fails", "store_damaged", "wrong_dialect"]);
  rmSync(join(app.dir, ".maple"), { recursive: true });
  app.write({ ".cursor/hooks.json": hooks, ".maple": "" });
  expect(await broken()).toContain("store_unwritable");
  rmSync(join(app.dir, ".maple"));
  rmSync(join(app.dir, "node_modules"), { recursive: true });
  app.write({ ".mcp.json": "{ not json" });
  expect((await broken()).sort()).toEqual(["bad_settings", "not_installed"]);
  rmSync(join(app.dir, ".agents/maple.cjs"));
  expect((await broken()).sort()).toEqual(["bad_settings", "no_launcher"]);
});

it("finds settings that an agent would refuse or cannot run, and agents that read different stores", async () => {
  const app = project();
  await app.maple(["init", "--yes", "--agent", "claude,gemini,vscode"]);
  const [gemini, vscode] = [".gemini/settings.json", ".vscode/mcp.json"].map((file) => JSON.parse(app.read(file)));
  gemini.hooks.AfterAgent[0].hooks[0].timeout = 1;
  gemini.mcpServers.maple.command = "no-such-program";
  vscode.servers.maple.env.GITHUB_TOKEN = reference("input:token");
  app.write({
    ".mcp.json": `// Ours\n${app.read(".mcp.json")}`,
    ".claude/settings.json": "{}",
    ".gemini/settings.json": JSON.stringify(gemini),
    ".vscode/mcp.json": JSON.stringify(vscode),
  });
  app.git("checkout", "--detach");
  const { broken, notes, findings } = await diagnose(app);
  expect([broken, notes]).toEqual([
    ["refused_syntax", "mcp_fails", "hook_fails"],
    ["no_hook", "cannot_wake", "asks_for_input", "no_branch", "page_not_checked"],
  ]);
  expect(findings.find(({ code }) => code === "hook_fails").message).toContain("counts in milliseconds");

  const { github, env, app: mixed } = await onGitHub();
  await mixed.maple(["init", "--yes", "--agent", "cursor", "--store", "file"]);
  github.addComment(1, "developer", "```maple\n{\n```");
  const other = await diagnose(mixed, { ...env, MAPLE_GATE_TOKEN: "ghs_expired" });
  expect(other.notes).toEqual(expect.arrayContaining(["agents_differ", "shell_differs"]));
  expect(other.broken).toContain("review_unreadable");
  expect(other.findings.filter(({ level, fix }) => level === "broken" && /MAPLE_GATE_TOKEN/.test(fix))).toHaveLength(1);
});

it("finds a hook that sees other variables than the server, and a literal variable", async () => {
  const { github, env, app } = await onGitHub();
  expect((await diagnose(app, env)).broken).toEqual([]);
  expect(github.comments).toEqual([]);
  expect((await diagnose(byHand({ ...github.env(), ...TOKEN }), env)).broken).toEqual(["stores_differ"]);
  expect((await diagnose(app)).broken).toEqual(["unexpanded_variable", "missing_variable"]);
});

it("tells a token that the agent holds back from one that is not set", async () => {
  const { github, env } = await onGitHub();
  const app = project({
    ".gemini/settings.json": JSON.stringify({
      mcpServers: { maple: { command: "node", args: [binPath("maple-mcp")], env: github.env() } },
    }),
  });
  const cure = async (shell) =>
    (await diagnose(app, shell)).findings.find(({ code }) => code === "missing_variable").fix;
  expect(await cure(env)).toContain("the agent does not pass it on");
  expect(await cure({})).toContain("gh auth token");
});

it("finds a waking hook that is missing, or that the agent would wait for", async () => {
  const app = byHand({ MAPLE_STORE: "file" });
  expect((await diagnose(app)).notes).toContain("no_wake_hook");
  await app.maple(["init", "--yes"]);
  expect(await diagnose(app)).toMatchObject({ broken: [], notes: ["page_not_checked"] });
  app.write({ ".claude/settings.json": app.read(".claude/settings.json").replace("asyncRewake", "other") });
  expect((await diagnose(app)).broken).toEqual(["wake_hook_blocks"]);
});

it("names each variable that the shell has and an agent withholds, until init passes it on", async () => {
  const { github, env } = await onGitHub();
  const server = { command: "node", args: [binPath("maple-mcp")], env: github.env() };
  const app = project({
    ".gemini/settings.json": JSON.stringify({ mcpServers: { maple: { ...server, env: { ...server.env, ...TOKEN } } } }),
    ".codex/config.toml": toToml({ mcp_servers: { maple: { ...server, env_vars: ["GITHUB_TOKEN"] } } }),
  });
  const shell = {
    ...env,
    MAPLE_TRUSTED_AUTHORS: "designer",
    MAPLE_HOOK: "on",
    MAPLE_BROWSER: undefined,
    AWS_SECRET_ACCESS_KEY: "for-other-tools",
  };
  const withheld = async (more) =>
    (await diagnose(app, { ...shell, ...more })).findings
      .filter(({ code, level }) => code === "variable_withheld" && level === "broken")
      .map(({ subject, message }) => [subject, message.match(/\b(MAPLE|AWS)_\w+/g)]);
  expect(await withheld()).toEqual([
    ["Codex", ["MAPLE_TRUSTED_AUTHORS", "MAPLE_HOOK"]],
    ["Gemini CLI", ["MAPLE_TRUSTED_AUTHORS"]],
  ]);

  await app.maple(["init", "--yes"]);
  const bucket = { MAPLE_S3_URL: await listen(() => new Response()), AWS_ACCESS_KEY_ID: "made-up" };
  // With GITHUB_SHA, Gemini CLI takes itself to be in GitHub Actions, and withholds nearly everything.
  expect(await withheld({ ...bucket, GITHUB_SHA: app.head })).toEqual([]);
  app.write({ ".codex/config.toml": app.read(".codex/config.toml").replace('"AWS_ACCESS_KEY_ID", ', "") });
  expect(await withheld(bucket)).toEqual([["Codex", ["AWS_ACCESS_KEY_ID"]]]);
});

it("finds a token that cannot see, write or push, and a branch with no pull request", async () => {
  const { github, pull, env, app } = await onGitHub();
  const withToken = (token) => diagnose(app, { GITHUB_TOKEN: token });
  const blind = await withToken(github.addUser("stranger", { permission: "none" }));
  expect(blind.findings.find(({ subject, level }) => level === "broken" && /Store/.test(subject)).message).toContain(
    "404",
  );
  const readOnly = github.addToken("developer", { permissions: { pull_requests: "read" } });
  expect((await withToken(readOnly)).broken).toEqual(["token_cannot_write"]);
  expect((await withToken(github.addUser("reader", { permission: "read" }))).notes).toContain("token_cannot_push");
  pull.state = "closed";
  expect(await diagnose(app, env)).toMatchObject({ broken: [], notes: expect.arrayContaining(["no_pull_request"]) });
});

it("finds a wrong MAPLE_URL, a protected one, gateRefresh off, and both gate settings at once", async () => {
  const { github, env, app } = await onGitHub();
  const broken = async (origin, more) =>
    (await diagnose(app, { ...env, MAPLE_URL: `${origin}/api/maple`, ...more })).broken;
  const good = await startPreview(previewEnv(github, gateAppEnv(github.addApp())));
  expect(await broken(good)).toEqual([]);
  expect(await broken(`${good}/shop`)).toEqual(["wrong_url"]);
  expect(await broken(await listen(() => new Response("Sign in", { status: 401 })))).toEqual(["preview_protected"]);
  expect(await broken(await startPreview(previewEnv(github)))).toEqual(["gate_refresh_off"]);
  const unset = await listen(() => Response.json({ error: "missing_variable", reason: "Set it." }, { status: 500 }));
  expect(await broken(unset)).toEqual(["route_fails"]);
  expect(await broken(good, { MAPLE_GATE_TOKEN: "ghs_x" })).toEqual(["two_gate_publishers"]);
});
