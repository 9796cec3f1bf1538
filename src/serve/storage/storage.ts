import type { Store } from "../../stores/store.ts";
import type { WithinQuotas } from "../quota/quotas.ts";
import type { Measure } from "../quota/usage.ts";
import type { Project, Registry } from "./registry.ts";

/** Where a team server keeps things. */
export interface TeamStorage {
  /** Where comments are, for whoever runs the server. It may be a path, so no answer shows it. */
  place: string;
  registry: Registry;
  /** On files and in PostgreSQL, a branch has all the reviews of its name. On GitHub, `pullRequest` chooses one. */
  storeOf(project: Project, pullRequest?: number): Store;
  withinQuotas: WithinQuotas;
  measure: Measure;
  /** Throws unless it can be read now. */
  check(): Promise<void>;
  /** Throws unless it can be both read and written now. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}

/** The project that a server makes for itself, and whose files are the file store's own. */
export const DEFAULT_PROJECT = "default";
