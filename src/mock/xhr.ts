import { isSafe } from "./protocols/exchange.ts";
import type { OpenedXhr } from "./requests.ts";

async function bodyOf(response: Response, type: XMLHttpRequestResponseType) {
  if (type === "blob") return { response: await response.blob() };
  if (type === "arraybuffer") return { response: await response.arrayBuffer() };
  const text = await response.text();
  if (type !== "json") return { response: text, responseText: text };
  try {
    return { response: JSON.parse(text) };
  } catch {
    // The browser also gives null for an answer that is not JSON.
    return { response: null };
  }
}

/**
 * Plays an answer through an XMLHttpRequest that the browser never sends. The page may have made the object before
 * the engine loaded, so its properties are overridden in place. If `respond` gives nothing, the browser takes over.
 */
export async function playXhr(
  xhr: XMLHttpRequest,
  { method, url, headers, body }: OpenedXhr,
  respond: (request: Request) => Promise<Response | undefined>,
): Promise<void> {
  const cancelled = new AbortController();
  const { signal } = cancelled;
  const overridden = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function override(fields: object) {
    for (const [name, value] of Object.entries(fields)) {
      Object.defineProperty(xhr, name, { value, configurable: true, writable: true });
      overridden.add(name);
    }
  }

  function restore() {
    clearTimeout(timer);
    cancelled.abort();
    for (const name of overridden) Reflect.deleteProperty(xhr, name);
  }

  function enter(readyState: number) {
    override({ readyState });
    xhr.dispatchEvent(new Event("readystatechange"));
  }

  function end(...types: string[]) {
    if (signal.aborted) return;
    clearTimeout(timer);
    cancelled.abort();
    enter(XMLHttpRequest.DONE);
    for (const type of [...types, "loadend"]) xhr.dispatchEvent(new ProgressEvent(type));
  }

  override({
    abort: () => end("abort"),
    open(...args: Parameters<typeof xhr.open>) {
      const moved = xhr.readyState !== XMLHttpRequest.OPENED;
      restore();
      xhr.open(...args);
      // The browser thinks that it has been open all along, so it sends no event of its own.
      if (moved) xhr.dispatchEvent(new Event("readystatechange"));
    },
  });
  if (xhr.timeout) timer = setTimeout(end, xhr.timeout, "timeout");
  try {
    const credentials = xhr.withCredentials ? "include" : "same-origin";
    const sent = isSafe(method) ? undefined : (body as BodyInit);
    const response = await respond(new Request(url, { method, headers, body: sent, credentials, signal }));
    if (!response) return restore();
    const content = await bodyOf(response, xhr.responseType);
    if (signal.aborted) return;
    xhr.dispatchEvent(new ProgressEvent("loadstart"));
    override({
      status: response.status,
      statusText: response.statusText,
      responseURL: response.url,
      getResponseHeader: (name: string) => response.headers.get(name),
      getAllResponseHeaders: () => [...response.headers].map(([name, value]) => `${name}: ${value}\r\n`).join(""),
    });
    enter(XMLHttpRequest.HEADERS_RECEIVED);
    override(content);
    enter(XMLHttpRequest.LOADING);
    end("progress", "load");
  } catch {
    end("error");
  }
}
