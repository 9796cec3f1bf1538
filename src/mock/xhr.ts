import { readJson } from "./json.ts";
import { isSafe } from "./protocols/exchange.ts";
import type { OpenedXhr } from "./requests.ts";
import { stageXhr } from "./xhr-stage.ts";

function documentOf(text: string, contentType: string, takesHtml: boolean): Document | null {
  const isHtml = takesHtml && contentType.startsWith("text/html");
  if (!isHtml && !/[/+]xml($|;)/.test(contentType)) return null;
  try {
    const parsed = new DOMParser().parseFromString(text, isHtml ? "text/html" : "application/xml");
    return parsed.querySelector("parsererror") ? null : parsed;
  } catch {
    // A page that requires Trusted Types allows no parsing, and still gets the text.
    return null;
  }
}

async function contentOf(body: Blob, type: XMLHttpRequestResponseType): Promise<object> {
  if (type === "blob") return { response: body };
  if (type === "arraybuffer") return { response: await body.arrayBuffer() };
  const text = await body.text();
  if (type === "json") return { response: readJson(text) === undefined ? null : JSON.parse(text) };
  if (type === "text") return { response: text, responseText: text };
  const responseXML = documentOf(text, body.type, type === "document");
  return type === "document"
    ? { response: responseXML, responseXML }
    : { response: text, responseText: text, responseXML };
}

const headOf = ({ status, statusText, url, headers }: Response) => ({
  status,
  statusText,
  responseURL: url,
  getResponseHeader: (name: string) => headers.get(name),
  getAllResponseHeaders: () => [...headers].map(([name, value]) => `${name}: ${value}\r\n`).join(""),
});

/** Plays an answer through an XMLHttpRequest that the browser never sends. */
export async function playXhr(
  xhr: XMLHttpRequest,
  opened: OpenedXhr,
  respond: (request: Request) => Promise<Response>,
): Promise<void> {
  const { method, url, headers } = opened;
  const { signal, start, fail, receive } = stageXhr(xhr, opened);
  start();
  if (signal.aborted) return;
  try {
    const credentials = xhr.withCredentials ? "include" : "same-origin";
    const body = isSafe(method) ? undefined : (opened.body as BodyInit);
    const response = await respond(new Request(url, { method, headers, body, credentials, signal }));
    const blob = await response.blob();
    const hasLength = response.headers.has("content-length") && !response.headers.has("content-encoding");
    receive(headOf(response), await contentOf(blob, xhr.responseType), blob.size, hasLength ? blob.size : 0);
  } catch {
    fail("error");
  }
}

/** Keeps an XMLHttpRequest from the browser until `allowed` resolves, and fails it if that rejects. */
export async function holdXhr(
  xhr: XMLHttpRequest,
  opened: OpenedXhr,
  allowed: (signal: AbortSignal) => Promise<void>,
  pass: () => void,
): Promise<void> {
  const { signal, fail, release } = stageXhr(xhr, opened);
  try {
    await allowed(signal);
  } catch {
    return fail("error");
  }
  if (signal.aborted) return;
  release();
  pass();
}

/** Ends an XMLHttpRequest that the page aborted before the engine had loaded. */
export function abortXhr(xhr: XMLHttpRequest, opened: OpenedXhr): void {
  stageXhr(xhr, opened);
  xhr.abort();
}
