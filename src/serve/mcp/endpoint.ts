import { createMcpHandler } from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { offerTools } from "../../mcp/offer.ts";
import { refuse } from "../../route/errors.ts";
import type { Team } from "../team.ts";
import { clientOfSession, endKey, SESSION_HEADER, sessionBegunBy } from "./agent.ts";
import { toolRunner } from "./call.ts";
import { memoryOf } from "./memory.ts";
import { openPresence } from "./presence.ts";
import { HTTP_INSTRUCTIONS, HTTP_TOOLS } from "./tools.ts";
import type { McpVisit } from "./visit.ts";

/** Proxies commonly drop a connection that is silent for 30 s. */
const KEEP_ALIVE_MS = 10_000;

const cancellationSchema = z.object({
  method: z.literal("notifications/cancelled"),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
});

export type McpEndpoint = (request: Request, body: unknown, visit: Omit<McpVisit, "session">) => Promise<Response>;

function refuseMethod(): Response {
  const reason = "This is an MCP endpoint, which takes POST. Give its address to an agent as a streamable HTTP server.";
  const response = refuse(405, { error: "method_not_allowed", reason });
  response.headers.set("allow", "POST");
  return response;
}

/** Speaks MCP to a caller who has been let in. Each request has a server of its own, which knows that caller alone. */
export function openEndpoint(team: Team): McpEndpoint {
  const presence = openPresence(team);
  const runnerFor = toolRunner(team, presence);

  function handlerFor(visit: McpVisit) {
    const options = {
      instructions: HTTP_INSTRUCTIONS,
      // Otherwise clients hold a stream open to hear of changes that never come.
      capabilities: { tools: { listChanged: false } },
      knownClient: clientOfSession(visit.session),
    };
    return createMcpHandler(() => offerTools(HTTP_TOOLS, options, runnerFor(visit)), {
      // Only a stream can be kept alive.
      responseMode: "sse",
      keepAliveMs: KEEP_ALIVE_MS,
      maxSubscriptions: 0,
    });
  }

  return async (request, body, admitted) => {
    const visit = { ...admitted, session: request.headers.get(SESSION_HEADER) ?? undefined };
    const memory = memoryOf(team.storage.registry, visit.caller.project.id);
    if (request.method === "DELETE" && visit.session) {
      await memory.put("ended", endKey(visit), true);
      await presence.endSession(visit);
      return new Response(null, { status: 204 });
    }
    if (request.method !== "POST") return refuseMethod();

    // An older client cancels a call with a request of its own, which may reach another server than the call did.
    for (const message of visit.session ? [body].flat() : []) {
      const cancelled = cancellationSchema.safeParse(message).data;
      if (cancelled) await memory.put("ended", endKey(visit, cancelled.params.requestId), true);
    }
    const response = await handlerFor(visit).fetch(request, { parsedBody: body });
    const session = response.ok && sessionBegunBy(body);
    if (session) response.headers.set(SESSION_HEADER, session);
    response.headers.set("cache-control", "no-store, no-transform");
    return response;
  };
}
