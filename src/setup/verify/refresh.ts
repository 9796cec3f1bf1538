import type { Ask } from "./fetch.ts";

/** Sends no token, so nothing is published: the route refuses with 401 if the option is on, and with 404 if not. */
export async function refreshIsOn(ask: Ask, route: string): Promise<boolean> {
  return (await ask(`${route}/gate/refresh`, { method: "POST" })).status === 401;
}
