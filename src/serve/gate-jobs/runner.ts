import type { Lease } from "../../stores/postgres/lease.ts";
import type { Log } from "../log.ts";
import type { Job, JobSubject, Project, Registry } from "../storage/registry.ts";

/** For jobs that are due again, or that a server which has since died took in. */
const LOOK_MS = 1_000;
const MAX_RETRY_MS = 120_000;
/** Longer than a dead server's lease, and than another server takes over a round of jobs. */
const HELD_UP_MS = 60_000;

type Publish = (project: Project, subject: JobSubject, lease: Lease) => Promise<void>;

/**
 * Works off the gate's jobs. A job says only what to look at, never what to publish, so their order and number do not
 * matter. One server works at a time, under a lease, so an older verdict cannot land on top of a newer one.
 */
export function jobRunner(registry: Registry, publish: Publish, log: Log) {
  const failures = new Map<string, { count: number; dueAt: number }>();
  let running: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let wanted = false;
  let heldUpSinceMs: number | undefined;

  async function dueJobs(): Promise<Map<string, Job[]>> {
    const groups = new Map<string, Job[]>();
    for (const job of await registry.list("job")) {
      const key = JSON.stringify([job.project, job.subject]);
      const group = groups.get(key) ?? [];
      group.push(job);
      groups.set(key, group);
    }
    for (const [key, { dueAt }] of failures) {
      if (!groups.has(key)) failures.delete(key);
      else if (dueAt > Date.now()) groups.delete(key);
    }
    return groups;
  }

  // A job that arrives meanwhile has an id of its own, so it is left for the next round.
  async function run(key: string, [job, ...repeats]: Job[], lease: Lease): Promise<void> {
    if (!job) return;
    for (const { id } of repeats) await registry.remove("job", id);
    try {
      const project = await registry.get("project", job.project);
      if (project?.repository) await publish(project, job.subject, lease);
      else log("warn", "gate_job_dropped", { project: job.project, reason: "The project has no repository now." });
    } catch (error) {
      const count = (failures.get(key)?.count ?? 0) + 1;
      const retryInMs = Math.min(MAX_RETRY_MS, 500 * 2 ** count);
      failures.set(key, { count, dueAt: Date.now() + retryInMs });
      return log("error", "gate_not_published", { project: job.project, ...job.subject, retryInMs, error });
    }
    failures.delete(key);
    await registry.remove("job", job.id);
  }

  function noteHeldUp(jobs: number): void {
    heldUpSinceMs ??= Date.now();
    if (Date.now() - heldUpSinceMs < HELD_UP_MS) return;
    heldUpSinceMs = Date.now();
    log("warn", "gate_jobs_waiting", { jobs, reason: "Another server has had the gate's lease for a minute." });
  }

  async function runDue(lease: Lease): Promise<void> {
    heldUpSinceMs = undefined;
    for (const [key, jobs] of await dueJobs()) {
      if (!timer || !(await lease.isHeld())) return;
      await run(key, jobs, lease);
    }
  }

  async function drain(): Promise<void> {
    while (wanted && timer) {
      wanted = false;
      const { size } = await dueJobs();
      if (size === 0) heldUpSinceMs = undefined;
      else {
        noteHeldUp(size);
        await registry.alone("maple_gate", runDue);
      }
    }
  }

  function wake(): void {
    wanted = true;
    running ??= drain()
      .catch((error) => log("error", "gate_jobs_not_run", { error }))
      .finally(() => {
        running = undefined;
      });
  }

  return {
    wake,
    start() {
      timer = setInterval(wake, LOOK_MS);
    },
    /** Finishes the publish that has begun. The rest wait for the next server. */
    async stop() {
      clearInterval(timer);
      timer = undefined;
      await running;
    },
  };
}
