import type { Opened, Tap } from "./tap.ts";

export interface Engine {
  fetch(request: Request): Promise<Response>;
  xhr(xhr: XMLHttpRequest, opened: Opened, pass: () => void): void;
}

export function startEngine(tap: Tap): Engine {
  return { fetch: tap.fetch, xhr: (_xhr, _opened, pass) => pass() };
}
