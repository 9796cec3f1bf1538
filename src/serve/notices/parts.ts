import type { ServeSettings } from "../../config/serve.ts";
import type { Log } from "../log.ts";
import type { TeamReviews } from "../reviews/reviews.ts";
import type { TeamStorage } from "../storage/storage.ts";

/** What notifications need of their server. */
export interface NoticeParts {
  settings: ServeSettings;
  storage: TeamStorage;
  reviews: TeamReviews;
  log: Log;
  /** The server's address, for links. */
  origin(): string;
  /** Aborted when no new work is to begin. */
  stopping: AbortSignal;
  /** Aborted a moment later, to cut off what is still being sent. */
  stopped: AbortSignal;
}

/** Gives a handler for a failure of the storage, which a later round or attempt makes up for. */
export function warnUnread({ log }: Pick<NoticeParts, "log">, about: Record<string, unknown> = {}) {
  return (error: unknown): undefined => {
    log("warn", "notices_unread", { ...about, error });
  };
}
