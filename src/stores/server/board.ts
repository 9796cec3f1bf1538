import * as z from "zod/mini";
import { isMapleError } from "../../review/error.ts";
import { type AgentPresence, presenceSchema } from "../../review/presence.ts";
import type { AgentBoard } from "../board.ts";
import type { ServerCall, ServerClient } from "./client.ts";

/** A server from before boards logs each request for one, and may be upgraded under a running agent. */
const ASK_AGAIN_MS = 300_000;

const answerSchema = z.object({ agents: z.array(presenceSchema) });

/** A team server's board. On a server that has none, it is always empty. */
export function serverBoard(client: ServerClient, watch: AgentBoard["watch"]): AgentBoard {
  let absentUntilMs = 0;

  async function ask(call: ServerCall): Promise<AgentPresence[]> {
    if (Date.now() < absentUntilMs) return [];
    try {
      const answer = await client.json("/store/agents", { ...call, mayBeMissing: true });
      return answerSchema.safeParse(answer).data?.agents ?? [];
    } catch (error) {
      if (!isMapleError(error) || error.code !== "not_found") throw error;
      absentUntilMs = Date.now() + ASK_AGAIN_MS;
      return [];
    }
  }

  return {
    writesRarely: false,
    watch,
    list: (branch) => ask({ query: { branch } }),
    post: (branch, presence) =>
      ask({ query: { branch }, post: { contentType: "application/json", body: JSON.stringify(presence) } }),
    async remove(branch, id) {
      await ask({ method: "DELETE", query: { branch, id } });
    },
  };
}
