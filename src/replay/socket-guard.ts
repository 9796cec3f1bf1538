import type { BrowserContext, ConsoleMessage, Worker } from "playwright-core";
import type { NamedRead } from "../review/named-read.ts";
import { frameOnlyListens } from "./socket-frames.ts";

const REPORT = "maple-blocked:";

interface Setting {
  report: string;
  /** The sockets and the GraphQL operations that the developer named as reads. */
  patterns: string[];
  operations: string[];
}

/**
 * Runs in every page, frame and worker, as text, so it can use nothing from outside itself. It wraps the APIs that
 * send without an HTTP request, before the app can keep a copy of them.
 */
function holdSockets(setting: Setting, onlyListens: typeof frameOnlyListens): void {
  const key = Symbol.for("maple.sockets");
  if (key in globalThis) return;
  Object.defineProperty(globalThis, key, { value: true });
  const { debug } = console;

  function guardSending(prototype: WebSocket | RTCDataChannel) {
    const { send } = prototype;
    prototype.send = function (this: WebSocket, data: unknown) {
      const address = this.url?.replace(/^\w+:\/\/|\?.*/g, "");
      const isNamed = setting.patterns.some((pattern) => new RegExp(pattern).test(address));
      if (isNamed || onlyListens(data, setting.operations)) return Reflect.apply(send, this, [data]);
      // Hot reloading needs only to receive, and so does a story on Storybook's dev server.
      const isTooling =
        this.protocol.startsWith("vite-") || /\bhmr\b|livereload|browser-sync|storybook-server-channel/.test(address);
      if (!isTooling) debug(`${setting.report}${this.url ?? "a data channel"}`);
    };
  }
  for (const { prototype } of [globalThis.WebSocket, globalThis.RTCDataChannel].filter(Boolean))
    guardSending(prototype);
  // These cannot be guarded, so they are removed. Apps that use them check first that they exist.
  for (const name of ["SharedWorker", "WebSocketStream", "WebTransport"]) Reflect.deleteProperty(globalThis, name);

  // A script from the network gets this guard on its way. One from a blob or a `data:` address gets it here.
  if (!globalThis.Worker) return;
  const prelude = `(${holdSockets})(${JSON.stringify(setting)}, ${onlyListens});`;
  const { createObjectURL, revokeObjectURL } = URL;
  const scriptUrl = (...parts: BlobPart[]) => createObjectURL(new Blob(parts, { type: "text/javascript" }));
  // An app may revoke its blob's address as soon as the worker is made, so the blob itself is needed.
  const blobs = new Map<string, Blob>();
  URL.createObjectURL = (source) => {
    const url = createObjectURL(source);
    if (source instanceof Blob) blobs.set(url, source);
    return url;
  };
  URL.revokeObjectURL = (url) => {
    blobs.delete(url);
    revokeObjectURL(url);
  };

  function guardedScript(path: string, isModule: boolean) {
    const blob = blobs.get(path);
    if (blob) return scriptUrl(prelude, blob);
    const own = JSON.stringify(path);
    return scriptUrl(prelude, isModule ? `import ${own};` : `importScripts(${own});`);
  }

  globalThis.Worker = new Proxy(globalThis.Worker, {
    construct(NativeWorker, [path, options], derived) {
      const script = /^(blob|data):/.test(path) ? guardedScript(String(path), options?.type === "module") : path;
      return Reflect.construct(NativeWorker, [script, options], derived);
    },
  });
}

/** The script that keeps sockets from sending anything but their handshake. They still receive. */
export function socketGuardScript(reads: NamedRead[]): string {
  const setting: Setting = {
    report: REPORT,
    patterns: reads.flatMap((read) => ("method" in read && read.method === "WS" ? read.pattern : [])),
    operations: reads.flatMap((read) => ("operation" in read ? read.operation : [])),
  };
  return `(${holdSockets})(${JSON.stringify(setting)}, ${frameOnlyListens});`;
}

/** Runs that script in every page and frame of the context, and reports the frames that it holds back. */
export async function guardSockets(context: BrowserContext, script: string, onFrame: (url: string) => void) {
  function report(message: ConsoleMessage) {
    if (message.text().startsWith(REPORT)) onFrame(message.text().slice(REPORT.length));
  }
  // For a script that a service worker made up, and no network carried. It fails only where the worker has gone.
  const applyTo = (worker: Worker) => worker.evaluate(script).catch(() => {});
  context.on("console", report);
  context.on("page", (page) => page.on("worker", applyTo));
  await context.addInitScript(script);
}
