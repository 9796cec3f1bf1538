import type { Engine } from "./engine.ts";

/** A request that the page made. */
export interface Sent {
  method: string;
  url: string;
  /** Kept because a GraphQL call is named in it. */
  body?: unknown;
  /** 0 if there was no answer. Absent while waiting, and if the page gave up. */
  status?: number;
  contentType?: string | null;
}

/** What an XMLHttpRequest was told before `send`, which it does not give back. */
export interface Opened extends Sent {
  headers: [string, string][];
}

export interface Tap {
  /** The browser's own. */
  fetch: typeof fetch;
  sent: Sent[];
  /** True for the overlay's own requests. */
  ours?: (url: string) => boolean;
  ignore?: ((url: string) => boolean) | undefined;
  /** Encoded, and not yet checked. */
  recipe?: string | null;
  /** The recipe came from the app, which gives it again on each page, so the tab need not remember it. */
  fromCode?: boolean;
  engine?: Promise<Engine> | undefined;
}

const TAP = Symbol.for("maple.tap");
const MAX_SENT = 300;

/** On the global object, because the launcher, the overlay's chunks and the app's own bundle share no module. */
export const currentTap = () => (globalThis as { [TAP]?: Tap })[TAP];

export function remember<T>(list: T[], item: T, most: number): void {
  if (list.push(item) > most) list.shift();
}

/**
 * Watches the page's fetch and XMLHttpRequest, and changes no request until there is an engine. It is never taken
 * out again, since libraries keep or wrap whichever `fetch` they find.
 */
export function tapRequests(): Tap {
  const found = currentTap();
  if (found) return found;
  const tap: Tap = { fetch: fetch.bind(window), sent: [] };
  (globalThis as { [TAP]?: Tap })[TAP] = tap;

  function note(sent: Sent) {
    sent.method = sent.method.toUpperCase();
    try {
      sent.url = new URL(sent.url, document.baseURI).href;
    } catch {
      // The browser refuses it in its own words.
      return;
    }
    if (tap.ours?.(sent.url) || tap.ignore?.(sent.url)) return;
    remember(tap.sent, sent, MAX_SENT);
    return tap.engine;
  }

  window.fetch = async (input, init) => {
    const { method = "GET", url = input as string } = input as Request;
    const sent: Sent = { method: init?.method ?? method, url, body: init?.body };
    if (sent.method === "POST" && /graphql/.test(url)) sent.body ??= (input as Request).clone?.();
    const engine = note(sent);
    // Made at once, since the page may reuse `init` before the engine has loaded.
    const request = engine && new Request(input, init);
    try {
      const response = await (request ? (await engine).fetch(request) : tap.fetch(input, init));
      sent.status = response.status || 200;
      sent.contentType = response.headers.get("content-type");
      return response;
    } catch (error) {
      if (error instanceof TypeError) sent.status = 0;
      throw error;
    }
  };

  const opened = new WeakMap<XMLHttpRequest, Opened & { waits: boolean }>();
  const xhr = XMLHttpRequest.prototype;
  const { open, send, setRequestHeader } = xhr;
  xhr.open = function (this: XMLHttpRequest, ...args: [string, string, ...unknown[]]) {
    open.apply(this, args as Parameters<typeof open>);
    opened.set(this, { method: args[0], url: args[1], headers: [], waits: args[2] !== false });
  } as typeof open;
  xhr.setRequestHeader = function (...header) {
    setRequestHeader.apply(this, header);
    opened.get(this)?.headers.push(header);
  };
  xhr.send = function (body) {
    const sent = opened.get(this);
    const pass = () => send.call(this, body);
    if (!sent) return pass();
    sent.body = body;
    const engine = note(sent);
    this.addEventListener("load", () => {
      sent.status ??= this.status;
      sent.contentType = this.getResponseHeader("content-type");
    });
    this.addEventListener("error", () => (sent.status ??= 0));
    if (engine && sent.waits) engine.then((loaded) => opened.get(this) === sent && loaded.xhr(this, sent, pass));
    else if (engine && sent.method !== "GET") throw Error("Maple holds writes while data is mocked.");
    else pass();
  };
  return tap;
}
