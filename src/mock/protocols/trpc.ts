import { deserialize, type SuperJSONResult, serialize } from "superjson";
import { isRecord } from "../../review/recipe.ts";
import { readJson } from "../json.ts";
import { type ApiExchange, FAILURES, isSafe, type OutgoingRequest } from "./exchange.ts";

const PROCEDURES = /^[\w$.-]+(,[\w$.-]+)*$/;
const RPC_CODES = { error: -32603, forbidden: -32003 };
/** The HTTP status of a batch whose calls ended differently. */
const MULTI_STATUS = 207;
const PROMISE_CHUNK = 0;

// In the first line of tRPC's stream, an entry is its value in a list, followed by the parts of it that come later.
const streamedValue = (value: unknown) => [[value]];
/** A placeholder, and then a part with no key, which makes the whole entry a promise. */
const streamedPromise = (chunkId: number) => [[0], [null, PROMISE_CHUNK, chunkId]];

const isSuperjson = (value: unknown): value is SuperJSONResult =>
  isRecord(value) && "json" in value && Object.keys(value).every((key) => key === "json" || key === "meta");

export function trpcExchange({ method, url, body }: OutgoingRequest): ApiExchange | undefined {
  const { pathname, searchParams } = url;
  const procedures = pathname.slice(pathname.lastIndexOf("/") + 1).replace(/%2C/gi, ",");
  const input = readJson(searchParams.get("input") ?? body);
  const batched = searchParams.get("batch") === "1";
  // The endpoint can have any name, so a call is also known by how it carries its input.
  const looksLikeOne = batched ? isRecord(input) : searchParams.has("input") && input && procedures.includes(".");
  if (!PROCEDURES.test(procedures) || !(pathname.includes("/trpc/") || looksLikeOne)) return undefined;
  // A client with the transformer wraps every input, even a missing one.
  const transformed = isSuperjson(batched && isRecord(input) ? input[0] : input);
  const wrap = (value: unknown) => (transformed ? serialize(value) : value);
  const unwrap = (value: unknown) => (transformed && isSuperjson(value) ? deserialize(value) : value);

  function unwrapEntry(entry: unknown) {
    const { result, error } = entry as { result?: { data: unknown }; error?: unknown };
    return result ? { result: { data: unwrap(result.data) } } : { error: unwrap(error) };
  }

  return {
    calls: procedures.split(",").map((path) => ({ key: `trpc:${path}`, writes: !isSafe(method) })),
    batched,
    withData(entry, change) {
      if (!isRecord(entry) || !isRecord(entry.result)) return undefined;
      return { ...entry, result: { ...entry.result, data: wrap(change(unwrap(entry.result.data))) } };
    },
    failure(state, key) {
      const { status, code, message } = FAILURES[state];
      const data = { code, httpStatus: status, path: key.slice("trpc:".length) };
      return { error: wrap({ message, code: RPC_CODES[state], data }) };
    },
    status([first, ...rest]) {
      return first && rest.every((failure) => failure === first) ? FAILURES[first].status : MULTI_STATUS;
    },
    streamHead(entries) {
      const streamed = entries.map((entry, at) => (entry ? streamedValue(unwrapEntry(entry)) : streamedPromise(at)));
      // The line is an object keyed by each call's index, not an array.
      return wrap({ ...streamed });
    },
  };
}
