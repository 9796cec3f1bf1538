import { asInstallation, findInstallation, type GitHubRepository, openRepository } from "../../github/index.ts";
import { isMapleError } from "../../review/error.ts";
import { ownerAndRepo, type Project } from "../storage/registry.ts";

export type WithRepository = <T>(project: Project, work: (repository: GitHubRepository) => Promise<T>) => Promise<T>;

/** Gives a function that runs work on a project's repository, signed in as the gate App. */
export function appRepositories(app: {
  appId: string;
  privateKey: string;
  apiUrl: string | undefined;
}): WithRepository {
  const opened = new Map<string, GitHubRepository>();

  async function open(fullName: string): Promise<GitHubRepository> {
    const { owner, repo } = ownerAndRepo(fullName);
    const installationId = await findInstallation(app, owner, repo);
    return openRepository({ owner, repo, ...asInstallation({ ...app, installationId }) });
  }

  return async ({ repository: fullName = "" }, work) => {
    const repository = opened.get(fullName) ?? (await open(fullName));
    opened.set(fullName, repository);
    try {
      return await work(repository);
    } catch (error) {
      // The App may have been installed again, under a new id. A rate limit, though, has to be remembered.
      const willPass = isMapleError(error) && ["rate_limited", "unavailable"].includes(error.kind);
      if (!willPass) opened.delete(fullName);
      throw error;
    }
  };
}
