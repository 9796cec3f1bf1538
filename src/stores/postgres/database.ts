import type pg from "pg";
import { connectionOptions, explain, loadDriver } from "./driver.ts";
import { migrate } from "./migrations.ts";

export interface Database {
  connectionString: string;
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  close(): Promise<void>;
}

// PostgreSQL's text cannot hold NUL, and an id in a request may. Such an id then simply matches nothing.
const withoutNul = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(withoutNul);
  return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;
};

const rethrow = (error: unknown): never => {
  throw explain(error);
};

async function withClient(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<void>): Promise<void> {
  const client = await pool.connect().catch(rethrow);
  try {
    await work(client);
    client.release();
  } catch (error) {
    client.release(true);
    throw explain(error);
  }
}

async function openPool(connectionString: string): Promise<pg.Pool> {
  const { Pool } = await loadDriver();
  const pool = new Pool({ ...connectionOptions(connectionString), max: 10, allowExitOnIdle: true });
  // A broken connection leaves the pool by itself, and a query on it fails. Unheard, the event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  await withClient(pool, migrate);
  return pool;
}

/** Connects and migrates at the first query, and again at the next if that failed. */
export function openDatabase(connectionString: string): Database {
  let opening: Promise<pg.Pool> | undefined;
  function pool(): Promise<pg.Pool> {
    opening ??= openPool(connectionString).catch((error) => {
      opening = undefined;
      throw explain(error);
    });
    return opening;
  }

  return {
    connectionString,

    async query(text, values = []) {
      return (await (await pool()).query(text, values.map(withoutNul)).catch(rethrow)).rows;
    },

    async close() {
      await (await opening?.catch(() => undefined))?.end();
    },
  };
}
