import type * as z from "zod/mini";
import { MapleError } from "../review/error.ts";
import { assertSafeForSecrets } from "../review/hosts.ts";
import { GITHUB_API, isHostedByGitHub } from "./address.ts";
import { exchange, type GitHubAnswer, type HttpMethod } from "./exchange.ts";
import { type Clock, rateLimitWaitMs, realClock, writePacer } from "./rate-limit.ts";
import { RecentMap } from "./recent.ts";
import { type CallPurpose, refusalError, type TokenWording, tokenCalled } from "./refusal.ts";

export interface ClientOptions {
  /** Or a function that gives a current one, for tokens that expire. */
  token: string | (() => Promise<string>);
  /** The API's root, for Enterprise Server. */
  apiUrl?: string | undefined;
  /** @internal */
  credential?: TokenWording | undefined;
  /** @internal */
  fetch?: typeof fetch | undefined;
  /** @internal */
  clock?: Clock | undefined;
}

export interface GitHubCall<Value> extends CallPurpose {
  /** Encoded, with any query. */
  path: string;
  /** Only what it names is kept of the answer. */
  schema: z.ZodMiniType<Value>;
  /** Runs just before each try, after any wait for a rate limit. It stops the call by throwing. */
  precondition?(): Promise<void>;
}

export interface ListPage<Value> {
  /** The very same value as last time, if GitHub said that nothing has changed. */
  value: Value;
  hasNext: boolean;
}

type Cached<Value> = ListPage<Value> & { etag: string; schema: unknown };

export interface GitHubClient {
  apiUrl: string;
  clock: Clock;
  /** Asks by ETag where it can, which costs no rate limit when nothing has changed. */
  get<Value>(call: GitHubCall<Value>): Promise<Value>;
  page<Value>(call: GitHubCall<Value>): Promise<ListPage<Value>>;
  /** Keeps nothing of the answer. A write that gets none is not repeated, since it may have taken effect. */
  send<Value>(method: HttpMethod, call: GitHubCall<Value>, body?: unknown): Promise<Value>;
}

/** A longer limit is reported instead: a reviewer, or a hook with a deadline, is waiting. */
const MAX_LIMIT_WAIT_MS = 5_000;
const RETRY_DELAYS_MS = [200, 800];

export function githubClient(options: ClientOptions): GitHubClient {
  const { credential = tokenCalled("GITHUB_TOKEN"), clock = realClock } = options;
  const apiUrl = (options.apiUrl ?? GITHUB_API).replace(/\/$/, "");
  assertSafeForSecrets(apiUrl, "MAPLE_GITHUB_API");
  // Enterprise Server has no limit unless its owner sets one, and then says so in its answers.
  const pace = isHostedByGitHub(apiUrl) ? writePacer(clock) : undefined;
  const cache = new RecentMap<string, Cached<unknown>>(500);
  let limit = { untilMs: 0, status: 0, message: "" };

  async function currentToken(): Promise<string> {
    const token = typeof options.token === "function" ? await options.token() : options.token;
    // Left to fetch, such a token would be printed in its error.
    if (/^[\x21-\x7e]+$/.test(token ?? "")) return token;
    throw new MapleError("bad_token", {
      kind: "unauthenticated",
      problem: `Maple cannot use ${credential.name}: it is empty, or holds a space or a line break.`,
      fix: "Copy the token again, with nothing around it.",
    });
  }

  async function ask(
    method: HttpMethod,
    call: GitHubCall<unknown>,
    body?: unknown,
    etag?: string,
  ): Promise<GitHubAnswer> {
    const token = await currentToken();
    const headers = {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${token}`,
      "x-github-api-version": "2022-11-28",
      ...(etag ? { "if-none-match": etag } : {}),
    };
    if (method !== "GET" && method !== "DELETE") await pace?.();
    for (let attempt = 0; ; attempt++) {
      const delayMs = RETRY_DELAYS_MS[attempt];
      // Asking again before a limit lifts can get a token banned.
      const retryInMs = limit.untilMs - clock.now();
      if (retryInMs > MAX_LIMIT_WAIT_MS) throw refusalError({ ...limit, retryInMs }, call, credential);
      if (retryInMs > 0) await clock.sleep(retryInMs);

      await call.precondition?.();
      const answer = await exchange({ method, url: apiUrl + call.path, headers, body, fetch: options.fetch });
      const { status } = answer;
      if ((status >= 200 && status < 300) || (status === 304 && etag)) return answer;
      const message = answer.message.replaceAll(token, "…");
      const waitMs = rateLimitWaitMs(status, answer.headers, message, clock.now());
      if (waitMs !== undefined) limit = { untilMs: clock.now() + waitMs, status, message };
      const worthRetry = waitMs !== undefined || (method === "GET" && (status === 0 || status >= 500));
      if (!worthRetry || delayMs === undefined) {
        throw refusalError({ status, message, retryInMs: waitMs }, call, credential);
      }
      if (waitMs === undefined) await clock.sleep(delayMs);
    }
  }

  function parse<Value>(call: GitHubCall<Value>, { json }: GitHubAnswer): Value {
    const parsed = call.schema.safeParse(json);
    if (parsed.success) return parsed.data;
    throw refusalError({ status: 0, message: "what came back is not what its API sends" }, call, credential);
  }

  async function page<Value>(call: GitHubCall<Value>): Promise<ListPage<Value>> {
    const known = cache.get(call.path) as Cached<Value> | undefined;
    // Another caller's schema may have kept other parts of the answer.
    const usable = known?.schema === call.schema ? known : undefined;
    const answer = await ask("GET", call, undefined, usable?.etag);
    const hasNext = /rel="next"/.test(answer.headers.get("link") ?? "");
    const fresh =
      usable && answer.status === 304
        ? { ...usable, hasNext: hasNext || usable.hasNext }
        : { value: parse(call, answer), hasNext, etag: answer.headers.get("etag") ?? "", schema: call.schema };
    if (fresh.etag) cache.set(call.path, fresh);
    return fresh;
  }

  return {
    apiUrl,
    clock,
    page,
    get: async (call) => (await page(call)).value,
    send: async (method, call, body) => parse(call, await ask(method, call, body)),
  };
}
