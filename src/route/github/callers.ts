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

// Signing in again is not enough: the App keeps the authorisation that it was given without single sign-on.
const PASS_SAML =
  "Sign in to the organisation on GitHub, revoke Maple's App under Settings > Applications > Authorized GitHub Apps, and sign in here again.";

const credential: TokenWording = {
  name: "your GitHub sign-in",
  renew: "Sign in again.",
  // GitHub may hide the repository from such a sign-in without naming SAML.
  grant: (permission) =>
    `Check that your account has access to the repository, and that Maple's GitHub App is installed on it with '${permission}'. Does the organisation use SAML single sign-on? ${PASS_SAML}`,
  passSaml: PASS_SAML,
};

export function bearerOf(request: Request): string | undefined {
  return /^(?:Bearer|token) +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** Gives the caller that has a token, reading the pull request with this number where several have its branch. */
export type CallerWith = (token: string, pullRequest: number | undefined) => GitHubCaller;

export function callers({ github, media }: GitHubHandlerOptions): CallerWith {
  const { owner, repo, apiUrl, trustedAuthors } = github;
  const known = new RecentMap<string, GitHubCaller>(100);
  function open(token: string, pullRequest: number | undefined): GitHubCaller {
    const repository = openRepository({ owner, repo, apiUrl, token, credential });
    return { repository, store: ledgerStore(repository, { trustedAuthors, pullRequest, reviewersMedia: media }) };
  }
  return (token, pullRequest) => {
    const key = `${pullRequest} ${token}`;
    const caller = known.get(key) ?? open(token, pullRequest);
    known.set(key, caller);
    return caller;
  };
}
