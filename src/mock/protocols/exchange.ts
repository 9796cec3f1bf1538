/** What is known of a request before it is sent. */
export interface OutgoingRequest {
  method: string;
  url: URL;
  body: string | undefined;
}

export type FailureState = "error" | "forbidden";

export const FAILURES = {
  error: { status: 500, code: "INTERNAL_SERVER_ERROR", message: "Something went wrong on the server." },
  forbidden: { status: 403, code: "FORBIDDEN", message: "You do not have permission to do this." },
};

/** One request, which carries one call or a batch of them, and how its protocol wraps each call's answer. */
export interface ApiExchange {
  calls: { key: string; writes: boolean }[];
  /** Whether the answer is an array, with an entry for each call. */
  batched: boolean;
  /** A call's entry with its data changed, or undefined if the entry is a failure. */
  withData(entry: unknown, change: (data: unknown) => unknown): unknown;
  failure(state: FailureState, key: string): unknown;
  /** The HTTP status that goes with these entries, some of them mocked failures. */
  status(failures: (FailureState | undefined)[]): number;
  /** Set where entries can be sent one at a time. Gives the first line, in which an undefined entry is left pending. */
  streamHead?(entries: unknown[]): unknown;
}

export const isSafe = (method: string) => ["GET", "HEAD", "OPTIONS"].includes(method);
