import type { Log } from "../log.ts";
import type { Job, JobSubject, Project, Registry } from "../storage/registry.ts";

/** For jobs that are due again, or that a server which has since died took in. */
const LOOK_MS = 1_000;
const MAX_RETRY_MS = 120_000;

type Publish = (project: Project, subject: JobSubject) => Promise<void>;

/**
 * Works off the gate's jobs. A job says only what to look at, never what to publish, so their order and number do not
 * matter. One server works at a time, so an older verdict cannot land on top of a newer one.
 */
export function jobRunner(registry: Registry, publish: Publish, log: Log) {
  const failures = new Map<string, { count: number; dueAt: number }>();
  let running: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let wanted = false;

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
  async function run(key: string, [job, ...repeats]: Job[]): Promise<void> {
    if (!job) return;
    for (const { id } of repeats) await registry.remove("job", id);
    const project = await registry.get("project", job.project);
    try {
      if (project?.repository) await publish(project, job.subject);
    } catch (error) {
      const count = (failures.get(key)?.count ?? 0) + 1;
      const retryInMs = Math.min(MAX_RETRY_MS, 500 * 2 ** count);
      failures.set(key, { count, dueAt: Date.now() + retryInMs });
      return log("error", "gate_not_published", { project: job.project, ...job.subject, retryInMs, error });
    }
    failures.delete(key);
    await registry.remove("job", job.id);
  }

  async function drain(): Promise<void> {
    while (wanted && timer) {
      wanted = false;
      if ((await dueJobs()).size === 0) continue;
      await registry.alone("maple_gate", async () => {
        for (const [key, jobs] of await dueJobs()) if (timer) await run(key, jobs);
      });
    }
  }

  function wake(): void {
    wanted = true;
    running ??= drain()
      .catch((error) => log("warn", "gate_jobs_unread", { error }))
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
