import { addressReadsAsAction } from "../../review/action-address.ts";
import { labelReadsAsAction } from "../../review/action-words.ts";
import { identify } from "../protocols/identify.ts";

/** Something that would change real data. Nothing in it is scrubbed, so whoever shows it has to do that. */
export interface Write {
  /** An HTTP method, or `Message`. */
  verb: string;
  /** The real address with its query, or words for what has none, such as a worker. */
  target: string;
  /** What tells it from others at that address: GraphQL's operations, or a message's type. */
  names: string[];
  /** The keys of the calls in it, if it is a request. */
  keys?: string[];
  body?: unknown;
}

export const MESSAGE_VERB = "Message";
const GRAPHQL_PREFIX = "graphql:";

/** The write that a request is, if it is one. `label` is the text of the link that makes it. */
export function requestWrite(method: string, url: string, body?: unknown, label = ""): Write | undefined {
  const isAction = method === "GET" && (addressReadsAsAction(new URL(url)) || labelReadsAsAction(label));
  const keys = identify(method, url, body)?.calls.flatMap(({ key, writes }) => (writes || isAction ? key : [])) ?? [];
  if (!keys.length) return undefined;
  const names = keys.filter((key) => key.startsWith(GRAPHQL_PREFIX)).map((key) => key.slice(GRAPHQL_PREFIX.length));
  return { verb: method, target: url.replace(/#.*/, ""), names, keys, body };
}

/** What "Always send" lets through: writes that differ from this one in their body at most. */
export const ruleOf = ({ verb, target, names }: Write) => JSON.stringify([verb, target, ...names]);
