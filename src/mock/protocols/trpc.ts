import { deserialize, type SuperJSONResult, serialize } from "superjson";
import { isRecord } from "../../review/recipe.ts";
import { readJson } from "../json.ts";
import { type Exchange, FAILURES, isSafe, type Outgoing } from "./exchange.ts";

const PROCEDURES = /^[\w$.-]+(,[\w$.-]+)*$/;
const RPC_CODES = { error: -32603, forbidden: -32003 };

const isSuperjson = (value: unknown): value is SuperJSONResult =>
  isRecord(value) && "json" in value && Object.keys(value).every((key) => key === "json" || key === "meta");

export function trpcExchange({ method, url, body }: Outgoing): Exchange | undefined {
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
      return first && rest.every((failure) => failure === first) ? FAILURES[first].status : 207;
    },
    // A value is `[[value]]`, and a promise `[[0], [null, 0, its number]]`.
    streamHead: (entries) =>
      wrap({ ...entries.map((entry, at) => (entry ? [[unwrapEntry(entry)]] : [[0], [null, 0, at]])) }),
  };
}
