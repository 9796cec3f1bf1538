/** Why a message did not arrive. */
export interface SendFailure {
  /** A sentence of Maple's own. It holds neither the recipient's address nor anything that the recipient answered. */
  reason: string;
  /** Set where trying again cannot help. */
  isFinal?: boolean;
  retryAfterMs?: number | undefined;
}

/** Runs `work` with a signal that is aborted after `timeoutMs`, or when the server has stopped. */
export async function withDeadline<T>(
  timeoutMs: number,
  stopped: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  // Not AbortSignal.any, which in Node 20 keeps every signal that was ever joined to a lasting one.
  const deadline = new AbortController();
  const abort = () => deadline.abort();
  const timer = setTimeout(abort, stopped.aborted ? 0 : timeoutMs);
  stopped.addEventListener("abort", abort);
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
    stopped.removeEventListener("abort", abort);
  }
}

export function codeOf(error: unknown): string {
  const { code } = error as { code?: unknown };
  return typeof code === "string" && /^\w{1,60}$/.test(code) ? code : "unknown";
}
