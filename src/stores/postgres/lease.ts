import type { Database } from "./database.ts";

// A row with an end, because a lock that belongs to a session sticks to whichever connection a pooler lent for it.
// All times are by the database's clock, which is the one that servers share.

/** How long a dead server holds up the others. A live one may miss three renewals. */
const LASTS_MS = 8_000;
const RENEW_MS = 2_000;
const END = `now() + interval '${LASTS_MS} milliseconds'`;

const TAKE = `
  insert into maple_leases as old (name, holder, ends_at) values ($1, $2, ${END})
  on conflict (name) do update set holder = $2, ends_at = ${END} where old.ends_at < now()
  returning name`;
const RENEW = `update maple_leases set ends_at = ${END} where name = $1 and holder = $2 returning name`;
const GIVE_UP = "delete from maple_leases where name = $1 and holder = $2";

export interface Lease {
  /** False once another server has taken over, as after a long stall. Ask just before a step that cannot be undone. */
  isHeld(): Promise<boolean>;
}

/** Runs `work` unless work of that name is running, in any process. It holds no connection meanwhile. */
export async function withLease(database: Database, name: string, work: (lease: Lease) => Promise<void>) {
  const ours = [name, crypto.randomUUID()];
  if ((await database.query(TAKE, ours)).length === 0) return;
  const isHeld = async () => (await database.query(RENEW, ours)).length > 0;
  const renewing = setInterval(() => isHeld().catch(() => {}), RENEW_MS).unref();
  try {
    await work({ isHeld });
  } finally {
    clearInterval(renewing);
    // If this fails, the lease lapses by itself.
    await database.query(GIVE_UP, ours).catch(() => {});
  }
}
