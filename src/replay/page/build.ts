export interface Build {
  commit?: string | undefined;
  /** Whether the page was built from that commit, as against being served from a working tree. */
  stamped: boolean;
}

/** Which commit the page says that it shows: on the overlay's script, or else through its route. */
export async function servedBuild(askRoute: boolean): Promise<Build> {
  const script = document.querySelector<HTMLScriptElement>('script[src*="maple/overlay.js"],script[data-route]');
  const { commit, route = script ? new URL(".", script.src).href : "/api/maple" } = script?.dataset ?? {};
  if (commit || !askRoute) return { commit, stamped: !!commit };
  try {
    const answer = await fetch(`${route.replace(/\/$/, "")}/context`, { signal: AbortSignal.timeout(3_000) });
    return { commit: (await answer.json()).commit ?? undefined, stamped: false };
  } catch {
    return { stamped: false };
  }
}
