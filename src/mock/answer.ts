import type { MockState } from "../review/recipe.ts";
import { readJson, writeJson } from "./json.ts";
import type { Exchange, Failure } from "./protocols/exchange.ts";
import type { Aliases } from "./reshape/ids.ts";
import { repageHeaders } from "./reshape/paging.ts";
import { type Reshaped, reshape, type Shape } from "./reshape/reshape.ts";

export interface Plan {
  exchange: Exchange;
  /** For each call, the state that the recipe gives it. */
  states: (MockState | undefined)[];
  aliases: Aliases;
  /** Sends a request for real. */
  send(request: Request): Promise<Response>;
  /** Says why a call's answer was left as it was, or that it no longer is. */
  note(key: string, why: string | undefined): void;
}

const JSON_LINES = "application/jsonl";
/** Past this, reshaping would freeze the page. */
const MAX_ANSWER_CHARS = 5_000_000;

const failureOf = (state?: MockState): Failure | undefined =>
  state === "error" || state === "forbidden" ? state : undefined;
const isShape = (state?: MockState): state is Shape => !!state && state !== "loading" && !failureOf(state);

function untilAborted(signal: AbortSignal): Promise<never> {
  signal.throwIfAborted();
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

/** The real answer's entry for each call, or why it has none. */
async function entriesOf(response: Response, { calls, batched }: Exchange): Promise<unknown[] | string> {
  const failed = !response.ok && `the server answered ${response.status}`;
  if (failed && !batched) return failed;
  const isJson = /json($|;)/.test(response.headers.get("content-type") ?? "");
  const text = isJson ? await response.clone().text() : "";
  if (text.length > MAX_ANSWER_CHARS) return "its answer is over 5 million characters";
  const data = readJson(text);
  if (data === undefined) return failed || "its answer is not JSON";
  if (!batched) return [data];
  return Array.isArray(data) && data.length === calls.length ? data : failed || "its answer is not a batch";
}

function reshapeEntry(entry: unknown, shape: Shape, { exchange, aliases }: Plan): Reshaped {
  let reshaped: Reshaped | undefined;
  try {
    const value = exchange.withData(entry, (data) => {
      reshaped = reshape(data, shape, aliases);
      return reshaped.value;
    });
    if (!reshaped) return { value: entry, note: "the server answered with an error" };
    return { ...reshaped, value: reshaped.note ? entry : value };
  } catch {
    return { value: entry, note: "its answer holds a type that only the app can read" };
  }
}

/** A stream that gives one line, and stays open if the line promises more. */
function streamOf(line: string, pending: boolean, signal: AbortSignal): ReadableStream {
  return new ReadableStream({
    start(stream) {
      stream.enqueue(new TextEncoder().encode(`${line}\n`));
      if (pending) signal.addEventListener("abort", () => stream.error(signal.reason));
      else stream.close();
    },
  });
}

/** Answers a request in the states that the recipe names. The server hears of it only if some call needs real data. */
export async function answer(request: Request, plan: Plan): Promise<Response> {
  const { exchange, states } = plan;
  const streamHeader = ["trpc-accept", "accept"].find((name) => request.headers.get(name) === JSON_LINES);
  const streamHead = streamHeader && exchange.streamHead;
  const pending = states.includes("loading");
  // A batch arrives whole, so one slow call keeps all of it waiting.
  if (pending && !streamHead) return untilAborted(request.signal);
  // Asked for whole, a streamed batch can be read like any other.
  if (streamHead) request.headers.delete(streamHeader);

  const real = states.some((state) => !state || isShape(state)) ? await plan.send(request) : undefined;
  const entries = real ? await entriesOf(real, exchange) : [];
  if (typeof entries === "string") {
    for (const [at, { key }] of exchange.calls.entries()) if (states[at]) plan.note(key, entries);
    return real as Response;
  }

  const headers = new Headers(real?.headers ?? { "content-type": "application/json" });
  const results = exchange.calls.map(({ key }, at): Reshaped => {
    const state = states[at];
    const failure = failureOf(state);
    if (failure) return { value: exchange.failure(failure, key) };
    if (!isShape(state)) return { value: state ? undefined : entries[at] };
    const result = reshapeEntry(entries[at], state, plan);
    plan.note(key, result.note);
    if (result.list && !exchange.batched) repageHeaders(headers, result.list);
    return result;
  });
  if (real && !streamHead && results.every(({ note }) => note)) return real;

  const values = results.map(({ value }) => value);
  const failures = states.map(failureOf);
  const status = streamHead ? 200 : failures.some(Boolean) ? exchange.status(failures) : real?.status;
  const body = streamHead
    ? streamOf(writeJson(streamHead(values)), pending, request.signal)
    : writeJson(exchange.batched ? values : values[0]);
  for (const name of ["content-length", "content-encoding", "etag"]) headers.delete(name);
  request.signal.throwIfAborted();
  return Object.defineProperty(new Response(body, { status, headers }), "url", { value: real?.url ?? request.url });
}
