import { decodeRecipe } from "../review/recipe.ts";
import { answer } from "./answer.ts";
import { trackActivity } from "./hold/activity.ts";
import type { WriteGate } from "./hold/gate.ts";
import { createHolds } from "./hold/holds.ts";
import { holdRequests, textOf } from "./hold/requests.ts";
import { holdEverywhere } from "./hold/windows.ts";
import { requestWrite } from "./hold/write.ts";
import type { Engine, EngineHost } from "./host.ts";
import type { ApiExchange } from "./protocols/exchange.ts";
import { identify } from "./protocols/identify.ts";
import type { OpenedXhr } from "./requests.ts";
import { type IdAliases, realSegment } from "./reshape/ids.ts";
import { dropOutdated, wasOpenedAfresh } from "./switch.ts";
import { forget, RECIPE_KEY, remember } from "./tab-storage.ts";
import { abortXhr, playXhr } from "./xhr.ts";

interface EngineOptions {
  /** The browser itself blocks and reports writes, as in a replay, where there is nobody to ask. */
  writesAreBlocked?: boolean;
}

const passXhr: Engine["xhr"] = (xhr, opened, pass) => (opened.aborted ? abortXhr(xhr, opened) : pass());

export function startEngine(tap: EngineHost, { writesAreBlocked }: EngineOptions = {}): Engine {
  const watchers = new Set<() => void>();
  const changed = () => {
    for (const watcher of watchers) watcher();
  };
  const notes = new Map<string, string>();
  const activity = trackActivity();
  // What the app does once it has its answer is still the work of the reviewer's action.
  const holds = createHolds({ changed, decided: activity.note, hasOverlay: () => Boolean(tap.ours) });
  const idle = { notes, holds, watchers, watchRoot() {} };
  const encoded = tap.recipe ?? "";
  const parsed = decodeRecipe(encoded);
  const run = (engine: Engine) => {
    tap.running = engine;
    return engine;
  };
  if (!tap.fromCode) {
    // The page is about to load again, so its requests get no answer.
    if (!wasOpenedAfresh() && dropOutdated(encoded)) return { ...idle, fetch: () => new Promise(() => {}), xhr() {} };
    addEventListener("pageshow", ({ persisted }) => persisted && dropOutdated(encoded));
    if (parsed.ok) remember(RECIPE_KEY, encoded);
    else forget(RECIPE_KEY);
  }
  if (!parsed.ok) return run({ ...idle, problem: parsed.problem, fetch: tap.fetch, xhr: passXhr });

  const recipe = parsed.value;
  tap.inForce = recipe;
  const stateByKey = new Map(recipe.calls.map(({ key, state }) => [key, state]));
  const aliases: IdAliases = new Map();
  const statesOf = ({ calls }: ApiExchange) => calls.map(({ key }) => stateByKey.get(key));

  const isLeftAlone = (target: string) => URL.canParse(target) && (tap.ours?.(target) || tap.ignore?.(target));
  const gate: WriteGate = {
    activity,
    ask(write, signal) {
      if (!write || writesAreBlocked || isLeftAlone(write.target) || holds.allows(write)) return undefined;
      return holds.ask(write, signal);
    },
  };
  const real = holdRequests(gate, tap.fetch);

  /** The address with each made-up id replaced by the real one. A write keeps its ids, or it would change a real item. */
  function realAddress({ method, url }: Pick<OpenedXhr, "method" | "url">): string {
    if (method !== "GET" || requestWrite(method, url)) return url;
    const address = new URL(url);
    address.pathname = address.pathname.replace(/[^/]+/g, (segment) => realSegment(segment, aliases));
    return address.href;
  }

  function note(key: string, why?: string) {
    if (why) notes.set(key, why);
    else notes.delete(key);
    changed();
  }

  function send(request: Request) {
    const url = realAddress(request);
    return real.fetch(url === request.url ? request : new Request(url, request));
  }

  async function mockFetch(request: Request) {
    const exchange = identify(request.method, request.url, await textOf(request));
    if (!exchange || !statesOf(exchange).some(Boolean)) return send(request);
    return answer(request, { exchange, states: statesOf(exchange), aliases, send, note });
  }

  function mockXhr(xhr: XMLHttpRequest, opened: OpenedXhr, pass: () => void) {
    const exchange = identify(opened.method, opened.url, opened.body);
    if (!exchange || opened.aborted) return passXhr(xhr, opened, pass);
    if (statesOf(exchange).some(Boolean) || realAddress(opened) !== opened.url) return playXhr(xhr, opened, mockFetch);
    return real.xhr(xhr, opened, pass);
  }

  const watchRoot = writesAreBlocked ? idle.watchRoot : holdEverywhere(tap, gate);
  return run({ ...idle, recipe, watchRoot, fetch: mockFetch, xhr: mockXhr });
}
