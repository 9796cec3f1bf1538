import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { toolCaller } from "../support/bins.ts";

/** The official client's options for the revisions with a handshake and a session, and for the one with neither. */
export const REVISIONS = {
  "2025-11-25": { versionNegotiation: { mode: "legacy" } },
  "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
};

/**
 * The official client on a team server's MCP endpoint.
 * `origin` may be a function, which chooses the server for each request as a load balancer does.
 */
export async function connectOverHttp(
  origin,
  token,
  { query = "", name = "test-agent", revision = "2025-11-25", send = fetch } = {},
) {
  const originNow = typeof origin === "function" ? origin : () => origin;
  const path = `/api/maple/mcp${query && `?${query}`}`;
  const client = new Client({ name, version: "1" }, REVISIONS[revision]);
  const transport = new StreamableHTTPClientTransport(new URL(path, originNow()), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
    fetch: (_, init) => send(originNow() + path, init),
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return { client, transport, call: toolCaller(client) };
}

/** Posts JSON-RPC as it is given, and gives the response. */
export function postRpc(origin, token, body, { headers = {}, query = "", signal } = {}) {
  return fetch(`${origin}/api/maple/mcp?${query}`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
    signal,
  });
}

export const toolCall = (name, args, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: args },
});
