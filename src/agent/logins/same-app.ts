import * as z from "zod/mini";
import { ROUTE_PATH } from "../../route/core.ts";
import type { KeptLogin } from "./kept.ts";

/** A dev server that has just started answers nothing until it has compiled the app. */
const ANSWER_TIMEOUT_MS = 20_000;
/** Names for one place. `shop.localhost` is not among them, since an app may tell its tenants apart by such names. */
const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function appAt(origin: string): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
    const response = await fetch(`${origin}${ROUTE_PATH}/login`, { redirect: "error", signal });
    return z.object({ app: z.string() }).parse(await response.json()).app;
  } catch {
    return undefined;
  }
}

/**
 * Whether the server at `origin` is the app that a login came from. An address does not say: a dev server may come back
 * on another port, and another project may take its place. So the server is asked, unless it is still the same process.
 */
export async function servesSameApp(origin: string, login: KeptLogin): Promise<boolean> {
  if (origin === login.origin && isRunning(login.pid)) return true;
  const hosts = [origin, login.origin].map((each) => new URL(each).hostname);
  const isSameHost = hosts[0] === hosts[1] || hosts.every((host) => THIS_MACHINE.includes(host));
  return isSameHost && (await appAt(origin)) === login.app;
}
