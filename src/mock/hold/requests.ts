import type { RequestHandler, WindowScope } from "../host.ts";
import { holdXhr } from "../xhr.ts";
import { frozen } from "./body.ts";
import { sendIfAllowed, type WriteGate } from "./gate.ts";
import { readMessage } from "./message.ts";
import { requestWrite } from "./write.ts";

/** Uploads are not read just to name the call. */
export const textOf = (request: Request) =>
  /json|text\/plain/.test(request.headers.get("content-type") ?? "") ? request.clone().text() : undefined;

function writeIn(method: string, url: string, body: unknown) {
  // Socket.IO starts by posting its frames, and never connects if its handshake is held.
  const isPolling = /[?&]EIO=/.test(url) && typeof body === "string";
  const isUpkeep = isPolling && body.split("\x1e").every((packet) => readMessage(packet, { url }).role === "upkeep");
  return isUpkeep ? undefined : requestWrite(method, url, body);
}

async function waitFor(answer: Promise<boolean> | undefined, signal: AbortSignal) {
  const allowed = (await answer) ?? true;
  signal.throwIfAborted();
  if (!allowed) throw new TypeError("The request was not sent, because the page shows mocked data.");
}

/** Leaves each fetch and XMLHttpRequest to the browser, a write only once it is allowed. */
export function holdRequests(gate: WriteGate, send: typeof fetch): RequestHandler {
  return {
    async fetch(request) {
      const { method, url, signal } = request;
      await waitFor(gate.ask(writeIn(method, url, (await textOf(request)) ?? request), signal), signal);
      return send(request);
    },
    xhr(xhr, opened, pass) {
      opened.body = frozen(opened.body);
      const write = writeIn(opened.method, opened.url, opened.body);
      if (!write) return pass();
      // Once allowed, the browser sends it itself, so that an upload still reports its progress.
      holdXhr(xhr, opened, (signal) => waitFor(gate.ask(write, signal), signal), pass);
    },
  };
}

/** `send` belongs to the page, since a frame that sends a beacon is often about to go. */
export function holdBeacons(scope: WindowScope, gate: WriteGate, send: Navigator["sendBeacon"]): void {
  scope.Navigator.prototype.sendBeacon = (address, data) => {
    const url = new URL(address, scope.document.baseURI).href;
    const body = frozen(data);
    sendIfAllowed(gate.ask(requestWrite("POST", url, body)), () => send(url, body));
    return true;
  };
}
