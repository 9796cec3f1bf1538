import type { Store } from "../../stores/store.ts";
import type { Project, Registry } from "./registry.ts";

/** Where a team server keeps things. */
export interface TeamStorage {
  /** Where comments are, in words for people. */
  place: string;
  registry: Registry;
  /** On files and in PostgreSQL, a branch has all the reviews of its name. On GitHub, `pullRequest` chooses one. */
  storeOf(project: Project, pullRequest?: number): Store;
  /** Throws unless it can be read now. */
  check(): Promise<void>;
  /** Throws unless it can be both read and written now. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}

/** The project that a server makes for itself, and whose files are the file store's own. */
export const DEFAULT_PROJECT = "default";
