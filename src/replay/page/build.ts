export interface Build {
  commit?: string | undefined;
  /** A build stamps its commit on the overlay's script. A route names a dev server's HEAD, or a preview's commit. */
  saidBy?: "stamp" | "route";
}

/** Which commit the page says that it shows. `guessRoute` asks the usual place even if no script points there. */
export async function servedBuild(guessRoute: boolean): Promise<Build> {
  const script = document.querySelector<HTMLScriptElement>('script[src*="maple/overlay.js"],script[data-route]');
  if (!script && !guessRoute) return {};
  const { commit, route = script ? new URL(".", script.src).href : "/api/maple" } = script?.dataset ?? {};
  if (commit) return { commit, saidBy: "stamp" };
  try {
    const answer = await fetch(`${route.replace(/\/$/, "")}/context`, { signal: AbortSignal.timeout(3_000) });
    return answer.ok ? { commit: (await answer.json()).commit ?? undefined, saidBy: "route" } : {};
  } catch {
    return {};
  }
}
