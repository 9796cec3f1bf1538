import type { BrowserContext, Frame, Worker } from "playwright-core";

const REPORT = "maple-blocked:";

/**
 * Runs in every page, frame and worker, as text, so it can use nothing from outside itself. The first call wraps
 * the APIs that send without an HTTP request, before the app can keep a copy of them. After a call with `blocking`,
 * those wrappers refuse to send.
 */
function holdSockets({ blocking, report }: { blocking: boolean; report: string }): void {
  const key = Symbol.for("maple.sockets");
  const known = Reflect.get(globalThis, key);
  const state: { blocking: boolean } = known ?? { blocking };
  state.blocking ||= blocking;
  if (known) return;
  Object.defineProperty(globalThis, key, { value: state });
  const { debug } = console;

  for (const { prototype } of [globalThis.WebSocket, globalThis.RTCDataChannel].filter(Boolean)) {
    const { send } = prototype;
    prototype.send = function (this: WebSocket, ...data: unknown[]) {
      if (!state.blocking) return Reflect.apply(send, this, data);
      const isHotReload = this.protocol.startsWith("vite-") || this.url?.includes("hmr");
      if (!isHotReload) debug(`${report}${this.url ?? "a data channel"}`);
    };
  }
  // These cannot be guarded, so they are removed. Apps that use them check first that they exist.
  for (const name of ["SharedWorker", "WebSocketStream", "WebTransport"]) Reflect.deleteProperty(globalThis, name);

  const container = globalThis.ServiceWorkerContainer?.prototype;
  if (container) {
    const { register } = container;
    container.register = function (...given) {
      return state.blocking ? Promise.reject(new Error("Not during a replay")) : register.apply(this, given);
    };
  }

  if (!globalThis.Worker) return;
  const scriptUrl = (code: string) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

  /** Runs in a worker that was started from a blob, against whose address no relative one can be resolved. */
  function resolveFetchesAgainst(base: string) {
    const nativeFetch = fetch;
    self.fetch = (input, init) => {
      const isAddress = typeof input === "string" && URL.canParse(input, base);
      return nativeFetch(isAddress ? new URL(input, base) : input, init);
    };
  }

  /** The address of a script that runs this guard, and then the worker's own script. */
  function guardedScript(path: string, isModule: boolean) {
    const own = JSON.stringify(new URL(path, globalThis.document?.baseURI ?? location.href));
    const setting = JSON.stringify({ blocking: true, report });
    const guard = JSON.stringify(scriptUrl(`(${holdSockets})(${setting}); (${resolveFetchesAgainst})(${own});`));
    return scriptUrl(isModule ? `import ${guard}; import ${own};` : `importScripts(${guard}, ${own});`);
  }

  // A new worker could send before Node reaches it, so it has to start with the guard in place.
  globalThis.Worker = new Proxy(globalThis.Worker, {
    construct(NativeWorker, [path, options], derived) {
      const script = state.blocking ? guardedScript(path, options?.type === "module") : path;
      return Reflect.construct(NativeWorker, [script, options], derived);
    },
  });
}

/** Returns a function that stops every WebSocket of the context from sending. They still receive. */
export async function guardSockets(context: BrowserContext, onFrame: (url: string) => void) {
  const setting = { blocking: false, report: REPORT };
  // It fails only where the frame or worker has gone.
  const applyTo = (scope: Frame | Worker) => (scope as Frame).evaluate(holdSockets, setting).catch(() => {});
  context.on("console", (message) => {
    if (message.text().startsWith(REPORT)) onFrame(message.text().slice(REPORT.length));
  });
  context.on("serviceworker", applyTo);
  context.on("page", (page) => page.on("worker", applyTo));
  await context.addInitScript(holdSockets, setting);

  return async function blockFrames(): Promise<void> {
    setting.blocking = true;
    await context.addInitScript(holdSockets, setting);
    // A lazy frame that has not loaded has nothing to run in, and will get the script above.
    const frames = context.pages().flatMap((page) => page.frames().filter((frame) => frame.url()));
    const workers = [...context.pages().flatMap((page) => page.workers()), ...context.serviceWorkers()];
    await Promise.all([...frames, ...workers].map(applyTo));
  };
}
