import { request } from "@octokit/request";
import { RequestError } from "@octokit/request-error";
import { messageOf } from "../review/error.ts";

export type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

export interface Outgoing {
  method: Method;
  url: string;
  headers: Record<string, string>;
  body?: unknown;
  fetch?: typeof fetch | undefined;
}

/** The status is 0 where no whole answer came. */
export interface Answer {
  status: number;
  headers: Headers;
  json?: unknown;
  message: string;
}

/** GitHub itself gives up on a request after ten seconds. */
const TIMEOUT_MS = 12_000;
/** A screenshot goes up or comes down whole, perhaps on a slow line. */
const FILE_TIMEOUT_MS = 60_000;
const MAX_REDIRECTS = 3;

/** A renamed repository redirects, and that is followed. The token never goes to another origin. */
function withinOrigin(send: typeof fetch) {
  return async (address: string, init: RequestInit): Promise<Response> => {
    let url = new URL(address);
    for (let hops = 0; ; hops++) {
      const response = await send(url.href, { ...init, redirect: "manual" });
      const location = [301, 302, 307, 308].includes(response.status) && response.headers.get("location");
      if (!location || hops === MAX_REDIRECTS || new URL(location, url).origin !== url.origin) return response;
      await response.body?.cancel();
      url = new URL(location, url);
    }
  };
}

const headersOf = (headers: object = {}) => new Headers(headers as Record<string, string>);

/** One request and its answer. It throws nothing. */
export async function exchange({ method, url, headers, body, fetch: send = fetch }: Outgoing): Promise<Answer> {
  const timeoutMs = /\/(contents|git\/blobs)\//.test(url) ? FILE_TIMEOUT_MS : TIMEOUT_MS;
  try {
    const response = await request({
      method,
      url,
      headers: { "user-agent": "maple-loop", ...(body ? { "content-type": "application/json" } : {}), ...headers },
      // Octokit's own JSON rewrites what looks like a big integer, and takes a body that was cut off for an empty one.
      data: body ? JSON.stringify(body) : undefined,
      request: { fetch: withinOrigin(send), signal: AbortSignal.timeout(timeoutMs), parseSuccessResponseBody: false },
    });
    const { status } = response;
    if (status >= 300) return { status, headers: headersOf(response.headers), message: "a redirect" };
    const text = await new Response(response.data).text();
    return { status, headers: headersOf(response.headers), json: text ? JSON.parse(text) : undefined, message: "" };
  } catch (error) {
    if (error instanceof RequestError && error.response) {
      const message = error.message.replace(/ - https?:\S+$/, "");
      return { status: error.status, headers: headersOf(error.response.headers), message };
    }
    const message = error instanceof SyntaxError ? "what came back is not JSON" : messageOf(error);
    return { status: 0, headers: new Headers(), message };
  }
}
