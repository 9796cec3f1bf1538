import { decodeRecipe, type Recipe } from "../review/recipe.ts";
import { answer } from "./answer.ts";
import { createHolds, type Holds } from "./holds.ts";
import { holdOtherWrites } from "./other-writes.ts";
import type { ApiExchange } from "./protocols/exchange.ts";
import { identify } from "./protocols/identify.ts";
import type { OpenedXhr } from "./requests.ts";
import type { IdAliases } from "./reshape/ids.ts";
import { RECIPE_KEY, remember } from "./tab-storage.ts";
import { playXhr } from "./xhr.ts";

/** What the engine needs from the tap. It reads `ours` and `ignore` at each use, since they may be set later. */
export interface EngineHost {
  /** The browser's own. */
  fetch: typeof fetch;
  /** True for the overlay's own requests. */
  ours?: (url: string) => boolean;
  ignore?: ((url: string) => boolean) | undefined;
  /** Encoded, and not yet checked. */
  recipe?: string | null;
  /** The recipe came from the app, which gives it again on each page, so the tab need not remember it. */
  fromCode?: boolean;
}

export interface Engine {
  fetch(request: Request): Promise<Response>;
  /** `pass` leaves the request to the browser. */
  xhr(xhr: XMLHttpRequest, opened: OpenedXhr, pass: () => void): void;
  recipe?: Recipe;
  /** Why the recipe was refused. Nothing is mocked or held then. */
  problem?: string;
  /** By call, why its answer passed through as it was. */
  notes: Map<string, string>;
  holds: Holds;
  /** Called when the notes or the held requests change. */
  watchers: Set<() => void>;
}

/** Uploads are not read just to name the call. */
const textOf = (request: Request) =>
  /json|text\/plain/.test(request.headers.get("content-type") ?? "") ? request.clone().text() : undefined;

export function startEngine(tap: EngineHost): Engine {
  const watchers = new Set<() => void>();
  const changed = () => {
    for (const watcher of watchers) watcher();
  };
  const notes = new Map<string, string>();
  const holds = createHolds(changed, () => Boolean(tap.ours));
  const shown = { notes, holds, watchers };
  const encoded = tap.recipe ?? "";
  const parsed = decodeRecipe(encoded);
  if (!tap.fromCode) remember(RECIPE_KEY, parsed.ok ? encoded : null);
  if (!parsed.ok) return { ...shown, problem: parsed.problem, fetch: tap.fetch, xhr: (_xhr, _opened, pass) => pass() };

  const recipe = parsed.value;
  const stateByKey = new Map(recipe.calls.map(({ key, state }) => [key, state]));
  const aliases: IdAliases = new Map();
  const statesOf = ({ calls }: ApiExchange) => calls.map(({ key }) => stateByKey.get(key));
  const writesOf = (exchange?: ApiExchange) => exchange?.calls.flatMap(({ key, writes }) => (writes ? key : [])) ?? [];

  /** The address with each made-up id replaced by the real one. A write keeps its ids, or it would change a real item. */
  function realAddress({ method, url }: Pick<OpenedXhr, "method" | "url">): string {
    if (method !== "GET") return url;
    const address = new URL(url);
    address.pathname = address.pathname.replace(/[^/]+/g, (segment) => aliases.get(segment) ?? segment);
    return address.href;
  }

  async function mayWrite(exchange: ApiExchange | undefined, signal: AbortSignal) {
    const writes = writesOf(exchange);
    if (writes.length && !(await holds.ask(writes.join(", "), signal))) {
      throw new TypeError("The request was not sent, because the page shows mocked data.");
    }
  }

  function note(key: string, why?: string) {
    if (why) notes.set(key, why);
    else notes.delete(key);
    changed();
  }

  async function mockFetch(request: Request) {
    const exchange = identify(request.method, request.url, await textOf(request));
    async function send(outgoing: Request) {
      await mayWrite(exchange, outgoing.signal);
      const url = realAddress(outgoing);
      return tap.fetch(url === outgoing.url ? outgoing : new Request(url, outgoing));
    }
    if (!exchange || !statesOf(exchange).some(Boolean)) return send(request);
    return answer(request, { exchange, states: statesOf(exchange), aliases, send, note });
  }

  function mockXhr(xhr: XMLHttpRequest, opened: OpenedXhr, pass: () => void) {
    const exchange = identify(opened.method, opened.url, opened.body);
    if (!exchange) return pass();
    if (statesOf(exchange).some(Boolean) || realAddress(opened) !== opened.url) return playXhr(xhr, opened, mockFetch);
    if (!writesOf(exchange).length) return pass();
    // Once allowed, the browser sends it itself, so that an upload still reports its progress.
    return playXhr(xhr, opened, async ({ signal }) => {
      await mayWrite(exchange, signal);
      pass();
      return undefined;
    });
  }

  holdOtherWrites(async (url) => {
    const [key] = tap.ignore?.(url) ? [] : writesOf(identify("POST", url));
    return !key || holds.ask(key);
  });
  return { ...shown, recipe, fetch: mockFetch, xhr: mockXhr };
}
