import { type GitHubRepository, openRepository, RecentMap, type TokenWording } from "../../github/index.ts";
import type { Author } from "../../review/comment.ts";
import { ledgerStore } from "../../stores/github/store.ts";
import type { Store } from "../../stores/store.ts";
import type { GitHubHandlerOptions } from "../options.ts";

/** The repository as one caller's token reaches it. It is kept between requests for the sake of its ETags. */
export interface GitHubCaller {
  repository: GitHubRepository;
  store: Store;
  user?: Author;
}

const credential: TokenWording = {
  name: "your GitHub sign-in",
  renew: "Sign in again.",
  grant: (permission) =>
    `Check that your account has access to the repository, and that Maple's GitHub App is installed on it with '${permission}'.`,
};

export function bearerOf(request: Request): string | undefined {
  return /^(?:Bearer|token) +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

export function callers({ github, media, pullRequest }: GitHubHandlerOptions): (token: string) => GitHubCaller {
  const { owner, repo, apiUrl, trustedAuthors } = github;
  const known = new RecentMap<string, GitHubCaller>(100);
  function open(token: string): GitHubCaller {
    const repository = openRepository({ owner, repo, apiUrl, token, credential });
    return { repository, store: ledgerStore(repository, { trustedAuthors, pullRequest, reviewersMedia: media }) };
  }
  return (token) => {
    const caller = known.get(token) ?? open(token);
    known.set(token, caller);
    return caller;
  };
}
