import type { MockState } from "../review/recipe.ts";
import { readJson, writeJson } from "./json.ts";
import type { ApiExchange, FailureState } from "./protocols/exchange.ts";
import type { IdAliases } from "./reshape/ids.ts";
import { repageHeaders } from "./reshape/paging-headers.ts";
import { type ReshapedAnswer, type ReshapedState, reshape } from "./reshape/reshape.ts";
import { mockedResponse } from "./response.ts";

export interface AnswerPlan {
  exchange: ApiExchange;
  /** For each call, the state that the recipe gives it. */
  states: (MockState | undefined)[];
  aliases: IdAliases;
  /** Sends a request for real. */
  send(request: Request): Promise<Response>;
  /** Records why a call's answer was left as it was. Without a reason, it clears the earlier one. */
  note(key: string, why: string | undefined): void;
}

const JSON_LINES = "application/jsonl";
/** Past this, reshaping would freeze the page. */
const MAX_ANSWER_CHARS = 5_000_000;

const failureOf = (state?: MockState): FailureState | undefined =>
  state === "error" || state === "forbidden" ? state : undefined;
const isReshapedState = (state?: MockState): state is ReshapedState =>
  state !== undefined && state !== "loading" && !failureOf(state);

function untilAborted(signal: AbortSignal): Promise<never> {
  signal.throwIfAborted();
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

/** The real answer's entry for each call, or why it has none. */
async function entriesOf(response: Response, { calls, batched }: ApiExchange): Promise<unknown[] | string> {
  const failed = response.ok ? undefined : `the server answered ${response.status}`;
  if (failed && !batched) return failed;
  const isJson = /json($|;)/.test(response.headers.get("content-type") ?? "");
  const text = isJson ? await response.clone().text() : "";
  if (text.length > MAX_ANSWER_CHARS) return "its answer is over 5 million characters";
  const data = readJson(text);
  if (data === undefined) return failed ?? "its answer is not JSON";
  if (!batched) return [data];
  if (Array.isArray(data) && data.length === calls.length) return data;
  return failed ?? "its answer is not a batch";
}

function reshapeEntry(entry: unknown, shape: ReshapedState, { exchange, aliases }: AnswerPlan): ReshapedAnswer {
  let reshaped: ReshapedAnswer | undefined;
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
export async function answer(request: Request, plan: AnswerPlan): Promise<Response> {
  const { exchange, states } = plan;
  const streamHeader = ["trpc-accept", "accept"].find((name) => request.headers.get(name) === JSON_LINES);
  const streamHead = streamHeader && exchange.streamHead;
  const pending = states.includes("loading");
  // A batch arrives whole, so one slow call keeps all of it waiting.
  if (pending && !streamHead) return untilAborted(request.signal);
  // Without this header the server sends the batch whole, and it can be read like any other.
  if (streamHead) request.headers.delete(streamHeader);

  const real = states.some((state) => !state || isReshapedState(state)) ? await plan.send(request) : undefined;
  const entries = real ? await entriesOf(real, exchange) : [];
  if (typeof entries === "string") {
    for (const [at, { key }] of exchange.calls.entries()) if (states[at]) plan.note(key, entries);
    return real as Response;
  }

  const headers = new Headers(real?.headers ?? { "content-type": "application/json" });
  const results = exchange.calls.map(({ key }, at): ReshapedAnswer => {
    const state = states[at];
    const failure = failureOf(state);
    if (failure) return { value: exchange.failure(failure, key) };
    if (!isReshapedState(state)) return { value: state ? undefined : entries[at] };
    const result = reshapeEntry(entries[at], state, plan);
    plan.note(key, result.note);
    if (result.list && !exchange.batched) repageHeaders(headers, result.list);
    return result;
  });
  if (real && !streamHead && results.every(({ note }) => note)) return real;

  const values = results.map(({ value }) => value);
  const failures = states.map(failureOf);
  let status = real?.status ?? 200;
  if (streamHead) status = 200;
  else if (failures.some(Boolean)) status = exchange.status(failures);
  const body = streamHead
    ? streamOf(writeJson(streamHead(values)), pending, request.signal)
    : writeJson(exchange.batched ? values : values[0]);
  // A real answer takes a turn of the event loop. Without one, a page that retries at once would freeze.
  if (!real) await new Promise((later) => setTimeout(later));
  request.signal.throwIfAborted();
  return mockedResponse(request, real, { body, status, headers });
}
