import type { ServeSettings } from "../../config/serve.ts";
import { randomSeed } from "../../review/seed.ts";
import type { Store } from "../../stores/store.ts";
import type { Log } from "../log.ts";
import type { Project, Subject } from "../storage/registry.ts";
import type { Storage } from "../storage/storage.ts";
import { openPublisher } from "./publisher.ts";
import { jobRunner } from "./runner.ts";

/** GitHub never repeats a delivery that failed, and a server can die between a write and its job. */
const RECONCILE_MS = 600_000;

export interface Gate {
  /** Has the check published. Once this returns, that outlives the process. */
  request(project: Project, subject: Subject): Promise<void>;
  /** Has the next publish for this commit reach GitHub, even if its verdict is the same. */
  forget(project: Project, sha: string): Promise<void>;
  /** The store, with the check published after each change, and with each branch's pull request. */
  follow(project: Project, store: Store): Store;
  start(): void;
  stop(): Promise<void>;
}

export function openGate(settings: ServeSettings, storage: Storage, log: Log): Gate | undefined {
  if (!settings.gate) return undefined;
  const { registry } = storage;
  const publisher = openPublisher(settings, settings.gate, storage);
  const runner = jobRunner(registry, publisher.publish, log);
  let timer: NodeJS.Timeout | undefined;

  const request: Gate["request"] = async (project, subject) => {
    await registry.put("job", { id: randomSeed(), project: project.id, subject });
    runner.wake();
  };

  async function reconcile(): Promise<void> {
    for (const project of await registry.list("project")) {
      if (!project.repository) continue;
      try {
        for (const pullRequest of await publisher.outOfDate(project)) await request(project, { pullRequest });
      } catch (error) {
        log("warn", "gate_not_checked", { project: project.id, error });
      }
    }
  }

  return {
    request,
    forget: publisher.forget,

    follow: (project, store) => ({
      ...store,
      async read(branch) {
        const [snapshot, pullRequest] = await Promise.all([store.read(branch), publisher.pullOf(project, branch)]);
        return { ...snapshot, pullRequest: snapshot.pullRequest ?? pullRequest };
      },
      async apply(branch, changes) {
        const changed = await store.apply(branch, changes);
        await request(project, { branch }).catch((error) =>
          log("warn", "gate_not_queued", { project: project.id, error }),
        );
        return changed;
      },
    }),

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
