import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { type Caller, clientName } from "../../mcp/client.ts";
import { oneLine } from "../../review/describe.ts";
import { digestOf } from "./memory.ts";
import type { McpVisit } from "./visit.ts";

export const SESSION_HEADER = "mcp-session-id";

const handshakeSchema = z.object({
  method: z.literal("initialize"),
  params: z.object({ clientInfo: z.object({ name: z.string(), title: z.optional(z.string()) }) }),
});

/**
 * The id for a session that this message begins, in the revisions that have sessions. It carries the client's name,
 * so no server stores it and it never runs out. It grants nothing, and only tells apart the agents of one token.
 */
export function sessionBegunBy(message: unknown): string | undefined {
  const info = handshakeSchema.safeParse(message).data?.params.clientInfo;
  if (!info) return undefined;
  const names = [info.name, clientName(info)].map((name) => Buffer.from(oneLine(name, 60)).toString("base64url"));
  return [randomUUID(), ...names].join(".");
}

export function clientOfSession(session: string | undefined): Caller["info"] {
  const [, name, title] = session?.split(".").map((part) => Buffer.from(part, "base64url").toString()) ?? [];
  return name ? { name, title } : undefined;
}

export interface HttpAgent {
  /** The same on every server. */
  agent: string;
  name: string;
}

/** A name in the address says most. The newest revision has no sessions, so there a client may be all that is known. */
export function agentOf({ caller: { client }, agentName, session }: McpVisit, { info, meta }: Caller): HttpAgent {
  const name = agentName ?? clientName(info);
  const conversation = agentName ? undefined : (session ?? meta?.sessionId ?? meta?.threadId);
  return { agent: digestOf(client, name, conversation), name };
}

/** What is noted as ended when the client cancels a request or, without one, closes its session. */
export const endKey = ({ caller, session }: McpVisit, requestId?: string | number) =>
  digestOf(caller.client, session, requestId);
