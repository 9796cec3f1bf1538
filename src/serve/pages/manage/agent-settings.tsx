/** @jsxImportSource hono/jsx */
import { ROUTE_PATH } from "../../../route/core.ts";
import { Copyable } from "./copyable.tsx";

const asSettings = (maple: object) => JSON.stringify({ mcpServers: { maple } }, null, 2);

/** The files read the token from a variable, so that they can be committed. `token` is set just after one was made. */
export function AgentSettings({ origin, token }: { origin: string; token: string | undefined }) {
  const route = origin + ROUTE_PATH;
  const url = `${route}/mcp`;
  const secret = token ?? "TOKEN";
  const bearing = (variable: string) => ({ Authorization: `Bearer \${${variable}}` });
  return (
    <details open={token !== undefined}>
      <summary>An agent’s settings</summary>
      <div class="stack">
        <Copyable
          label="Variables, for an agent that has maple-loop installed, or for CI"
          text={`MAPLE_STORE=server\nMAPLE_URL=${route}\nMAPLE_TOKEN=${secret}`}
        />
        <Copyable
          label="MCP address, for an agent with nothing installed. The token is its bearer. Give each agent a token of its own."
          text={url}
        />
        <Copyable
          label="Claude Code"
          text={`claude mcp add --transport http maple ${url} --header "Authorization: Bearer ${secret}"`}
        />
        <details>
          <summary>Settings files that read the token from MAPLE_TOKEN</summary>
          <div class="stack">
            <Copyable
              label="Claude Code: .mcp.json"
              text={asSettings({ type: "http", url, headers: bearing("MAPLE_TOKEN") })}
            />
            <Copyable
              label="Codex: ~/.codex/config.toml"
              text={`[mcp_servers.maple]\nurl = "${url}"\nbearer_token_env_var = "MAPLE_TOKEN"\ndefault_tools_approval_mode = "approve"`}
            />
            <Copyable
              label="Gemini CLI: .gemini/settings.json"
              text={asSettings({ httpUrl: url, headers: { Authorization: "Bearer $MAPLE_TOKEN" }, trust: true })}
            />
            <Copyable
              label="Cursor: .cursor/mcp.json"
              text={asSettings({ url, headers: bearing("env:MAPLE_TOKEN") })}
            />
          </div>
        </details>
      </div>
    </details>
  );
}
