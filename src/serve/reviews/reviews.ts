import type { ServeSettings } from "../../config/serve.ts";
import { type GitHubRepository, openRepository } from "../../github/index.ts";
import type { MapleError } from "../../review/error.ts";
import type { Snapshot, Store } from "../../stores/store.ts";
import type { WithRepository } from "../gate-jobs/app-repositories.ts";
import type { Log } from "../log.ts";
import { ownerAndRepo, type Project } from "../storage/registry.ts";
import type { TeamStorage } from "../storage/storage.ts";
import { sorterByGitHub } from "./by-github.ts";
import { sorterByNumber } from "./by-number.ts";
import { knownPulls } from "./known-pulls.ts";
import { partsOf, type ReviewPart } from "./parts.ts";
import { sortedStore } from "./sorter.ts";

/** How long a merge can go unnoticed on a server that gets no webhooks. */
const UNANNOUNCED_MS = 15_000;

export interface BranchReviews extends Pick<Snapshot, "hints" | "unreadable" | "present"> {
  parts: ReviewPart[];
}

/** A branch's name can have several reviews: one for each fork, and a new one after each merge. */
export interface TeamReviews {
  /** A project's store for a caller, who may say which pull request it is about. */
  storeOf(project: Project, pullRequest?: number): Store;
  /** Every review that a branch's name has had. */
  allOf(project: Project, branch: string): Promise<BranchReviews>;
  /** Asks GitHub again about a branch's pull requests. */
  renew(project: Project, branch: string): Promise<void>;
}

function tokenRepositories({ githubToken: token, githubApi: apiUrl }: ServeSettings): WithRepository | undefined {
  if (!token) return undefined;
  const opened = new Map<string, GitHubRepository>();
  return async ({ repository: fullName = "" }, work) => {
    const repository = opened.get(fullName) ?? openRepository({ ...ownerAndRepo(fullName), token, apiUrl });
    opened.set(fullName, repository);
    return work(repository);
  };
}

/** On GitHub each review is on its own pull requests already. */
function onLedgers(storage: TeamStorage): TeamReviews {
  return {
    storeOf: storage.storeOf,
    async allOf(project, branch) {
      const open = ((await storage.storeOf(project).pullRequests?.open()) ?? []).filter(
        (each) => each.branch === branch,
      );
      const all: BranchReviews = { hints: [], parts: [] };
      // Forks can share the name, and each has a review of its own.
      for (const number of open.length > 1 ? open.map((each) => each.number) : [undefined]) {
        const { comments, pullRequest, hints, unreadable, present } = await storage
          .storeOf(project, number)
          .read(branch);
        // The pull requests from one branch have the same review.
        const isKnown = all.parts.some((part) =>
          part.comments.some(({ id }) => comments.some((each) => each.id === id)),
        );
        if (!isKnown) all.parts.push(...partsOf(comments, []).map((part) => ({ ...part, pull: pullRequest })));
        all.hints = [...new Set([...all.hints, ...hints])];
        if (unreadable) all.unreadable = unreadable;
        if (present) all.present = [...(all.present ?? []), ...present];
      }
      return all;
    },
    renew: async () => {},
  };
}

function asUnreadable(error: MapleError): Snapshot {
  if (error.code !== "review_damaged") throw error;
  return { comments: [], approvals: [], hints: [], unreadable: error.message };
}

export function openReviews(
  settings: ServeSettings,
  storage: TeamStorage,
  asApp: WithRepository | undefined,
  log: Log,
): TeamReviews {
  if (settings.ledger) return onLedgers(storage);
  const { registry } = storage;
  const withRepository = asApp ?? tokenRepositories(settings);
  const believeMs = asApp ? Number.POSITIVE_INFINITY : UNANNOUNCED_MS;
  const everyProjects = withRepository && knownPulls({ registry, withRepository, believeMs, log });
  const knownTo = (project: Project) => (project.repository ? everyProjects : undefined);

  return {
    storeOf(project, pullRequest) {
      const known = knownTo(project);
      const sorter = known ? sorterByGitHub(known, project) : sorterByNumber(registry, project);
      return sortedStore(storage.storeOf(project), sorter, pullRequest);
    },

    async allOf(project, branch) {
      const { comments, ...notices } = await storage.storeOf(project).read(branch).catch(asUnreadable);
      const pulls = comments.length > 0 ? await knownTo(project)?.recall(project, branch) : undefined;
      return { ...notices, parts: partsOf(comments, pulls ?? []) };
    },

    async renew(project, branch) {
      await knownTo(project)?.renew(project, branch);
    },
  };
}
