import * as z from "zod/mini";
import { messageOf } from "../review/error.ts";

export type HttpMethod = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

interface GitHubRequest {
  method: HttpMethod;
  url: string;
  headers: Record<string, string>;
  body?: unknown;
  fetch?: typeof fetch | undefined;
}

export interface GitHubAnswer {
  /** 0 where no whole answer came. */
  status: number;
  headers: Headers;
  json?: unknown;
  /** Why the request failed, in GitHub's words where it gave any. */
  message: string;
}

/** GitHub itself gives up on a request after ten seconds. */
const TIMEOUT_MS = 12_000;
/** A screenshot goes up or comes down whole, perhaps on a slow line. */
const FILE_TIMEOUT_MS = 60_000;
const MAX_REDIRECTS = 3;
const REDIRECT_STATUSES = [301, 302, 307, 308];

const refusalSchema = z.object({ message: z.optional(z.string()), errors: z.optional(z.array(z.unknown())) });

/** A renamed repository redirects, and that is followed. The token never goes to another origin. */
async function fetchWithinOrigin(send: typeof fetch, address: string, init: RequestInit): Promise<Response> {
  let url = new URL(address);
  for (let hops = 0; ; hops++) {
    const response = await send(url.href, { ...init, redirect: "manual" });
    const location = REDIRECT_STATUSES.includes(response.status) && response.headers.get("location");
    if (!location || hops === MAX_REDIRECTS || new URL(location, url).origin !== url.origin) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
}

async function refusalOf(response: Response): Promise<GitHubAnswer> {
  const { status, headers, statusText } = response;
  // A proxy in front of GitHub refuses in HTML, and a 304 has no body.
  const json = await response.json().catch(() => undefined);
  const { message = statusText, errors = [] } = refusalSchema.safeParse(json).data ?? {};
  const details = errors.map((error) => JSON.stringify(error));
  return { status, headers, json, message: status < 400 ? "a redirect" : [message, ...details].join(": ") };
}

/** One request and its answer. It throws nothing. */
export async function exchange(request: GitHubRequest): Promise<GitHubAnswer> {
  const { method, url, headers, body, fetch: send = fetch } = request;
  const movesFile = url.includes("/contents/") || url.includes("/git/blobs");
  try {
    const response = await fetchWithinOrigin(send, url, {
      method,
      headers: { "user-agent": "maple-loop", ...(body ? { "content-type": "application/json" } : {}), ...headers },
      body: body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(movesFile ? FILE_TIMEOUT_MS : TIMEOUT_MS),
    });
    if (!response.ok) return await refusalOf(response);
    const text = await response.text();
    const json = text ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, json, message: "" };
  } catch (error) {
    // What fetch throws says only "fetch failed". Its cause names the network's error.
    const message =
      error instanceof SyntaxError ? "what came back is not JSON" : messageOf((error as Error).cause ?? error);
    return { status: 0, headers: new Headers(), message };
  }
}
