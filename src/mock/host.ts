import type { Recipe } from "../review/recipe.ts";
import type { Holds } from "./hold/holds.ts";
import type { OpenedXhr, SentRequest } from "./requests.ts";

/** A window with its own constructors: the page's, or that of a frame of the same origin. */
export type WindowScope = Window & typeof globalThis;

export type SocketData = Parameters<WebSocket["send"]>[0];

/** What the engine needs from the tap. It reads `ours` and `ignore` at each use, since they may be set later. */
export interface EngineHost {
  /** The browser's own. */
  fetch: typeof fetch;
  /** True for the overlay's own requests. */
  ours?: (url: string) => boolean;
  ignore?: ((url: string) => boolean) | undefined;
  /** Encoded, and not yet checked. */
  recipe?: string | null;
  /** Set by the engine, once it has checked the recipe and put it in force. */
  inForce?: Recipe;
  /** Set by the engine once it runs, because an XMLHttpRequest's first events come before `send` returns. */
  running?: RequestHandler;
  /** The recipe came from the app, which gives it again on each page, so the tab need not remember it. */
  fromCode?: boolean;
  /** Set by the engine, to take over what the page's WebSockets send. `send` is the browser's own. */
  sendFrame?: (socket: WebSocket, data: SocketData, send: WebSocket["send"]) => void;
}

/** What the tap hands its requests to. */
export interface RequestHandler {
  fetch(request: Request): Promise<Response>;
  /** `pass` leaves the request to the browser. */
  xhr(xhr: XMLHttpRequest, opened: OpenedXhr, pass: () => void): void;
}

export interface Engine extends RequestHandler {
  recipe?: Recipe;
  /** Why the recipe was refused. Nothing is mocked or held then. */
  problem?: string;
  /** By call, why its answer passed through as it was. */
  notes: Map<string, string>;
  holds: Holds;
  /** Called when the notes or the held requests change. */
  watchers: Set<() => void>;
  /** Holds the forms, links and frames in a shadow root too. */
  watchRoot(root: ShadowRoot): void;
}

export interface RequestTap<Handler extends RequestHandler = Engine> extends EngineHost {
  sent: SentRequest[];
  engine?: Promise<Handler> | undefined;
}
