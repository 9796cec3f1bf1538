/** @jsxImportSource hono/jsx */
import { ROUTE_PATH } from "../../../route/core.ts";
import { Copyable } from "./copyable.tsx";

/** `token` is set just after one was made. */
export function AgentSettings({ origin, token }: { origin: string; token: string | undefined }) {
  const route = origin + ROUTE_PATH;
  const secret = token ?? "TOKEN";
  const overHttp = { type: "http", url: `${route}/mcp`, headers: { Authorization: `Bearer ${secret}` } };
  return (
    <details open={token !== undefined}>
      <summary>An agent’s settings</summary>
      <div class="stack">
        <Copyable
          label="Variables for an agent that has maple-loop installed, or for CI"
          text={`MAPLE_STORE=server\nMAPLE_URL=${route}\nMAPLE_TOKEN=${secret}`}
        />
        <Copyable
          label="MCP settings for a cloud agent, with nothing installed. Do not commit the token."
          text={JSON.stringify({ mcpServers: { maple: overHttp } }, null, 2)}
        />
        <Copyable
          label="Claude Code"
          text={`claude mcp add --transport http maple ${route}/mcp --header "Authorization: Bearer ${secret}"`}
        />
        <Copyable
          label="Codex, with the token in MAPLE_TOKEN"
          text={`codex mcp add maple --url ${route}/mcp --bearer-token-env-var MAPLE_TOKEN`}
        />
      </div>
    </details>
  );
}
