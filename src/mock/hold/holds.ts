import { ALLOWED_WRITES_KEY, recall, remember } from "../tab-storage.ts";
import { type BodyField, fieldsOf } from "./body.ts";
import { questionAbout } from "./question.ts";
import { ruleOf, type Write } from "./write.ts";

/** One write that waits for the reviewer. No decision covers two, however alike they are. */
export interface HeldWrite {
  /** Counts from 1, in the order of arrival. */
  number: number;
  write: Write;
  fields: BodyField[];
  /** `always` also sends later writes with the same rule, until the reviewer leaves the mock. */
  decide(verdict: "send" | "always" | "discard"): void;
}

export interface Holds {
  waiting: Set<HeldWrite>;
  /** Whether the reviewer chose always to send such a write. */
  allows(write: Write): boolean;
  /** Whether the write may be sent, once the reviewer has said. It may not if `signal` aborts first. */
  ask(write: Write, signal?: AbortSignal): Promise<boolean>;
}

interface HoldsOptions {
  changed(): void;
  decided(): void;
  hasOverlay(): boolean;
}

export function createHolds({ changed, decided, hasOverlay }: HoldsOptions): Holds {
  const waiting = new Set<HeldWrite>();
  const allowed = new Set(recall(ALLOWED_WRITES_KEY)?.split("\n"));
  let count = 0;

  async function ask(write: Write, signal?: AbortSignal) {
    const fields = await fieldsOf(write.body);
    if (signal?.aborted) return false;
    if (!hasOverlay()) return confirm(questionAbout(write, fields));
    return new Promise<boolean>((resolve) => {
      function end(send: boolean) {
        waiting.delete(held);
        resolve(send);
        changed();
      }
      const held: HeldWrite = {
        number: ++count,
        write,
        fields,
        decide(verdict) {
          if (!waiting.has(held)) return;
          if (verdict === "always") remember(ALLOWED_WRITES_KEY, [...allowed.add(ruleOf(write))].join("\n"));
          decided();
          end(verdict !== "discard");
        },
      };
      signal?.addEventListener("abort", () => end(false));
      waiting.add(held);
      changed();
    });
  }

  return { waiting, ask, allows: (write) => allowed.has(ruleOf(write)) };
}
