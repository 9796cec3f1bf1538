import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import type { Database } from "./database.ts";
import { connectionOptions, isPooled, loadDriver } from "./driver.ts";

const RECONNECT_MS = 500;
/** A connection that the network dropped is as silent as a quiet one, until it is asked something. */
const PING_MS = 10_000;
const PROBE_MS = 3_000;
/** Where notices do not arrive, that seldom changes. */
const TRY_AGAIN_MS = 300_000;

interface Subscriber {
  channels: readonly string[];
  onNotice(payload: string, channel: string): void;
  /** Whatever was sent before this was missed. */
  onConnect(): void;
}

export interface Listener {
  /** Whether notices are known to arrive. Behind a pooler they never are. */
  connected(): boolean;
  stop(): void;
}

/** Listens to channels on a connection of its own, which it opens again for as long as it takes. */
export function listenTo(database: Database, { channels, onNotice, onConnect }: Subscriber): Listener {
  let client: pg.Client | undefined;
  let timer: NodeJS.Timeout | undefined;
  let connected = false;
  let stopped = false;

  function hangUp(): void {
    clearTimeout(timer);
    client?.end().catch(() => {});
    client = undefined;
    connected = false;
  }

  /** Gives whether a notice from another connection then arrives. */
  async function subscribe(own: pg.Client): Promise<boolean> {
    const probe = `maple_probe_${crypto.randomUUID()}`;
    const heard = new Promise<boolean>((resolve) => {
      own.on("notification", ({ payload = "", channel }) =>
        channel === probe ? resolve(true) : onNotice(payload, channel),
      );
    });
    await own.query([...channels, probe].map((channel) => `listen ${own.escapeIdentifier(channel)}`).join("; "));
    await database.query("select pg_notify($1, '')", [probe]);
    if (await Promise.race([heard, sleep(PROBE_MS, false, { ref: false })])) return true;
    await own.query("unlisten *");
    return false;
  }

  async function connect(): Promise<void> {
    const { Client } = await loadDriver();
    if (stopped) return;
    const own = new Client(connectionOptions(database.connectionString));
    client = own;
    function againIn(waitMs: number): void {
      if (client !== own) return;
      hangUp();
      timer = setTimeout(start, waitMs);
    }
    const lost = () => againIn(RECONNECT_MS * (0.5 + Math.random()));
    own.on("error", lost).on("end", lost);
    try {
      await own.connect();
      if ((await isPooled(own)) || !(await subscribe(own))) return againIn(TRY_AGAIN_MS);
    } catch {
      return lost();
    }
    if (client !== own) return;
    connected = true;
    timer = setInterval(() => own.query("select 1").catch(lost), PING_MS);
    onConnect();
  }

  // A missing driver or a malformed address shows at the first query.
  const start = () => connect().catch(() => {});
  start();
  return {
    connected: () => connected,
    stop() {
      stopped = true;
      hangUp();
    },
  };
}
