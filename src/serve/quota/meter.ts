import { RecentMap } from "../../github/index.ts";
import { HOUR_MS } from "../access/credentials.ts";
import { hasEnded, type Tallies } from "../storage/tallies.ts";
import type { Tally } from "./entries.ts";

/** How much a server counts by itself before it tells the others. Most comments then cost no query. */
const BATCH_BYTES = 64 * 1024;

interface Account {
  /** As the storage last gave it. */
  shared?: Tally;
  unsentBytes: number;
}

export interface Meter {
  /** As `Tallies.add`, but a small amount is added in memory, to the sum that was last heard. */
  add(name: string, bytes: number, lastsMs?: number): Promise<Tally>;
  /** The sum, with what other servers have added by now. */
  read(name: string, lastsMs?: number): Promise<number>;
}

export function meterOver(tallies: Tallies): Meter {
  const accounts = new RecentMap<string, Account>(20_000);
  let clearedAtMs = 0;

  function accountOf(name: string): Account {
    const account = accounts.get(name) ?? { unsentBytes: 0 };
    accounts.set(name, account);
    return account;
  }

  async function send(name: string, account: Account, bytes: number, lastsMs?: number): Promise<Tally> {
    if (Date.now() - clearedAtMs > HOUR_MS) {
      clearedAtMs = Date.now();
      // The addition meets the same trouble, and reports it.
      tallies.clearEnded().catch(() => {});
    }
    const { unsentBytes } = account;
    account.unsentBytes = 0;
    try {
      account.shared = await tallies.add(name, unsentBytes + bytes, lastsMs);
      return account.shared;
    } catch (error) {
      account.unsentBytes += unsentBytes;
      throw error;
    }
  }

  return {
    async add(name, bytes, lastsMs) {
      const account = accountOf(name);
      const { shared } = account;
      const isSmall = Math.abs(account.unsentBytes + bytes) < BATCH_BYTES;
      if (!shared || !isSmall || hasEnded(shared)) return send(name, account, bytes, lastsMs);
      account.unsentBytes += bytes;
      return { bytes: shared.bytes + account.unsentBytes, endsAtMs: shared.endsAtMs };
    },
    read: async (name, lastsMs) => (await send(name, accountOf(name), 0, lastsMs)).bytes,
  };
}
