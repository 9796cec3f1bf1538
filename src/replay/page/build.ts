import type { Deployment } from "../../review/wire.ts";

export interface ServedBuild {
  commit?: string | undefined;
  /** A build stamps its commit on the overlay's script. A route names a dev server's HEAD, or a preview's commit. */
  saidBy?: "stamp" | "route";
}

const ROUTE_TIMEOUT_MS = 3_000;

/** Which commit the page says that it shows. `guessRoute` asks the usual place even if no script points there. */
export async function servedBuild(guessRoute: boolean): Promise<ServedBuild> {
  const script = document.querySelector<HTMLScriptElement>('script[src*="maple/overlay.js"],script[data-route]');
  if (!script && !guessRoute) return {};
  const commit = script?.dataset.commit;
  if (commit) return { commit, saidBy: "stamp" };
  const route = script ? (script.dataset.route ?? new URL(".", script.src).href) : "/api/maple";
  try {
    const answer = await fetch(`${route.replace(/\/$/, "")}/context`, {
      signal: AbortSignal.timeout(ROUTE_TIMEOUT_MS),
    });
    if (!answer.ok) return {};
    const deployment: Deployment = await answer.json();
    return { commit: deployment.commit ?? undefined, saidBy: "route" };
  } catch {
    return {};
  }
}
