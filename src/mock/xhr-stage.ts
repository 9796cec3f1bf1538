import { isSafe } from "./protocols/exchange.ts";
import type { OpenedXhr } from "./requests.ts";

type Failure = "abort" | "error" | "timeout";

const NO_ANSWER = {
  status: 0,
  statusText: "",
  responseURL: "",
  getResponseHeader: () => null,
  getAllResponseHeaders: () => "",
};
const CONTENT = ["response", "responseText", "responseXML"];

/** A form's size leaves out the lines between its parts, which only the browser knows. */
function bytesIn(body: unknown): number {
  const parts = body instanceof FormData ? [...body.values()] : [body as BlobPart];
  return new Blob(parts).size;
}

const progress = (type: string, loaded = 0, total = 0) =>
  new ProgressEvent(type, { loaded, total, lengthComputable: total > 0 });

function refuse(): never {
  throw new DOMException("The request has already been sent.", "InvalidStateError");
}

/**
 * Takes over an XMLHttpRequest that the browser has not been sent, with the states and events of one that it has. The
 * page may have made the object before the engine loaded, so its properties are overridden in place.
 */
export function stageXhr(xhr: XMLHttpRequest, { method, body }: OpenedXhr) {
  const ended = new AbortController();
  const overridden = new Set<string>();
  const timer = xhr.timeout ? setTimeout(fail, xhr.timeout, "timeout") : undefined;
  let hasStarted = false;
  let bytesToUpload = body == null || isSafe(method) ? 0 : bytesIn(body);

  function override(fields: object) {
    for (const [name, value] of Object.entries(fields)) {
      Object.defineProperty(xhr, name, { value, configurable: true, writable: true });
      overridden.add(name);
    }
  }

  function stop() {
    clearTimeout(timer);
    ended.abort();
  }

  /** Gives the object back to the browser. */
  function release() {
    stop();
    for (const name of overridden) Reflect.deleteProperty(xhr, name);
    overridden.clear();
  }

  function dropAnswer() {
    override(NO_ANSWER);
    for (const name of CONTENT) Reflect.deleteProperty(xhr, name);
  }

  function enter(readyState: number) {
    override({ readyState });
    xhr.dispatchEvent(new Event("readystatechange"));
  }

  function start() {
    if (hasStarted) return;
    hasStarted = true;
    xhr.dispatchEvent(progress("loadstart"));
    if (bytesToUpload) xhr.upload.dispatchEvent(progress("loadstart", 0, bytesToUpload));
  }

  function finishUpload() {
    const bytes = bytesToUpload;
    bytesToUpload = 0;
    for (const type of bytes ? ["progress", "load", "loadend"] : [])
      xhr.upload.dispatchEvent(progress(type, bytes, bytes));
  }

  function fail(how: Failure) {
    if (ended.signal.aborted) return;
    stop();
    start();
    const targets = bytesToUpload ? [xhr.upload, xhr] : [xhr];
    bytesToUpload = 0;
    dropAnswer();
    enter(XMLHttpRequest.DONE);
    for (const target of targets) for (const type of [how, "loadend"]) target.dispatchEvent(progress(type));
  }

  /** `total` is 0 where the answer does not give its length. Any listener may abort, or open the object again. */
  function receive(head: object, content: object, loaded: number, total: number) {
    // Only text can be read before it has all arrived.
    const early =
      "responseText" in content ? { response: content.responseText, responseText: content.responseText } : {};
    const steps = [
      finishUpload,
      () => {
        override(head);
        enter(XMLHttpRequest.HEADERS_RECEIVED);
      },
      () => {
        override(early);
        if (loaded) enter(XMLHttpRequest.LOADING);
      },
      () => xhr.dispatchEvent(progress("progress", loaded, total)),
      () => {
        stop();
        override(content);
        enter(XMLHttpRequest.DONE);
        for (const type of ["load", "loadend"]) xhr.dispatchEvent(progress(type, loaded, total));
      },
    ];
    for (const step of steps) if (!ended.signal.aborted) step();
  }

  override({
    send: refuse,
    setRequestHeader: refuse,
    abort() {
      fail("abort");
      if (xhr.readyState !== XMLHttpRequest.DONE) return;
      dropAnswer();
      override({ readyState: XMLHttpRequest.UNSENT });
    },
    open(...args: Parameters<typeof xhr.open>) {
      const moved = xhr.readyState !== XMLHttpRequest.OPENED;
      release();
      xhr.open(...args);
      // The browser thinks that it has been open all along, so it sends no event of its own.
      if (moved) xhr.dispatchEvent(new Event("readystatechange"));
    },
  });
  return { signal: ended.signal, start, fail, receive, release };
}
