import { CLIENT_INFO_META_KEY, McpServer, type ServerContext, type ServerOptions } from "@modelcontextprotocol/server";
import { version } from "../../package.json";
import type { Answer } from "../agent/answer.ts";
import { answerCall, fitToClient } from "./call.ts";
import type { Caller } from "./client.ts";
import type { McpTool, ToolCall } from "./tool.ts";

/** Runs a tool with whatever this kind of server has for it. */
export type RunTool = (
  tool: McpTool,
  args: Record<string, unknown>,
  call: Pick<ToolCall, "signal" | "progress"> & { caller: Caller },
) => Promise<Answer>;

interface OfferOptions extends ServerOptions {
  /** The client, where its handshake was with another instance. */
  knownClient?: Caller["info"];
}

function callerOf({ server }: McpServer, { mcpReq }: ServerContext, knownClient: Caller["info"]): Caller {
  // The newest protocol has no handshake, and names the client in each request.
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const info = envelope[CLIENT_INFO_META_KEY] as Caller["info"];
  return { info: info ?? server.getClientVersion() ?? knownClient, meta: mcpReq._meta, requestId: mcpReq.id };
}

/** An MCP server with these tools, for any transport. */
export function offerTools(tools: McpTool[], { knownClient, ...options }: OfferOptions, run: RunTool): McpServer {
  const server = new McpServer({ name: "maple", version }, options);
  for (const tool of tools) {
    const { name, description, input, annotations } = tool;
    server.registerTool(name, { description, inputSchema: input, annotations }, async (args, context) => {
      const caller = callerOf(server, context, knownClient);
      const result = await answerCall(context, (call) => run(tool, args, { ...call, caller }));
      return fitToClient(result, caller.info?.name);
    });
  }
  return server;
}
