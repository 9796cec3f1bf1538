import type { AgentPresence } from "../review/presence.ts";

/** An agent repeats itself this often. */
export const HEARTBEAT_MS = 20_000;
/** So one that has died is forgotten after this long, on a board that cannot see its process. */
export const LEASE_MS = 60_000;

/** Where a store keeps who is listening, and who has claimed which comment. */
export interface AgentBoard {
  /**
   * Set where each write is dear, as on GitHub. Such a board keeps claims alone, and does not know who is listening or
   * checking. An agent claims all of its work there at once, and does not repeat itself.
   */
  readonly writesRarely: boolean;
  /** Those whose lease has not run out. `justRead` is the `present` of a snapshot, which saves asking again. */
  list(branch: string, justRead?: AgentPresence[]): Promise<AgentPresence[]>;
  /** Adds or replaces one as `withPresence` does, with no other writer in between, and renews its lease. Gives all. */
  post(branch: string, presence: AgentPresence): Promise<AgentPresence[]>;
  remove(branch: string, id: string): Promise<void>;
  /** As `Records.watch`, for changes to `list`. A lease that is renewed is no change. */
  watch(branch: string, onChange: () => void): () => void;
}
