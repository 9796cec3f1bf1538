import type { ServeSettings } from "../../config/serve.ts";
import { publishAfterChanges } from "../../gate/publish.ts";
import { randomSeed } from "../../review/seed.ts";
import type { Lease } from "../../stores/postgres/lease.ts";
import type { Store } from "../../stores/store.ts";
import type { Log } from "../log.ts";
import type { TeamReviews } from "../reviews/reviews.ts";
import type { JobSubject, Project } from "../storage/registry.ts";
import type { TeamStorage } from "../storage/storage.ts";
import type { WithRepository } from "./app-repositories.ts";
import { githubNotes } from "./notes.ts";
import { jobRunner } from "./runner.ts";
import { pullRequestsForViewers } from "./viewers-pulls.ts";
import { doJob, outOfDate, type ProjectGate } from "./work.ts";

/** GitHub never repeats a delivery that failed, and a server can die between a write and its job. */
const RECONCILE_MS = 600_000;

/** Decides when a team server publishes a gate, and sees that it happens. What it publishes is decided in `gate/`. */
export interface GateJobs {
  /** Has the check published. Once this returns, the job is stored, and outlives the process. */
  request(project: Project, subject: JobSubject): Promise<void>;
  /** Has the next publish for this commit reach GitHub, even if its verdict is the same. */
  forget(project: Project, sha: string): Promise<void>;
  /** The same store, knowing its branches' pull requests, and with a job requested after each change. */
  follow(project: Project, store: Store, named: number | undefined): Store;
  start(): void;
  stop(): Promise<void>;
}

export function openGateJobs(
  {
    settings,
    storage,
    reviews,
    log,
  }: { settings: ServeSettings; storage: TeamStorage; reviews: TeamReviews; log: Log },
  withRepository: WithRepository,
): GateJobs | undefined {
  if (!settings.gate) return undefined;
  const { appId } = settings.gate;
  const { requireApproval } = settings;
  const { registry } = storage;
  const notes = githubNotes(registry, appId);
  const pullRequestsOf = pullRequestsForViewers(withRepository, log);

  function withGate<T>(project: Project, work: (gate: ProjectGate) => Promise<T>): Promise<T> {
    return withRepository(project, (repository) =>
      work({ project, repository, store: reviews.storeOf(project), reviews, notes, appId, requireApproval }),
    );
  }

  function publish(project: Project, subject: JobSubject, lease: Lease): Promise<void> {
    const requestAgain = () => request(project, subject);
    return withGate(project, (gate) => doJob({ ...gate, lease, requestAgain }, subject));
  }

  const runner = jobRunner(registry, publish, log);
  let timer: NodeJS.Timeout | undefined;

  async function request(project: Project, subject: JobSubject): Promise<void> {
    await registry.put("job", { id: randomSeed(), project: project.id, subject });
    runner.wake();
  }

  async function reconcile(): Promise<void> {
    for (const project of await registry.list("project")) {
      if (!project.repository) continue;
      try {
        for (const pullRequest of await withGate(project, outOfDate)) await request(project, { pullRequest });
      } catch (error) {
        log("warn", "gate_not_checked", { project: project.id, error });
      }
    }
  }

  return {
    request,
    forget: notes.forgetPublished,

    follow(project, store, named) {
      const read: Store["read"] = async (branch, pullRequest) => {
        const [snapshot, noted] = await Promise.all([store.read(branch, pullRequest), notes.pullOf(project, branch)]);
        return { ...snapshot, pullRequest: snapshot.pullRequest ?? noted };
      };
      const knowingPulls = { ...store, read, pullRequests: pullRequestsOf(project, named) };
      return publishAfterChanges(knowingPulls, (branch) => request(project, { branch }));
    },

    start() {
      const check = () => reconcile().catch((error) => log("warn", "gate_not_checked", { error }));
      timer = setInterval(check, RECONCILE_MS);
      runner.start();
      check();
    },

    stop() {
      clearInterval(timer);
      return runner.stop();
    },
  };
}
