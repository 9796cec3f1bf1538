import { messageOf } from "../review/error.ts";

export type Log = (level: "info" | "warn" | "error", event: string, fields?: Record<string, unknown>) => void;

// No secret is logged on purpose. This is for one that a client put in a path, or a library in a message.
const SECRETS =
  /maple_(?:owner|invitation|token|session|pass)_[\w-]+|\b(?:gh[opsur]|github_pat)_[\w.-]+|whsec_[\w+/=]+|hooks\.slack\.com\/[\w/-]+/g;

// Not an error's `cause`, which whatever prints the error for a visitor might print too.
const hidden = new WeakMap<object, unknown>();

/** Notes that `shown` is what visitors are told in place of `cause`. The log then gives the cause. */
export function inPlaceOf<Shown extends Error>(cause: unknown, shown: Shown): Shown {
  hidden.set(shown, cause);
  return shown;
}

/** What whoever runs the server is told of an error. */
export const revealed = (error: unknown): unknown => hidden.get(error as object) ?? error;

/** One line of JSON on stderr for each event. */
export const log: Log = (level, event, { error, ...fields } = {}) => {
  const cause = error === undefined ? {} : { error: messageOf(revealed(error)) };
  const line = JSON.stringify({ time: new Date().toISOString(), level, event, ...fields, ...cause });
  process.stderr.write(`${line.replace(SECRETS, "[secret]")}\n`);
};
