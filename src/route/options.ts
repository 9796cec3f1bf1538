import type { MediaStore, Store } from "../stores/store.ts";

interface CommonOptions {
  /** Where the route is mounted. `/api/maple` by default. */
  basePath?: string | undefined;
  /** The branch that this preview serves. */
  branch?: string | undefined;
  /** The commit that this preview serves. */
  commit?: string | undefined;
  pullRequest?: number | undefined;
  /** Where screenshots go: `githubMedia` or `s3Media`. */
  media?: MediaStore | undefined;
  /** Whether the gate also waits for an approval of the head commit. */
  requireApproval?: boolean | undefined;
  /** Turns on `/events`, for a host that can keep a response open. Otherwise the overlay polls. */
  streams?: boolean | undefined;
}

/** Reviewers sign in with GitHub, and post to the pull request under their own names. */
export interface GitHubHandlerOptions extends CommonOptions {
  github: {
    owner: string;
    repo: string;
    /** Of a GitHub App with device flow enabled. It is no secret. */
    clientId: string;
    /** Encrypts reviewers' cookies. */
    sessionSecret: string;
    /** The API's root, for Enterprise Server. */
    apiUrl?: string | undefined;
    /** On a public repository, more logins whose comments count. */
    trustedAuthors?: readonly string[] | undefined;
  };
  /** The gate App. With it, the route publishes the check after each change. */
  gate?: { appId: string | number; installationId: string | number; privateKey: string } | undefined;
  /** Turns on `POST /gate/refresh`. */
  gateRefresh?: boolean | undefined;
}

type Reviewer = { id: string; name: string; avatarUrl?: string | undefined };

/** The app's own sign-in decides who reviews, and comments go to a store of its choice. */
export interface StoreHandlerOptions extends CommonOptions {
  store: Store;
  /** Who is calling. Null keeps them from reading and writing. */
  user(request: Request): Reviewer | null | undefined | Promise<Reviewer | null | undefined>;
}

export type HandlerOptions = GitHubHandlerOptions | StoreHandlerOptions;
