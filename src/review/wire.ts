import type { Draft } from "./change.ts";
import type { Author } from "./comment.ts";

// The route's requests and answers, as its clients see them. docs/route.md lists the paths.

export type PostBody = Draft & { branch?: string; draftId?: string };

/** `GET /context` */
export interface Deployment {
  branch: string | null;
  commit: string | null;
  pullRequest: number | null;
  pullRequestUrl: string | null;
}

/** `GET /me` */
export interface Me {
  user: Author | null;
  /** Whether the route can keep screenshots. */
  media: boolean;
  approval: { required: boolean };
  /** Set by a local route for the machine's owner, whose login it keeps for replays. */
  keepsLogin?: boolean | undefined;
  /** Present where reviewers sign in by GitHub's device flow. */
  github?: { linked: boolean; login?: string };
}

export interface ErrorAnswer {
  /** A stable code. */
  error: string;
  /** Cause and cure, fit to show to a reviewer. */
  reason?: string;
  /** On a team server's 401: the page that signs a person in, given `?return=<page>`. */
  signIn?: string;
}
