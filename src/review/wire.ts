import type { Draft } from "./change.ts";
import type { Author, Comment } from "./comment.ts";

// The route's requests and answers, as its clients see them. docs/route.md lists the paths.

export type PostBody = Draft & { branch?: string; draftId?: string };

/** What an edit or a deletion answers. `remains` says what it took away and could not remove, and is not stored. */
export type ChangedComment = Comment & { remains?: string };

/** How far agents are with a comment. One that is `held` has nothing for them until a member sends it on. */
export type WorkStage = "held" | "waiting" | "working" | "checking";

export interface CommentProgress {
  /** Absent while the comment has nothing for an agent to do. */
  stage?: WorkStage | undefined;
  /** The name of the agent that has claimed it. */
  agent?: string | undefined;
  /** The keys of what waits for a member's "Send to agent": a reply's id, `words …` or `status …`. */
  held?: string[] | undefined;
}

export interface AgentActivity {
  /** An agent that is only `open` cannot be woken. It is `unknown` where the store has claims alone, or did not answer. */
  state: "listening" | "open" | "none" | "unknown";
  /** Of an agent that is listening, or else of one that is open. */
  name?: string | undefined;
  /** By the comment's id. */
  progress: Record<string, CommentProgress>;
}

/** `GET /comments` */
export interface CommentsAnswer {
  comments: Comment[];
  agents: AgentActivity;
}

/** `GET /context` */
export interface Deployment {
  branch: string | null;
  commit: string | null;
  pullRequest: number | null;
  pullRequestUrl: string | null;
  /** On a team server. */
  project?: string;
  /** Names that the branch gave up, and that still lead to its review. */
  formerNames?: string[];
}

/** `GET /audience` */
export interface Audience {
  /** Whether comments go to a public repository. */
  public: boolean;
}

/** What a caller who may write is refused all the same. */
export type Refusal = "move-others" | "resolve-others" | "approve" | "send-to-agent";

export interface TeamStanding {
  /** True for a member or an owner. */
  canInvite: boolean;
  /** Whether the server can send email. */
  hasMail: boolean;
  /** Set where the page leaves its project or branch open, and only the person's choice settles it. */
  restsOnChoice?: boolean | undefined;
}

/** `GET /me` */
export interface Me {
  user: Author | null;
  /** Whether the route can keep screenshots. */
  media: boolean;
  approval: { required: boolean };
  /** What an edit or a deletion cannot reach in this store, in sentences to show before one. */
  outlasts?: { edit?: string | undefined; delete?: string | undefined };
  /** Set for a guest, so that the overlay offers none of it. */
  refused?: Refusal[] | undefined;
  /** Set by a local route for the machine's owner, whose login it keeps for replays. */
  keepsLogin?: boolean | undefined;
  /** Present where reviewers sign in by GitHub's device flow. */
  github?: { linked: boolean; login?: string };
  /** Present on a team server. */
  team?: TeamStanding | undefined;
}

/** `DELETE /auth/session` */
export interface SignOutAnswer {
  /** Set where only this preview was signed out, because the browser is an owner's. */
  isStillOwner?: boolean;
}

export interface ErrorAnswer {
  /** A stable code. */
  error: string;
  /** Cause and cure, fit to show to a reviewer. */
  reason?: string;
  /** On a team server's 401: the page that signs a person in, given `?return=<page>`. */
  signIn?: string;
}
