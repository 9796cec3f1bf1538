import { isDeepStrictEqual } from "node:util";
import { type Receipt, receiptsIn } from "../../agent/receipts.ts";
import type { Memory } from "./memory.ts";

const MAX_RECEIPTS = 1_000;

/**
 * What an agent has read, for one call. It goes by what it was given itself, since another agent may share its token.
 * Where it was given nothing, as after connecting again, it goes by what the token was given.
 */
export async function openReceipts(memory: Memory, agent: string, token: string) {
  const own = new Map(await memory.get("agentReceipts", agent));
  const added = new Map<string, Receipt>();
  let shared: Promise<Map<string, Receipt>> | undefined;

  const receipts = receiptsIn({
    async get(id) {
      if (own.has(id)) return own.get(id);
      shared ??= memory.get("tokenReceipts", token).then((entries) => new Map(entries));
      return (await shared).get(id);
    },
    async set(id, receipt) {
      if (!isDeepStrictEqual(own.get(id), receipt)) added.set(id, receipt);
      own.set(id, receipt);
    },
  });

  const withAdded = (before: [string, Receipt][] = []) =>
    [...before.filter(([id]) => !added.has(id)), ...added].slice(-MAX_RECEIPTS);

  return {
    receipts,
    /** Call it only for an answer that is on its way to the agent. */
    async save(): Promise<void> {
      if (added.size === 0) return;
      await Promise.all([
        memory.update("agentReceipts", agent, withAdded),
        memory.update("tokenReceipts", token, withAdded),
      ]);
    },
  };
}
