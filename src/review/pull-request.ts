import type { Comment } from "./comment.ts";

export interface PullRequest {
  number: number;
  url: string;
  branch: string;
  /** Its head commit. */
  head: string;
  /** The branch that it is to be merged into. */
  base?: string | undefined;
}

/** Finds open pull requests. One that is closed counts as none. */
export interface PullRequests {
  /** Throws if pull requests from several forks have a branch of this name. */
  ofBranch(branch: string): Promise<PullRequest | undefined>;
  /** For one that was closed without a merge, the open one from its branch that took its place. */
  withNumber(number: number): Promise<PullRequest | undefined>;
  open(): Promise<PullRequest[]>;
  /** The ids of those of a pull request's comments that are resolved with a fix that its head does not have. */
  lackingFixes(pull: PullRequest, comments: readonly Comment[]): Promise<string[]>;
}
