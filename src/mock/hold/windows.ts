import { currentTap } from "../current-tap.ts";
import type { EngineHost, WindowScope } from "../host.ts";
import { tapFetch, tapXhr } from "../tap.ts";
import type { WriteGate } from "./gate.ts";
import { holdNavigations } from "./navigations.ts";
import { holdBeacons, holdRequests } from "./requests.ts";
import { holdSockets } from "./sockets.ts";
import { holdWorkerMessages } from "./workers.ts";

/** These send in ways that cannot be held, so they are removed. Apps that use them check first that they exist. */
const UNHOLDABLE = ["fetchLater", "WebSocketStream", "WebTransport"];
const FRAME_TAGS = ["iframe", "frame", "object"];

/** A frame's window, unless it is of another origin or has gone. */
function sameOrigin(frame: Window | null): WindowScope | undefined {
  try {
    return frame?.document && !frame.closed ? (frame as WindowScope) : undefined;
  } catch {
    return undefined;
  }
}

/** The gate of a frame. What waits in it is dropped when the frame's page goes, since nothing is left to send it. */
function frameGate(scope: WindowScope, gate: WriteGate): WriteGate {
  return {
    activity: gate.activity,
    ask(write, signal) {
      // A frame that has installed the mock itself asks by itself.
      if (!write || currentTap(scope)?.engine) return undefined;
      const gone = new AbortController();
      const answer = gate.ask(write, signal ? AbortSignal.any([signal, gone.signal]) : gone.signal);
      if (answer) scope.addEventListener("pagehide", () => gone.abort(), { once: true });
      return answer;
    },
  };
}

/**
 * Holds every way to write, other than the page's own fetch and XMLHttpRequest, in the page and in each frame and
 * shadow root that it has or gets. It returns the function to tell of a root that cannot be found by looking.
 */
export function holdEverywhere(host: EngineHost, pageGate: WriteGate): (root: ShadowRoot) => void {
  const sendBeacon = navigator.sendBeacon.bind(navigator);
  /** A frame keeps its window object when it navigates, but gets new constructors, so one of those is the key. */
  const listeners = new WeakMap<object, (root: EventTarget) => void>();
  const watched = new WeakSet<Node>();
  const additions = new MutationObserver((records) => {
    for (const { addedNodes } of records)
      for (const node of addedNodes) if ("localName" in node) search(node as Element);
  });

  function patchFrame(scope: WindowScope, gate: WriteGate) {
    const running = holdRequests(gate, scope.fetch.bind(scope));
    const tap = { fetch: scope.fetch.bind(scope), sent: [], running, engine: Promise.resolve(running) };
    tapFetch(tap, scope);
    tapXhr(tap, scope);
  }

  function patchAttachShadow(scope: WindowScope) {
    const { attachShadow } = scope.Element.prototype;
    scope.Element.prototype.attachShadow = function (init) {
      const root = attachShadow.call(this, init);
      watchRoot(root);
      return root;
    };
  }

  /** A script can use a frame as soon as it has added it, which is before any observer hears of it. */
  function patchFrameGetters({ HTMLIFrameElement: { prototype } }: WindowScope) {
    const getterOf = (name: string) => Object.getOwnPropertyDescriptor(prototype, name)?.get;
    const windowOf = getterOf("contentWindow");
    for (const name of ["contentWindow", "contentDocument"]) {
      const read = getterOf(name);
      Object.defineProperty(prototype, name, {
        get() {
          watchWindow(windowOf?.call(this));
          return read?.call(this);
        },
      });
    }
  }

  function patch(scope: WindowScope) {
    const gate = scope === window ? pageGate : frameGate(scope, pageGate);
    const listen = holdNavigations(scope, gate);
    listeners.set(scope.Element, listen);
    if (scope !== window) patchFrame(scope, gate);
    patchAttachShadow(scope);
    patchFrameGetters(scope);
    holdBeacons(scope, gate, sendBeacon);
    holdSockets(scope, gate, host);
    holdWorkerMessages(scope, gate);
    for (const name of UNHOLDABLE) Reflect.deleteProperty(scope, name);
    return listen;
  }

  /** The frame's next page is there one task later, and mostly has not yet run a script. */
  function onPageHide({ currentTarget }: Event) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      watchWindow(currentTarget as Window);
    };
    port2.postMessage(null);
  }

  function onLoad({ target }: Event) {
    if (FRAME_TAGS.includes((target as Element).localName)) watchWindow((target as HTMLIFrameElement).contentWindow);
  }

  // Listeners are added each time, because `document.open` removes them all. Adding one twice has no effect.
  function watchWindow(frame: Window | null) {
    const scope = sameOrigin(frame);
    if (!scope) return;
    const listen = listeners.get(scope.Element) ?? patch(scope);
    listen(scope);
    pageGate.activity.watch(scope);
    if (scope !== window) scope.addEventListener("pagehide", onPageHide);
    watchTree(scope.document);
  }

  function watchTree(root: Document | ShadowRoot) {
    root.addEventListener("load", onLoad, true);
    if (watched.has(root)) return;
    watched.add(root);
    additions.observe(root, { childList: true, subtree: true });
    for (const child of root.children) search(child);
  }

  function watchRoot(root: ShadowRoot) {
    if (root.host.hasAttribute("data-maple-overlay")) return;
    // A root that is made in a template belongs to no window yet.
    listeners.get((root.ownerDocument.defaultView ?? window).Element)?.(root);
    watchTree(root);
  }

  function search(top: Element) {
    for (const element of [top, ...top.querySelectorAll("*")]) {
      if (element.shadowRoot) watchRoot(element.shadowRoot);
      if (FRAME_TAGS.includes(element.localName)) watchWindow((element as HTMLIFrameElement).contentWindow);
    }
  }

  watchWindow(window);
  // The parser can give an element its root after the element was added.
  addEventListener("DOMContentLoaded", () => search(document.documentElement));
  return watchRoot;
}
