import { randomUUID } from "node:crypto";
import { CLAIM_MS } from "../../agent/presence/attendance.ts";
import type { Claimant } from "../../agent/session.ts";
import { inTurn } from "../../queue/in-turn.ts";
import { claimKey, holderOf } from "../../review/presence.ts";
import { HEARTBEAT_MS } from "../../stores/board.ts";
import type { Store } from "../../stores/store.ts";
import type { Team } from "../team.ts";
import { endKey, type HttpAgent } from "./agent.ts";
import { memoryOf } from "./memory.ts";
import type { McpVisit } from "./visit.ts";

/** An agent is still shown as listening for this long after a wait, in which its model decides on the next call. */
const BETWEEN_WAITS_MS = 15_000;

/** One agent on one branch, as far as this server has heard from it. */
interface Seat extends HttpAgent {
  id: string;
  branch: string;
  store: Store;
  visit: McpVisit;
  waits: number;
  /** Set for a while after a wait has been answered. */
  lingering?: NodeJS.Timeout | undefined;
  claims: Set<string>;
  claimedAtMs: number;
  heartbeat: NodeJS.Timeout;
}

/**
 * Keeps agents on their boards, since they have no process of their own to do it. Each server repeats the waits and the
 * claims that came to it, under an entry of its own. The entries of one agent count as one, and lapse with their server.
 */
export function openPresence({ storage, stopping }: Team) {
  const seats = new Map<string, Seat>();
  const keyOf = ({ agent, branch }: Pick<Seat, "agent" | "branch">) => `${agent} ${branch}`;

  async function post(seat: Seat): Promise<void> {
    const { id, agent, name, branch, store, claims } = seat;
    const listening = seat.waits > 0 || seat.lingering !== undefined;
    if (!listening && claims.size === 0) {
      clearInterval(seat.heartbeat);
      if (seats.get(keyOf(seat)) === seat) seats.delete(keyOf(seat));
      return store.agents.remove(branch, id);
    }
    const posted = [...claims].map((key) => ({ key, stage: "working" as const }));
    const present = await store.agents.post(branch, { id, agent, name, listening, claims: posted });
    // The board has left out those that another agent was first to claim.
    for (const other of present) if (other.agent !== agent) for (const { key } of other.claims) claims.delete(key);
  }

  /** It never throws: an agent that cannot be shown can still work. */
  const tell = (seat: Seat) => inTurn(`seat ${seat.id}`, () => post(seat)).catch(() => {});

  function stopLingering(seat: Seat): void {
    clearTimeout(seat.lingering);
    seat.lingering = undefined;
  }

  async function dropEndedClaims({ visit, store, branch, claims, claimedAtMs }: Seat): Promise<void> {
    if (claims.size === 0) return;
    const memory = memoryOf(storage.registry, visit.caller.project.id);
    const hasLapsed = Date.now() - claimedAtMs > CLAIM_MS;
    if (hasLapsed || !(await visit.stillAdmitted()) || (await memory.get("ended", endKey(visit))))
      return claims.clear();
    const before = [...claims];
    const current = new Set((await store.read(branch)).comments.map(claimKey));
    for (const key of before) if (!current.has(key)) claims.delete(key);
  }

  async function repeat(seat: Seat): Promise<void> {
    await dropEndedClaims(seat).catch(() => {});
    await tell(seat);
  }

  function seatOf(who: HttpAgent, visit: McpVisit, store: Store, branch: string): Seat {
    const key = keyOf({ ...who, branch });
    const seat: Seat = seats.get(key) ?? {
      ...who,
      id: randomUUID(),
      branch,
      store,
      visit,
      waits: 0,
      claims: new Set(),
      claimedAtMs: 0,
      heartbeat: setInterval(() => repeat(seat), HEARTBEAT_MS).unref(),
    };
    seats.set(key, Object.assign(seat, { store, visit }));
    return seat;
  }

  stopping.addEventListener("abort", () => {
    for (const seat of seats.values()) {
      clearInterval(seat.heartbeat);
      stopLingering(seat);
    }
  });

  return {
    /** Shows an agent as listening. Gives what ends that, at once or after the pause between two waits. */
    listen(who: HttpAgent, visit: McpVisit, store: Store, branch: string) {
      const seat = seatOf(who, visit, store, branch);
      const isShown = seat.waits > 0 || seat.lingering !== undefined;
      seat.waits++;
      stopLingering(seat);
      if (!isShown) tell(seat);
      return async ({ isStillThere }: { isStillThere: boolean }): Promise<void> => {
        seat.waits--;
        stopLingering(seat);
        if (!isStillThere) return tell(seat);
        seat.lingering = setTimeout(() => {
          stopLingering(seat);
          tell(seat);
        }, BETWEEN_WAITS_MS).unref();
      };
    },

    claimant(who: HttpAgent, visit: McpVisit, store: Store): Claimant {
      const present: Claimant["present"] = (branch, justRead) => store.agents.list(branch, justRead).catch(() => []);
      return {
        agent: who.agent,
        present,
        async claim(branch, comments, { review } = {}) {
          const others = await present(branch, review?.present);
          const free = comments.filter((comment) => (holderOf(comment, others)?.agent ?? who.agent) === who.agent);
          if (free.length === 0) return [];
          const seat = seatOf(who, visit, store, branch);
          for (const comment of free) seat.claims.add(claimKey(comment));
          seat.claimedAtMs = Date.now();
          await tell(seat);
          return free.filter((comment) => seat.claims.has(claimKey(comment)));
        },
      };
    },

    /** Gives up the claims of a session that its client has closed. Other servers do so at their next heartbeat. */
    async endSession(visit: McpVisit): Promise<void> {
      for (const seat of [...seats.values()].filter((each) => endKey(each.visit) === endKey(visit))) {
        seat.claims.clear();
        stopLingering(seat);
        await tell(seat);
      }
    },
  };
}

export type HttpPresence = ReturnType<typeof openPresence>;
