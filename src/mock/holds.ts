import { ALLOWED_WRITES_KEY, recall, remember } from "./tab-storage.ts";

/** A request that would change real data, waiting for the reviewer. */
export interface HeldWrite {
  /** The keys of the calls in it. */
  name: string;
  decide(send: boolean): void;
}

export interface Holds {
  waiting: Set<HeldWrite>;
  /** Whether the request may be sent, once the reviewer has said. */
  ask(name: string, signal?: AbortSignal): Promise<boolean>;
  /** Decides for all that wait under a name. `always` also sends later ones, until the reviewer leaves the mock. */
  decide(name: string, verdict: "send" | "always" | "discard"): void;
}

export function createHolds(changed: () => void, hasOverlay: () => boolean): Holds {
  const waiting = new Set<HeldWrite>();
  const allowed = new Set(recall(ALLOWED_WRITES_KEY)?.split("\n"));
  return {
    waiting,
    async ask(name, signal) {
      signal?.throwIfAborted();
      if (allowed.has(name)) return true;
      if (!hasOverlay()) return confirm(`This page shows mocked data. Send ${name} to the real server?`);
      const send = await new Promise<boolean>((resolve) => {
        const held: HeldWrite = {
          name,
          decide(verdict) {
            waiting.delete(held);
            resolve(verdict);
            changed();
          },
        };
        signal?.addEventListener("abort", () => held.decide(false));
        waiting.add(held);
        changed();
      });
      signal?.throwIfAborted();
      return send;
    },
    decide(name, verdict) {
      if (verdict === "always") {
        allowed.add(name);
        remember(ALLOWED_WRITES_KEY, [...allowed].join("\n"));
      }
      for (const held of waiting) if (held.name === name) held.decide(verdict !== "discard");
    },
  };
}
