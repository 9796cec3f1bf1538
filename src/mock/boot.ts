import type { startEngine } from "./engine.ts";
import type { RequestTap } from "./host.ts";
import { RECIPE_KEY, recall } from "./tab-storage.ts";
import { tapRequests } from "./tap.ts";

/** The engine loads late, and could not catch up with a closed shadow root, or with a `send` that the app has kept. */
function prepareForEngine(tap: RequestTap) {
  const { attachShadow } = Element.prototype;
  const { send } = WebSocket.prototype;
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    tap.engine?.then((engine) => engine.watchRoot(root));
    return root;
  };
  WebSocket.prototype.send = function (data) {
    if (tap.sendFrame) tap.sendFrame(this, data, send);
    else send.call(this, data);
  };
}

/**
 * Starts the mock if the link or this tab has a recipe, and says whether one has. Requests wait for the engine, so it
 * can be loaded late and still see the first of them.
 */
export function bootMock(loadEngine: () => Promise<{ startEngine: typeof startEngine }>): boolean {
  const tap = tapRequests();
  tap.recipe ||= new URLSearchParams(location.search).get(RECIPE_KEY) || recall(RECIPE_KEY);
  if (tap.recipe && !tap.engine) {
    tap.engine = loadEngine().then((loaded) => loaded.startEngine(tap));
    prepareForEngine(tap);
  }
  return Boolean(tap.recipe);
}
