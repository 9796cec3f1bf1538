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
