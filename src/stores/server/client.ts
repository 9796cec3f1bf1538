import { setTimeout as sleep } from "node:timers/promises";
import { oneLine } from "../../review/describe.ts";
import { type ErrorKind, MapleError, messageOf } from "../../review/error.ts";
import { keepsSecrets } from "../../review/hosts.ts";
import type { ErrorAnswer } from "../../review/wire.ts";

/** For a request and its retries together. The Stop hook must have answered within 15 s. */
const PATIENCE_MS = 10_000;
const RETRY_PAUSES_MS = [200, 800, 2_000];

const KIND_OF_STATUS: Record<number, ErrorKind> = {
  400: "invalid",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  413: "too_large",
  415: "unsupported",
  429: "rate_limited",
  502: "unavailable",
  503: "unavailable",
  504: "unavailable",
  507: "full",
};

export interface ServerCall {
  method?: "DELETE";
  query?: Record<string, string>;
  post?: { contentType: string; body: string | Uint8Array<ArrayBuffer> };
  /** Set where the request is about a picture or a comment. Any other 404 means that the address is wrong. */
  mayBeMissing?: boolean;
}

export interface ServerClient {
  /** One try, which lasts as long as `signal` lets it. Gives a successful response, or throws. */
  open(path: string, call: ServerCall, signal: AbortSignal): Promise<Response>;
  /** Tries again after trouble that passes. A write may thus arrive twice, which its seed makes harmless. */
  bytes(path: string, call?: ServerCall): Promise<Uint8Array<ArrayBuffer>>;
  json<T>(path: string, call?: ServerCall): Promise<T>;
}

function assertUsable(url: string, token: string): void {
  if (!keepsSecrets(new URL(url))) {
    throw new MapleError("insecure_url", {
      problem: "MAPLE_URL is plain http, which would show MAPLE_TOKEN to the network.",
      fix: "Give the team server's https address.",
    });
  }
  // Otherwise fetch refuses it with a message that quotes it.
  if (!/^[\x21-\x7e]+$/.test(token)) throw badToken("it has spaces or characters that no token has");
}

function badToken(why: string): MapleError {
  return new MapleError("bad_token", {
    kind: "unauthenticated",
    problem: `MAPLE_TOKEN cannot be used: ${why}.`,
    fix: "Set it to a token from `maple serve token add <project>`, run on the server.",
  });
}

/** `pullRequest` tells apart the reviews of one branch's name, unless a call names another. */
export function serverClient(address: string, token: string, pullRequest?: number): ServerClient {
  assertUsable(address, token);
  const { origin, pathname } = new URL(address);
  const url = origin + (pathname === "/" ? "/api/maple" : pathname);

  const notAServer = (what: string) =>
    new MapleError("not_a_team_server", {
      problem: `${url} does not answer as a Maple team server does (${what}).`,
      fix: "Set MAPLE_URL to the team server's own address, ending in /api/maple.",
    });

  function unreachable(cause: unknown): never {
    const reason = messageOf((cause as Error).cause ?? cause);
    throw new MapleError("server_unreachable", {
      kind: "unavailable",
      problem: `The team server at ${url} cannot be reached${reason && ` (${reason})`}.`,
      fix: "Try again in a moment. If it lasts, check MAPLE_URL and that the server is running.",
      cause,
    });
  }

  async function refusal(response: Response, path: string, call: ServerCall): Promise<MapleError> {
    const { status } = response;
    const { error, reason }: Partial<ErrorAnswer> = (await response.json().catch(() => undefined)) ?? {};
    const kind = KIND_OF_STATUS[status] ?? "broken";
    if (status === 401) return badToken(`the team server at ${url} does not know it, or it was revoked (401)`);
    if (error === "not_a_token") return badToken("it is a reviewer's credential, not a token (403)");
    if (typeof error !== "string" || typeof reason !== "string") {
      return kind === "unavailable" ? unreachable(`HTTP ${status}`) : notAServer(`HTTP ${status}`);
    }
    if (error === "not_found" && !call.mayBeMissing) return notAServer(`HTTP 404 for ${path}`);
    return new MapleError(error, {
      kind,
      problem: oneLine(reason, 2_000),
      fix: `(HTTP ${status} from the team server.)`,
    });
  }

  const open: ServerClient["open"] = async (path, call, signal) => {
    const { post } = call;
    const query = pullRequest ? { pullRequest: String(pullRequest), ...call.query } : call.query;
    const response = await fetch(`${url}${path}${query ? `?${new URLSearchParams(query)}` : ""}`, {
      method: call.method ?? (post ? "POST" : "GET"),
      headers: { authorization: `Bearer ${token}`, ...(post && { "content-type": post.contentType }) },
      body: post?.body,
      redirect: "manual",
      signal,
    }).catch(unreachable);
    if (response.ok) return response;
    throw await refusal(response, path, call);
  };

  const bytes: ServerClient["bytes"] = async (path, call = {}) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (let attempt = 0; ; attempt++) {
      try {
        return new Uint8Array(await (await open(path, call, signal)).arrayBuffer().catch(unreachable));
      } catch (error) {
        const pauseMs = RETRY_PAUSES_MS[attempt];
        if (!passes(error) || pauseMs === undefined || signal.aborted) throw error;
        await sleep(pauseMs);
      }
    }
  };

  return {
    open,
    bytes,
    async json(path, call) {
      const text = new TextDecoder().decode(await bytes(path, call));
      try {
        return JSON.parse(text);
      } catch {
        throw notAServer("its answer is not JSON");
      }
    },
  };
}

/** Whether trouble is of a kind that goes away by itself. */
export function passes(error: unknown): boolean {
  const { kind } = error as Partial<MapleError>;
  return kind === "unavailable" || kind === "rate_limited";
}
