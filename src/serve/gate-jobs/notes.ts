import { createHash } from "node:crypto";
import type { Verdict } from "../../gate/verdict.ts";
import type { PullRequest } from "../../review/pull-request.ts";
import { DAY_MS, fromNow } from "../access/credentials.ts";
import type { Project, Registry } from "../storage/registry.ts";

/** Only so that the registry stays small: what has expired is simply found out, or published, again. */
const KEEP_MS = 30 * DAY_MS;

export const noteExpiry = () => fromNow(KEEP_MS);

export const noteId = (...parts: unknown[]) => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

type NotedPull = Omit<PullRequest, "branch">;

/** What a team's servers remember of GitHub: each branch's pull request, and the verdict that each commit has. */
export function githubNotes(registry: Registry, appId: string) {
  const checkId = (project: Project, sha: string) => noteId(appId, project.repository, sha);
  const pullId = (project: Project, branch: string) => noteId(project.repository, branch);

  return {
    async pullOf(project: Project, branch: string): Promise<NotedPull | undefined> {
      const pull = await registry.get("pull", pullId(project, branch));
      return pull && { number: pull.number, url: pull.url, head: pull.head };
    },

    notePull(project: Project, branch: string, pull: NotedPull | undefined): Promise<void> {
      const id = pullId(project, branch);
      return pull ? registry.put("pull", { id, ...pull, expiresAt: noteExpiry() }) : registry.remove("pull", id);
    },

    async isPublished(project: Project, sha: string, verdict: Verdict): Promise<boolean> {
      return (await registry.get("check", checkId(project, sha)))?.verdict === noteId(verdict);
    },

    notePublished: (project: Project, sha: string, verdict: Verdict) =>
      registry.put("check", { id: checkId(project, sha), verdict: noteId(verdict), expiresAt: noteExpiry() }),

    forgetPublished: (project: Project, sha: string) => registry.remove("check", checkId(project, sha)),
  };
}

export type GitHubNotes = ReturnType<typeof githubNotes>;
