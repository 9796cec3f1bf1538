// All that code outside GitHub's own folders may import. The ledger's store is in stores/github.

export { GITHUB_API, webUrlOf } from "./address.ts";
export { asInstallation, findInstallation } from "./app.ts";
export { type BranchPull, pullsOfBranch } from "./branch-pulls.ts";
export { findStatus, hasCheckRun, setCheckRun, setCommitStatus } from "./checks.ts";
export { githubClient } from "./client.ts";
export { canComment } from "./comments.ts";
export { convertManifest, type RegisteredApp } from "./manifest.ts";
export {
  type OAuthApp,
  pollDeviceFlow,
  renewUserToken,
  signInError,
  startDeviceFlow,
  type UserToken,
} from "./oauth.ts";
export { getPull, pullFinder, pullRequestsOf, severalPullRequests } from "./pulls.ts";
export { RecentMap } from "./recent.ts";
export { isDenied, statusOf, type TokenWording, tokenCalled } from "./refusal.ts";
export { assertRepositoryName, currentUser, type GitHubRepository, openRepository, readAccess } from "./repository.ts";
export { trustIn } from "./trust.ts";
