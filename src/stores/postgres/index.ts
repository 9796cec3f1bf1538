import { MapleError } from "../../review/error.ts";
import type { Store } from "../store.ts";
import { openDatabase } from "./database.ts";
import { projectStore } from "./store.ts";
import { branchWatcher } from "./watch.ts";

interface PostgresStoreOptions {
  /** Such as `postgres://maple:password@db.example.com/maple`. */
  connectionString: string | undefined;
  /** Keeps apps that share a database apart. A team server's project of the same name has the same comments. */
  project?: string;
}

/**
 * Keeps comments and screenshots in PostgreSQL, in tables named `maple_*` that it makes itself. Needs the package `pg`.
 *
 * @example createMapleHandler({ store: postgresStore({ connectionString: process.env.DATABASE_URL }), user })
 */
export function postgresStore({ connectionString, project = "default" }: PostgresStoreOptions): Store {
  if (!connectionString) {
    throw new MapleError("no_connection_string", {
      problem: "postgresStore was given no connectionString.",
      fix: "Pass the database's address, as in postgresStore({ connectionString: process.env.DATABASE_URL }).",
    });
  }
  const database = openDatabase(connectionString);
  return projectStore(database, branchWatcher(database), project);
}
