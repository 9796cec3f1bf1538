import { CHECKOUT_HEADER } from "../../review/checkout-header.ts";
import type { Deployment } from "../../review/wire.ts";

export interface ServedBuild {
  commit?: string | undefined;
  /** A build stamps its commit on the overlay's script. A route names a dev server's HEAD, or a preview's commit. */
  saidBy?: "stamp" | "route";
  /** Set by a build that holds more than its commit. */
  uncommitted?: true | undefined;
  /** Which worktree a dev server's route is in. */
  checkout?: string | undefined;
  /** Whether this is a production build or a bare file, which no edit to the working tree would change. */
  isStatic?: boolean;
}

const ROUTE_TIMEOUT_MS = 3_000;

/** Scripts that only a production build has: those of Vite, SvelteKit, Astro, Next.js and Create React App. */
const BUILT_SCRIPTS = [
  /\/assets\/[^/]+-(?=[\w-]{0,7}[A-Z\d_])[\w-]{8}\.js$/,
  /\/(_app\/immutable|_astro)\/.+\.js$/,
  /\/_next\/static\/chunks\/(webpack|turbopack)-[\da-f]{16}\.js$/,
  /\/static\/js\/main\.[\da-f]{8}\.js$/,
];
const HOT_RELOAD_CLIENT = /\/@vite\/client$|hmr-client/;

function isStatic(): boolean {
  if (!document.contentType.includes("html")) return true;
  const addresses = [...document.scripts].map(({ src }) => src);
  addresses.push(...performance.getEntriesByType("resource").map(({ name }) => name));
  const own = addresses.filter((address) => address.startsWith(`${location.origin}/`));
  if (own.some((address) => HOT_RELOAD_CLIENT.test(address))) return false;
  return own.some((address) => BUILT_SCRIPTS.some((pattern) => pattern.test(address)));
}

async function askPage(guessRoute: boolean): Promise<ServedBuild> {
  const script = document.querySelector<HTMLScriptElement>('script[src*="maple/overlay.js"],script[data-route]');
  if (!script && !guessRoute) return {};
  const commit = script?.dataset.commit;
  if (commit) return { commit, saidBy: "stamp", uncommitted: "uncommitted" in script.dataset || undefined };
  const route = script ? (script.dataset.route ?? new URL(".", script.src).href) : "/api/maple";
  try {
    const answer = await fetch(`${route.replace(/\/$/, "")}/context`, {
      signal: AbortSignal.timeout(ROUTE_TIMEOUT_MS),
    });
    if (!answer.ok) return {};
    const deployment: Deployment = await answer.json();
    const checkout = answer.headers.get(CHECKOUT_HEADER) ?? undefined;
    return { commit: deployment.commit ?? undefined, saidBy: "route", checkout };
  } catch {
    return {};
  }
}

/** Which code the page says that it shows. `guessRoute` asks the usual place even if no script points there. */
export async function servedBuild(guessRoute: boolean): Promise<ServedBuild> {
  return { ...(await askPage(guessRoute)), isStatic: isStatic() };
}
