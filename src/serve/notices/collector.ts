import { type NoticeParts, warnUnread } from "./parts.ts";
import { recipientsOf } from "./recipients.ts";
import { runRound } from "./round.ts";

/** In quiet periods: how long a burst that never pauses is held back, and how often the store is asked for changes. */
const MAX_BURST = 6;
const LOOK_AROUND = 12;
/** On GitHub, asking for changes reads every open pull request. */
const LOOK_AROUND_GITHUB = 60;

interface Burst {
  flagged: Set<string>;
  looksAround: boolean;
  /** When it is dealt with if nothing more happens, and when at the latest. */
  quietAtMs: number;
  capAtMs: number;
}

/**
 * Decides when a project has a round. A write only leaves a flag in memory. What a server that died had flagged, and
 * what was written around the server, is found by looking around, at the start and from then on at intervals.
 */
export function burstCollector(parts: NoticeParts, onQueued: () => void) {
  const { storage, settings, stopping } = parts;
  const { registry } = storage;
  const { quietMs } = settings.notices;
  const bursts = new Map<string, Burst>();
  const running = new Map<string, Promise<void>>();
  let lookAtMs = 0;

  function burstOf(project: string): Burst {
    const now = Date.now();
    const burst = bursts.get(project) ?? {
      flagged: new Set(),
      looksAround: false,
      quietAtMs: now,
      capAtMs: now + quietMs * MAX_BURST,
    };
    bursts.set(project, burst);
    return burst;
  }

  async function isDealtWith(id: string, { flagged, looksAround, capAtMs }: Burst): Promise<boolean> {
    const project = await registry.get("project", id);
    if (!project || (await recipientsOf(parts, id)).length === 0) return true;
    let isDone = false;
    await registry.alone(`maple_notices ${id}`, async (lease) => {
      isDone = await runRound(parts, { project, flagged, looksAround, patientUntilMs: capAtMs, lease });
    });
    return isDone;
  }

  async function collect(id: string, burst: Burst): Promise<void> {
    const isDone = await isDealtWith(id, burst).catch(warnUnread(parts, { project: id }));
    if (isDone) return onQueued();
    const again = burstOf(id);
    for (const branch of burst.flagged) again.flagged.add(branch);
    again.looksAround ||= burst.looksAround;
    again.quietAtMs = Date.now() + quietMs;
    again.capAtMs = Math.max(burst.capAtMs, again.quietAtMs);
  }

  async function lookAround(): Promise<void> {
    for (const { project } of await recipientsOf(parts)) burstOf(project).looksAround = true;
  }

  function start(name: string, work: Promise<void>): void {
    running.set(
      name,
      work.finally(() => running.delete(name)),
    );
  }

  return {
    flag(project: string, branch: string): void {
      const burst = burstOf(project);
      burst.flagged.add(branch);
      burst.quietAtMs = Date.now() + quietMs;
    },

    tick(): void {
      const now = Date.now();
      if (now >= lookAtMs && !running.has("")) {
        lookAtMs = now + quietMs * (settings.ledger ? LOOK_AROUND_GITHUB : LOOK_AROUND);
        start("", lookAround().catch(warnUnread(parts)));
      }
      for (const [id, burst] of bursts) {
        if (stopping.aborted || running.has(id) || now < Math.min(burst.quietAtMs, burst.capAtMs)) continue;
        bursts.delete(id);
        start(id, collect(id, burst));
      }
    },

    idle: () => Promise.all(running.values()),
  };
}
