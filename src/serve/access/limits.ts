import pLimit, { type LimitFunction } from "p-limit";

export interface Allowance {
  perSecond: number;
  burst: number;
}

export const ALLOWANCES = {
  stranger: { perSecond: 2, burst: 60 },
  /** What is asked without a credential in the ordinary way: scripts, preflights, probes and webhooks. */
  open: { perSecond: 50, burst: 500 },
  reviewer: { perSecond: 20, burst: 200 },
  token: { perSecond: 50, burst: 500 },
} satisfies Record<string, Allowance>;

/** Fewer than the database has connections, so that one client's burst leaves some for the others. */
const AT_ONCE = 4;
/** Longer than any allowance takes to fill again. */
const IDLE_MS = 60_000;

interface Client {
  left: number;
  seenAt: number;
  turns: LimitFunction;
}

export interface Limiter {
  /** Takes from a client's allowance. Gives 0, or else takes nothing and gives the seconds to wait. */
  spend(client: string, allowance: Allowance, cost?: number): number;
  /** Runs a client's request once few enough of its others are running. */
  inTurn<T>(client: string, work: () => Promise<T>): Promise<T>;
}

/** A token bucket for each client, counted by each server for itself. */
export function createLimiter(now = () => performance.now()): Limiter {
  // In order of last use, so the idle ones are at the front.
  const clients = new Map<string, Client>();

  function forgetIdle(): void {
    for (const [name, { seenAt }] of clients) {
      if (now() - seenAt < IDLE_MS) return;
      clients.delete(name);
    }
  }

  return {
    spend(name, { perSecond, burst }, cost = 1) {
      forgetIdle();
      const client = clients.get(name) ?? { left: burst, seenAt: now(), turns: pLimit(AT_ONCE) };
      client.left = Math.min(burst, client.left + ((now() - client.seenAt) / 1000) * perSecond);
      client.seenAt = now();
      clients.delete(name);
      clients.set(name, client);
      if (client.left < cost) return Math.ceil((cost - client.left) / perSecond);
      client.left -= cost;
      return 0;
    },

    inTurn: (name, work) => clients.get(name)?.turns(work) ?? work(),
  };
}
