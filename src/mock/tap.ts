import { pushBounded } from "./bounded.ts";
import { currentTap, TAP } from "./current-tap.ts";
import type { RequestHandler, RequestTap, WindowScope } from "./host.ts";
import type { OpenedXhr, SentRequest } from "./requests.ts";

const MAX_SENT = 300;

/** Completes a request's method and address, and lists it. Gives the engine, unless the request is to be left alone. */
function track(tap: RequestTap<RequestHandler>, sent: SentRequest, scope: WindowScope): typeof tap.engine {
  sent.method = sent.method.toUpperCase();
  try {
    sent.url = new URL(sent.url, scope.document.baseURI).href;
  } catch {
    // The browser will refuse the address with an error of its own.
    return undefined;
  }
  if (tap.ours?.(sent.url) || tap.ignore?.(sent.url)) return undefined;
  pushBounded(tap.sent, sent, MAX_SENT);
  return tap.engine;
}

export function tapFetch(tap: RequestTap<RequestHandler>, scope: WindowScope): void {
  scope.fetch = async (input, init) => {
    const { method = "GET", url = input as string } = input as Request;
    const sent: SentRequest = { method: init?.method ?? method, url, body: init?.body };
    if (/graphql/.test(url)) sent.body ??= (input as Request).clone?.();
    const engine = track(tap, sent, scope);
    // The request is made at once, since the page may reuse `init` before the engine has loaded.
    const request = engine && new scope.Request(input, init);
    try {
      const response = await (request ? (await engine).fetch(request) : tap.fetch(input, init));
      // An opaque response has status 0, but it did not fail.
      sent.status = response.status || 200;
      sent.contentType = response.headers.get("content-type");
      return response;
    } catch (error) {
      if (error instanceof TypeError) sent.status = 0;
      throw error;
    }
  };
}

export function tapXhr(tap: RequestTap<RequestHandler>, scope: WindowScope): void {
  const opened = new WeakMap<XMLHttpRequest, OpenedXhr & { isSync: boolean }>();
  const xhr = scope.XMLHttpRequest.prototype;
  const { open, send, setRequestHeader } = xhr;
  xhr.open = function (this: XMLHttpRequest, ...args: [string, string, ...unknown[]]) {
    open.apply(this, args as Parameters<typeof open>);
    const [method, url, isAsync] = args;
    opened.set(this, { method, url, headers: [], isSync: isAsync === false });
  } as typeof open;
  xhr.setRequestHeader = function (...header) {
    setRequestHeader.apply(this, header);
    opened.get(this)?.headers.push(header);
  };
  xhr.send = function (body) {
    const sent = opened.get(this);
    if (!sent) return send.call(this, body);
    const pass = () => send.call(this, sent.body as typeof body);
    sent.body = body;
    const engine = track(tap, sent, scope);
    for (const type of ["load", "error"]) {
      this.addEventListener(type, () => {
        sent.status ??= this.status;
        sent.contentType = this.getResponseHeader("content-type");
      });
    }
    if (!engine) return pass();
    if (sent.isSync) {
      // A synchronous request cannot wait for the engine or the reviewer.
      if (sent.method !== "GET") throw new Error("Maple holds writes while data is mocked.");
      return pass();
    }
    if (tap.running) return tap.running.xhr(this, sent, pass);
    // The browser has not been sent the request yet, so it would ignore this call.
    this.abort = () => {
      sent.aborted = true;
    };
    engine.then((loaded) => {
      delete (this as Partial<XMLHttpRequest>).abort;
      // The page may have opened the object again while the engine loaded.
      if (opened.get(this) === sent) loaded.xhr(this, sent, pass);
    });
  };
}

/**
 * Watches the page's fetch and XMLHttpRequest, and changes no request until there is an engine. It is never taken
 * out again, since libraries keep or wrap whichever `fetch` they find.
 */
export function tapRequests(): RequestTap {
  const found = currentTap();
  if (found) return found;
  const tap: RequestTap = { fetch: fetch.bind(window), sent: [] };
  (globalThis as { [TAP]?: RequestTap })[TAP] = tap;
  tapFetch(tap, window);
  tapXhr(tap, window);
  return tap;
}
