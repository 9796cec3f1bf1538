import type { Action, Applied, Change } from "../review/change.ts";
import type { Attachment, Author, Comment, Review } from "../review/comment.ts";
import { holdsGate, listed } from "../review/filters.ts";
import type { AgentPresence } from "../review/presence.ts";
import type { PullRequest, PullRequests } from "../review/pull-request.ts";
import type { AgentBoard } from "./board.ts";

/** A branch's review as just read, with what the reader should know about it. */
export interface Snapshot extends Review {
  /** Sentences for whoever reads: why it is empty, what was ignored. */
  hints: string[];
  /** Set when a part could not be read or trusted. The rest is here, and the gate holds. */
  unreadable?: string;
  pullRequest?: Omit<PullRequest, "branch">;
  /** The board's entries, from a store that reads them along with the review. */
  present?: AgentPresence[];
  /** The comments that are left out whole, where a guest's words are held back from the reader. */
  heldBack?: Pick<Comment, "id" | "number">[];
}

/** The records that some changes were about, as they now stand. */
export interface Saved extends Omit<Applied, "review"> {
  /** What should have followed the changes and did not, such as publishing the gate. The changes still stand. */
  warnings?: string[];
  /** What the changes took away and is still somewhere, in sentences that any reviewer may read. */
  remains?: string[];
}

export interface BranchSummary {
  branch: string;
  /** How many comments hold the gate. */
  open: number;
  total: number;
  changedAt: string | undefined;
  /** Set where its comments cannot be read, so that the counts are unknown. Reading the branch says why. */
  unreadable?: true;
}

/** What a store knows about the pictures that its comments show. Several stores may share one media store. */
export interface PictureUse {
  /** Differs from that of every other store, a copy of this one included. */
  storeId(): Promise<string>;
  /** The number of a branch's pull request, where that is what holds its review. */
  pullRequestOf?(branch: string): Promise<number | undefined>;
  /**
   * Those of the keys that no comment on any branch shows. Throws where it cannot tell. They are of `branch`, or else
   * all name one pull request.
   */
  unshown(keys: readonly string[], branch?: string): Promise<string[]>;
}

/** The part of a store that keeps comments and approvals. Each kind of store implements it in a folder of its own. */
export interface Records {
  /** Whether only the people at this machine can write to it. */
  readonly isOnThisMachine: boolean;
  /** @internal Set where the store knows its branches' pull requests. */
  readonly pullRequests?: PullRequests | undefined;
  /** @internal Who is listening, and who has claimed which comment. It is no part of the review. */
  readonly agents: AgentBoard;
  /** @internal Absent where another process looks after the pictures, as a team server does. */
  readonly pictureUse?: PictureUse | undefined;
  /** @internal Tells a reviewer which copies of their words no deletion can reach. */
  readonly wordsOutlast?: string | undefined;
  /** @internal Whether anybody at all can read the comments, as on a public repository. */
  isPublic(): Promise<boolean>;
  /**
   * @internal Creates nothing. A branch that nobody has reviewed is empty, not an error.
   * `pullRequest` tells apart the forks that have a branch of this name.
   */
  read(branch: string, pullRequest?: number): Promise<Snapshot>;
  /** @internal The branch that holds a comment, withdrawn or not. */
  branchOf(commentId: string): Promise<string | undefined>;
  /** @internal Applies all of the changes or none. They are stored for good when it returns. */
  apply(branch: string, changes: readonly Change[]): Promise<Saved>;
  /**
   * @internal Calls back after any change made once this has returned, by any process, and at times for none.
   * It never throws: trouble shows at the next `read`. Returns its clean-up.
   */
  watch(branch: string, onChange: () => void): () => void;
  /** @internal Every branch that has a review. */
  branches(): Promise<BranchSummary[]>;
  /** @internal Merges in records that were made in another store, with their ids. */
  restore(branch: string, review: Review): Promise<void>;
  /** @internal What to check when a branch has no comments, beyond what `read` gives as hints. */
  explainEmpty(): Promise<string | undefined>;
}

export interface Image {
  bytes: Uint8Array<ArrayBuffer>;
  contentType: "image/png" | "image/jpeg" | "image/webp";
}

/** A picture's key, and whatever else the caller knows that helps to find it. */
export interface PictureAddress {
  /** It comes from a browser, so it may be anything. */
  key: string;
  connector?: string | undefined;
  branch?: string | undefined;
}

/** Where screenshots are kept. Make one with `githubMedia` or `s3Media`; its methods are private. */
export interface MediaStore {
  readonly connector: string;
  /** @internal Tells a reviewer which copies of a picture no deletion can reach. */
  readonly picturesOutlast?: string | undefined;
  /**
   * @internal The attachment's key is one path segment, made of letters, digits, `.`, `_` and `-`.
   * It is `name` where that can be, perhaps with an extension.
   */
  put(branch: string, image: Image, name: string): Promise<Attachment>;
  /** @internal */
  get(address: PictureAddress): Promise<Image | undefined>;
  /** @internal Deletes a picture with its history, if it is there. Throws if any of that stays. */
  remove(branch: string, key: string): Promise<void>;
  /** @internal The pictures whose keys begin with `prefix`. Where `storedAtMs` is absent, the key has the time. */
  list(prefix: string): Promise<{ key: string; storedAtMs?: number }[]>;
}

/**
 * Where comments and their pictures are kept. Make one with `fileStore`, `githubStore` or `postgresStore`; its methods
 * are private.
 */
export interface Store extends Records {
  /** @internal False where there is nowhere to put a picture. */
  readonly keepsPictures: boolean;
  /** @internal As `wordsOutlast`, for the pictures. */
  readonly picturesOutlast?: string | undefined;
  /** @internal `earlierKey` is the key that the picture had in another store, which is kept where it can be. */
  putPicture(branch: string, image: Image, earlierKey?: string): Promise<Attachment>;
  /** @internal Undefined if it is gone. Throws, with the cure, if it is out of reach. */
  getPicture(address: PictureAddress): Promise<Image | undefined>;
  /** @internal Deletes a picture that was uploaded for this branch, unless a comment shows it. Gives warnings. */
  discardPicture(branch: string, key: string): Promise<string[]>;
  /** @internal Clears away pictures that no comment has come to show, if that is due. Gives warnings. */
  sweepPictures(branch: string): Promise<string[]>;
  /** @internal The same store with new pictures going to `media`. Earlier ones are still found. */
  withMedia(media: MediaStore): Store;
}

/** Signs and dates actions, and applies them. */
export function act(store: Store, branch: string, by: Author, actions: readonly Action[]): Promise<Saved> {
  const at = new Date().toISOString();
  const changes = actions.map((action) => ({ ...action, by, at }));
  return store.apply(branch, changes);
}

export function withWarnings(saved: Saved, warnings: readonly string[]): Saved {
  return warnings.length === 0 ? saved : { ...saved, warnings: [...(saved.warnings ?? []), ...warnings] };
}

export function withRemains(saved: Saved, remains: readonly string[]): Saved {
  return remains.length === 0 ? saved : { ...saved, remains: [...new Set([...(saved.remains ?? []), ...remains])] };
}

export function countComments(comments: readonly Comment[]): Pick<BranchSummary, "open" | "total"> {
  return { open: comments.filter(holdsGate).length, total: listed(comments).length };
}
