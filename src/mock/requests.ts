/** A request that the page made. */
export interface SentRequest {
  method: string;
  url: string;
  /** Kept because a GraphQL call is named in it. */
  body?: unknown;
  /** 0 if there was no answer. Absent while waiting, and if the page gave up. */
  status?: number;
  contentType?: string | null;
}

/** What an XMLHttpRequest was told before `send`, which it does not give back. */
export interface OpenedXhr extends SentRequest {
  headers: [name: string, value: string][];
  /** The page aborted it while the engine was loading. */
  aborted?: boolean;
}
