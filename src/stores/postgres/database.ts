import type pg from "pg";
import { connectionOptions, explain, isPooled, loadDriver } from "./driver.ts";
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

async function withClient<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect().catch(rethrow);
  try {
    const result = await work(client);
    client.release();
    return result;
  } catch (error) {
    client.release(true);
    throw explain(error);
  }
}

/** By its text. A statement that has a name is parsed once for each connection, and its plan is kept. */
const statementNames = new Map<string, string>();

function nameOf(text: string): string {
  if (!statementNames.has(text)) statementNames.set(text, `maple_${statementNames.size}`);
  return statementNames.get(text) as string;
}

interface OpenPool {
  pool: pg.Pool;
  keepsStatements: boolean;
}

async function openPool(connectionString: string): Promise<OpenPool> {
  const { Pool } = await loadDriver();
  const pool = new Pool({ ...connectionOptions(connectionString), max: 10, allowExitOnIdle: true });
  // A broken connection leaves the pool by itself, and a query on it fails. Unheard, the event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  await withClient(pool, migrate);
  return { pool, keepsStatements: !(await withClient(pool, isPooled)) };
}

/** Connects and migrates at the first query, and again at the next if that failed. */
export function openDatabase(connectionString: string): Database {
  let opening: Promise<OpenPool> | undefined;
  function open(): Promise<OpenPool> {
    opening ??= openPool(connectionString).catch((error) => {
      opening = undefined;
      throw explain(error);
    });
    return opening;
  }

  return {
    connectionString,

    async query(text, values = []) {
      const { pool, keepsStatements } = await open();
      const named = keepsStatements && values.length > 0 && { name: nameOf(text) };
      return (await pool.query({ ...named, text, values: values.map(withoutNul) }).catch(rethrow)).rows;
    },

    async close() {
      await (await opening?.catch(() => undefined))?.pool.end();
    },
  };
}
