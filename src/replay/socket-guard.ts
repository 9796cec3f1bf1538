import type { BrowserContext, Frame, Worker } from "playwright-core";

const REPORT = "maple-blocked:";

/**
 * Runs in every page, frame and worker, as text, so it can use nothing from outside itself. The first call wraps what
 * sends without an HTTP request, before the app can keep a copy. A call with `blocking` closes the wrappers.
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
      const isHotReload = this.protocol.startsWith("vite-") || /hmr/.test(this.url);
      if (!isHotReload) debug(`${report}${this.url ?? "a data channel"}`);
    };
  }
  // Out of this guard's reach. Apps that use them check that they exist.
  for (const name of ["SharedWorker", "WebSocketStream", "WebTransport"]) Reflect.deleteProperty(globalThis, name);

  const container = globalThis.ServiceWorkerContainer?.prototype;
  if (container) {
    const { register } = container;
    container.register = function (...given) {
      return state.blocking ? Promise.reject(new Error("Not during a replay")) : register.apply(this, given);
    };
  }

  if (!globalThis.Worker) return;
  // A new worker could send before Node reaches it, so it starts with this function.
  globalThis.Worker = new Proxy(globalThis.Worker, {
    construct(Native, [path, options], derived) {
      if (!state.blocking) return Reflect.construct(Native, [path, options], derived);
      const asScript = (code: string) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
      const own = JSON.stringify(new URL(path, globalThis.document?.baseURI ?? location.href));
      const relative = `{const f=fetch;self.fetch=(u,o)=>f(typeof u=="string"&&URL.canParse(u,${own})?new URL(u,${own}):u,o)}`;
      const first = JSON.stringify(
        asScript(`(${holdSockets})(${JSON.stringify({ blocking: true, report })});${relative}`),
      );
      const start = options?.type === "module" ? `import ${first};import ${own}` : `importScripts(${first},${own})`;
      return Reflect.construct(Native, [asScript(start), options], derived);
    },
  });
}

/** Returns what stops every WebSocket of the context from sending. They still receive. */
export async function guardSockets(context: BrowserContext, onFrame: (url: string) => void) {
  const setting = { blocking: false, report: REPORT };
  // It fails only where the frame or worker has gone.
  const applyTo = (scope: Frame | Worker) => (scope as Frame).evaluate(holdSockets, setting).catch(() => {});
  context.on("console", (message) => message.text().startsWith(REPORT) && onFrame(message.text().slice(REPORT.length)));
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
