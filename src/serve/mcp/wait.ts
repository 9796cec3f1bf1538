import type { Answer } from "../../agent/answer.ts";
import { branchOfCall } from "../../agent/session.ts";
import { waitForComments } from "../../agent/wait.ts";
import type { ToolCall } from "../../mcp/tool.ts";
import { MapleError } from "../../review/error.ts";
import type { Team } from "../team.ts";
import { endKey, type HttpAgent } from "./agent.ts";
import { followCursor } from "./cursors.ts";
import type { Memory } from "./memory.ts";
import type { HttpPresence } from "./presence.ts";
import type { McpVisit } from "./visit.ts";

/** How long a wait can outlast its token, or its cancellation on another server. It delivers nothing in that time. */
const CHECK_EVERY_MS = 2_000;
const MAX_WAITS_PER_TOKEN = 100;

const RESTARTING = "The team server is restarting. Call wait_for_comments again with this cursor.";

interface WaitCall extends Pick<ToolCall, "session" | "receipts" | "signal"> {
  visit: McpVisit;
  who: HttpAgent;
  memory: Memory;
  requestId: string | number;
}

type WaitArguments = Parameters<typeof waitForComments>[2];

/** Throws if the wait's answer must not be sent, or would not be read. */
async function assertStillWanted({ visit, memory, requestId }: WaitCall): Promise<void> {
  // A wait goes on through an outage, in which there is nothing to deliver either.
  if (!(await visit.stillAdmitted().catch(() => true))) {
    throw new MapleError("token_revoked", {
      kind: "unauthenticated",
      problem: "This token has been revoked, so the wait has ended.",
      fix: "Ask an owner of the team server for a new one.",
    });
  }
  if (visit.session && (await memory.get("ended", endKey(visit, requestId)).catch(() => false))) {
    throw new MapleError("cancelled", { kind: "conflict", problem: "The wait was cancelled.", fix: "Wait again." });
  }
}

/** `wait_for_comments` on a server that may stop meanwhile, and that the next wait may not reach. */
export function waiter({ stopping, log }: Team, presence: HttpPresence) {
  /** What ends each open wait, by token. */
  const open = new Map<string, Set<AbortController>>();
  stopping.addEventListener("abort", () => {
    for (const waits of open.values()) for (const wait of waits) wait.abort();
  });

  async function follow(args: WaitArguments, call: WaitCall, over: AbortSignal): Promise<Answer> {
    const { session, receipts, visit, who, memory } = call;
    const branch = branchOfCall(session, args.branch);
    const { cursors, cursor, share } = await followCursor(memory, branch, args.cursor);
    const stopListening = presence.listen(who, visit, session.store, branch);
    let isStillThere = false;
    try {
      const { json, hints } = await waitForComments(session, { cursors, receipts }, { ...args, cursor }, over);
      const next = await share(json.cursor, (error) => log("warn", "cursor_not_stored", { error }));
      await assertStillWanted(call);
      await receipts.noteRead(json.comments);
      isStillThere = !over.aborted;
      const isCutShort = json.status === "timeout" && stopping.aborted;
      return { json: { ...json, cursor: next }, hints: isCutShort ? [RESTARTING] : hints };
    } finally {
      const told = stopListening({ isStillThere });
      // The storage closes once the last answer is out.
      if (stopping.aborted) await told;
    }
  }

  return async (args: WaitArguments, call: WaitCall): Promise<Answer> => {
    const { client } = call.visit.caller;
    const waits = open.get(client) ?? new Set();
    if (waits.size >= MAX_WAITS_PER_TOKEN) {
      throw new MapleError("too_many_waits", {
        kind: "rate_limited",
        problem: `This token has ${MAX_WAITS_PER_TOKEN} waits open already.`,
        fix: "Wait again when one of them has ended, or give this agent a token of its own.",
      });
    }
    const over = new AbortController();
    const end = () => over.abort();
    open.set(client, waits.add(over));
    call.signal.addEventListener("abort", end);
    if (call.signal.aborted || stopping.aborted) end();
    const check = setInterval(() => assertStillWanted(call).catch(end), CHECK_EVERY_MS);
    try {
      return await follow(args, call, over.signal);
    } finally {
      clearInterval(check);
      waits.delete(over);
      if (waits.size === 0) open.delete(client);
    }
  };
}
