import type pg from "pg";
import { connectionOptions, loadDriver } from "./driver.ts";

const RECONNECT_MS = 500;
/** A connection that the network dropped is as silent as a quiet one, until it is asked something. */
const PING_MS = 10_000;

interface Subscriber {
  channels: readonly string[];
  onNotice(payload: string, channel: string): void;
  /** Whatever was sent before this was missed. */
  onConnect(): void;
}

export interface Listener {
  connected(): boolean;
  stop(): void;
}

/** Listens to channels on a connection of its own, which it opens again for as long as it takes. */
export function listenTo(connectionString: string, { channels, onNotice, onConnect }: Subscriber): Listener {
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

  async function connect(): Promise<void> {
    const { Client } = await loadDriver();
    if (stopped) return;
    const own = new Client(connectionOptions(connectionString));
    client = own;
    const lost = () => {
      if (client !== own) return;
      hangUp();
      timer = setTimeout(start, RECONNECT_MS * (0.5 + Math.random()));
    };
    own.on("error", lost).on("end", lost);
    own.on("notification", ({ payload = "", channel }) => onNotice(payload, channel));
    try {
      await own.connect();
      await own.query(channels.map((channel) => `listen ${own.escapeIdentifier(channel)}`).join("; "));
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
