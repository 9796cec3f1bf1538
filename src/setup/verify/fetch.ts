import { previewHeader } from "../../config/preview.ts";
import type { Env } from "../../config/variables.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError, messageOf } from "../../review/error.ts";
import { assertSafeForSecrets } from "../../review/hosts.ts";
import { parseObject, type Table } from "../edit/format.ts";

export interface PreviewAnswer {
  url: URL;
  status: number;
  headers: Headers;
  text: string;
  /** Set if the text is a JSON object, as all of the route's answers are. */
  json: Table | undefined;
}

export type Ask = (
  url: URL | string,
  init?: { method?: string; headers?: Record<string, string> },
) => Promise<PreviewAnswer>;

const TIMEOUT_MS = 15_000;
const MAX_REDIRECTS = 5;
const MAX_CHARS = 20_000_000;

async function textOf({ body }: Response): Promise<string> {
  let text = "";
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk;
    if (text.length > MAX_CHARS) break;
  }
  return text;
}

/**
 * Asks a deployment as a stranger would, or with a `cookie`. That and the preview header go to its origin alone, and no
 * redirect leaves it.
 */
export function askerFor(deployment: string, env: Env, cookie = ""): Ask {
  const { origin } = new URL(deployment);
  const pass = previewHeader(env);
  if (cookie) pass.cookie = [pass.cookie ?? [], cookie].flat().join("; ");
  if (Object.keys(pass).length > 0) assertSafeForSecrets(origin, "The preview's address");

  async function ask(url: URL, { method = "GET", headers }: Parameters<Ask>[1] = {}, hops = 0): Promise<PreviewAnswer> {
    const writes = method === "POST";
    const response = await fetch(url, {
      method,
      headers: {
        ...(url.origin === origin && pass),
        ...(writes && { "content-type": "application/json" }),
        ...headers,
      },
      body: writes ? "{}" : null,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await textOf(response);
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    const next = location ? new URL(location, url) : undefined;
    if (next?.origin === url.origin && hops < MAX_REDIRECTS) return ask(next, { method, headers }, hops + 1);
    return { url, status: response.status, headers: response.headers, text, json: parseObject(text) };
  }

  return (url, init) =>
    ask(new URL(url), init).catch((cause) => {
      throw new MapleError("unreachable", {
        problem: `${new URL(url).origin} does not answer (${oneLine(messageOf(cause.cause ?? cause), 200)}).`,
        fix: "Check the address, and that the deployment has finished.",
        cause,
      });
    });
}

/** Whether something in front of the deployment wants a sign-in. The route's own refusals are JSON with a `reason`. */
export function isProtected({ status, json }: PreviewAnswer): boolean {
  return (status >= 300 && status < 400) || ((status === 401 || status === 403) && typeof json?.reason !== "string");
}

export const PASS_PROTECTION = "If it is protected, set MAPLE_PREVIEW_HEADER to the `name: value` that passes.";

/** What the route gave as cause and cure. */
export const reasonOf = ({ json, status }: PreviewAnswer) =>
  oneLine(String(json?.reason ?? `It answered ${status}.`), 600);
