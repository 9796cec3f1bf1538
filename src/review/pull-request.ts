export interface PullRequest {
  number: number;
  url: string;
  branch: string;
  /** Its head commit. */
  head: string;
}

/** Finds open pull requests. One that is closed counts as none. */
export interface PullRequests {
  /** Throws if pull requests from several forks have a branch of this name. */
  ofBranch(branch: string): Promise<PullRequest | undefined>;
  /** For one that was closed without a merge, the open one from its branch that took its place. */
  withNumber(number: number): Promise<PullRequest | undefined>;
  open(): Promise<PullRequest[]>;
}
