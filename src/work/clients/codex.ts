import { codex } from "../../setup/agents/codex.ts";
import { RUN_TOOLS } from "../run/tools.ts";
import type { HeadlessClient } from "./client.ts";

export const codexClient: HeadlessClient = {
  id: "codex",
  name: "Codex",
  program: "codex",
  cures: {
    install: "Install it with `npm install -g @openai/codex`",
    signIn: "Run `codex login`, or set CODEX_API_KEY to a key that works.",
  },
  launch(_run, { command, args, env, passed }) {
    const server = {
      command,
      args,
      ...Object.fromEntries(Object.entries(env).map(([name, value]) => [`env.${name}`, value])),
      env_vars: passed,
      ...codex.server.defaults,
      enabled: true,
      required: true,
      enabled_tools: RUN_TOOLS,
      default_tools_approval_mode: "approve",
    };
    const settings = {
      ...Object.fromEntries(Object.entries(server).map(([key, value]) => [`mcp_servers.maple.${key}`, value])),
      // With nobody to ask, a command never gets out of the sandbox.
      approval_policy: "never",
      web_search: "disabled",
      "sandbox_workspace_write.network_access": false,
      "sandbox_workspace_write.writable_roots": [],
      "sandbox_workspace_write.exclude_slash_tmp": true,
      "sandbox_workspace_write.exclude_tmpdir_env_var": true,
    };
    // These values are written in TOML as they are in JSON.
    const overrides = Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${JSON.stringify(value)}`]);
    return { args: ["exec", "--json", "--sandbox", "workspace-write", ...overrides, "-"] };
  },
};
