import { messageOf } from "../review/error.ts";

export type Log = (level: "info" | "warn" | "error", event: string, fields?: Record<string, unknown>) => void;

// No secret is logged on purpose. This is for one that a client put in a path, or a library in a message.
const SECRETS =
  /maple_(?:owner|invitation|token|session|pass)_[\w-]+|\b(?:gh[opsur]|github_pat)_[\w.-]+|whsec_[\w+/=]+|hooks\.slack\.com\/[\w/-]+/g;

/** One line of JSON on stderr for each event. */
export const log: Log = (level, event, { error, ...fields } = {}) => {
  const cause = error === undefined ? {} : { error: messageOf(error) };
  const line = JSON.stringify({ time: new Date().toISOString(), level, event, ...fields, ...cause });
  process.stderr.write(`${line.replace(SECRETS, "[secret]")}\n`);
};
