import { createHash } from "node:crypto";
import type { ServeSettings } from "../../config/serve.ts";
import { judge, judgeMergeQueue } from "../../gate/judge.ts";
import { publishGate } from "../../gate/publish.ts";
import { checkRunPublisher, type Publisher } from "../../gate/publishers.ts";
import { asInstallation, findInstallation } from "../../github/app.ts";
import { getPull, openPulls, type Pull, pullFinder } from "../../github/pulls.ts";
import { type GitHubRepository, openRepository } from "../../github/repository.ts";
import { decideGate, type Verdict } from "../../review/verdict.ts";
import type { PullRequest } from "../../stores/store.ts";
import { DAY_MS, fromNow } from "../access/credentials.ts";
import { ownerAndRepo, type Project, type Subject } from "../storage/registry.ts";
import type { Storage } from "../storage/storage.ts";

/** Only so that the registry stays small: what has expired is simply found out, or published, again. */
const KEEP_MS = 30 * DAY_MS;

const idOf = (...parts: unknown[]) => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

/** Publishes projects' gates as the gate App, from what GitHub and the store say at that moment. */
export function openPublisher(settings: ServeSettings, gate: NonNullable<ServeSettings["gate"]>, storage: Storage) {
  const { registry } = storage;
  const { requireApproval } = settings;
  const app = { appId: gate.appId, privateKey: gate.privateKey, apiUrl: settings.githubApi };
  const repositories = new Map<string, GitHubRepository>();

  async function withRepository<T>(
    { repository: name = "" }: Project,
    work: (repository: GitHubRepository) => Promise<T>,
  ) {
    const { owner, repo } = ownerAndRepo(name);
    const repository =
      repositories.get(name) ??
      openRepository({
        owner,
        repo,
        ...asInstallation({ ...app, installationId: await findInstallation(app, owner, repo) }),
      });
    repositories.set(name, repository);
    return work(repository).catch((error) => {
      // The App may have been installed again, under a new id. A rate limit, though, has to be remembered.
      if (!["rate_limited", "unavailable"].includes(error.kind)) repositories.delete(name);
      throw error;
    });
  }

  const checkId = (project: Project, sha: string) => idOf(gate.appId, project.repository, sha);
  const pullId = (project: Project, branch: string) => idOf(project.repository, branch);

  async function isPublished(project: Project, sha: string, verdict: Verdict): Promise<boolean> {
    return (await registry.get("check", checkId(project, sha)))?.verdict === idOf(verdict);
  }

  /** GitHub allows few writes an hour, and most changes, such as replies, leave the verdict as it was. */
  function unlessPublished(project: Project, repository: GitHubRepository): Publisher {
    return async (sha, verdict, url) => {
      if (await isPublished(project, sha, verdict)) return;
      const id = checkId(project, sha);
      // First, because a write whose answer is lost may still have taken effect.
      await registry.remove("check", id);
      await checkRunPublisher(repository, gate.appId)(sha, verdict, url);
      await registry.put("check", { id, verdict: idOf(verdict), expiresAt: fromNow(KEEP_MS) });
    };
  }

  /** Finds a branch's pull requests, and notes its head for reviewers and agents, who then need not wait for GitHub. */
  async function notePulls(project: Project, repository: GitHubRepository, branch: string): Promise<Pull[]> {
    const pulls = await pullFinder(repository)(branch);
    const [id, [pull, another]] = [pullId(project, branch), pulls];
    if (!pull || another) await registry.remove("pull", id);
    else
      await registry.put("pull", {
        id,
        number: pull.number,
        url: pull.html_url,
        head: pull.head.sha,
        expiresAt: fromNow(KEEP_MS),
      });
    return pulls;
  }

  async function publishPull(project: Project, repository: GitHubRepository, pullRequest: number): Promise<void> {
    const readReview = (pull: Pull) => storage.reviews(project).store.read(pull.head.ref);
    async function judgeNow() {
      const judgement = await judge({ repository, readReview, requireApproval }, { pullRequest });
      const { branch, sha } = judgement;
      const noted = branch && (await registry.get("pull", pullId(project, branch)));
      // A push can land in the middle of a job, and reviewers must not be told of an older head than the check is on.
      if (branch && noted && sha && noted.head !== sha) await notePulls(project, repository, branch);
      return judgement;
    }
    const { verdict } = await publishGate(judgeNow, unlessPublished(project, repository));
    // That holds the merge, as it should, but only until another try can read the review.
    if (verdict.reason === "unreadable") throw new Error(verdict.summary);
  }

  return {
    publish: (project: Project, subject: Subject) =>
      withRepository(project, async (repository) => {
        if ("queued" in subject)
          return unlessPublished(project, repository)(subject.queued, judgeMergeQueue(subject.queued).verdict);
        const named = "pullRequest" in subject ? await getPull(repository, subject.pullRequest) : undefined;
        const found = await notePulls(
          project,
          repository,
          "branch" in subject ? subject.branch : (named as Pull).head.ref,
        );
        for (const { number, state } of named ? [named] : found)
          if (state === "open") await publishPull(project, repository, number);
      }),

    forget: (project: Project, sha: string) => registry.remove("check", checkId(project, sha)),

    /** The open pull requests whose check is missing or is not what their review calls for. */
    outOfDate: (project: Project) =>
      withRepository(project, async (repository) => {
        const numbers: number[] = [];
        for (const { number, head } of await openPulls(repository)) {
          const snapshot = await storage.reviews(project).store.read(head.ref);
          if (!(await isPublished(project, head.sha, decideGate({ ...snapshot, head: head.sha, requireApproval }))))
            numbers.push(number);
        }
        return numbers;
      }),

    async pullOf(project: Project, branch: string): Promise<PullRequest | undefined> {
      const pull = await registry.get("pull", pullId(project, branch));
      return pull && { number: pull.number, url: pull.url, head: pull.head };
    },
  };
}
