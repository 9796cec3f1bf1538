import { readJson } from "./json.ts";
import { isSafe } from "./protocols/exchange.ts";
import type { Opened } from "./tap.ts";

async function bodyOf(response: Response, type: XMLHttpRequestResponseType) {
  if (type === "blob") return { response: await response.blob() };
  if (type === "arraybuffer") return { response: await response.arrayBuffer() };
  const text = await response.text();
  if (type !== "json") return { response: text, responseText: text };
  return { response: readJson(text) === undefined ? null : JSON.parse(text) };
}

/**
 * Plays an answer through an XMLHttpRequest that the browser never sends. The page may have made the object before
 * the engine loaded, so it is dressed up rather than replaced. `respond` gives nothing to leave it to the browser.
 */
export async function playXhr(
  xhr: XMLHttpRequest,
  { method, url, headers, body }: Opened,
  respond: (request: Request) => Promise<Response | undefined>,
): Promise<void> {
  const cancelled = new AbortController();
  const { signal } = cancelled;
  const dressed = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function dress(fields: object) {
    for (const [name, value] of Object.entries(fields)) {
      Object.defineProperty(xhr, name, { value, configurable: true, writable: true });
      dressed.add(name);
    }
  }

  function undress() {
    clearTimeout(timer);
    cancelled.abort();
    for (const name of dressed) Reflect.deleteProperty(xhr, name);
  }

  function enter(readyState: number) {
    dress({ readyState });
    xhr.dispatchEvent(new Event("readystatechange"));
  }

  function end(...types: string[]) {
    if (signal.aborted) return;
    clearTimeout(timer);
    cancelled.abort();
    enter(XMLHttpRequest.DONE);
    for (const type of [...types, "loadend"]) xhr.dispatchEvent(new ProgressEvent(type));
  }

  dress({
    abort: () => end("abort"),
    open(...args: Parameters<typeof xhr.open>) {
      const moved = xhr.readyState !== XMLHttpRequest.OPENED;
      undress();
      xhr.open(...args);
      // To the browser it has been open all along.
      if (moved) xhr.dispatchEvent(new Event("readystatechange"));
    },
  });
  if (xhr.timeout) timer = setTimeout(end, xhr.timeout, "timeout");
  try {
    const credentials = xhr.withCredentials ? "include" : "same-origin";
    const sent = isSafe(method) ? undefined : (body as BodyInit);
    const response = await respond(new Request(url, { method, headers, body: sent, credentials, signal }));
    if (!response) return undress();
    const content = await bodyOf(response, xhr.responseType);
    if (signal.aborted) return;
    xhr.dispatchEvent(new ProgressEvent("loadstart"));
    dress({
      status: response.status,
      statusText: response.statusText,
      responseURL: response.url,
      getResponseHeader: (name: string) => response.headers.get(name),
      getAllResponseHeaders: () => [...response.headers].map(([name, value]) => `${name}: ${value}\r\n`).join(""),
    });
    enter(XMLHttpRequest.HEADERS_RECEIVED);
    dress(content);
    enter(XMLHttpRequest.LOADING);
    end("progress", "load");
  } catch {
    end("error");
  }
}
