import type { Action, Change } from "../review/change.ts";
import type { Attachment, Author, Review } from "../review/comment.ts";

export interface PullRequest {
  number: number;
  url: string;
  /** Its head commit. */
  head: string;
}

/** A branch's review as just read, with what the reader should know about it. */
export interface Snapshot extends Review {
  /** Sentences for whoever reads: why it is empty, what was ignored. */
  hints: string[];
  /** Set when a part could not be read or trusted. The rest is here, and the gate holds. */
  unreadable?: string;
  pullRequest?: PullRequest;
}

/** Where comments are kept. Make one with `fileStore`, `githubStore` or `postgresStore`; its methods are private. */
export interface Store {
  readonly kind: "file" | "github" | "postgres" | "server";
  /** @internal Creates nothing. A branch that nobody has reviewed is empty, not an error. */
  read(branch: string): Promise<Snapshot>;
  /** @internal The branch that holds a comment, withdrawn or not. */
  branchOf(commentId: string): Promise<string | undefined>;
  /** @internal All of the changes or none, and stored for good on return. Gives the records they were about. */
  apply(branch: string, changes: readonly Change[]): Promise<Review>;
  /**
   * @internal Calls back after any change made once this has returned, by any process, and at times for none.
   * It never throws: trouble shows at the next `read`. Returns its clean-up.
   */
  watch(branch: string, onChange: () => void): () => void;
}

export interface Image {
  bytes: Uint8Array<ArrayBuffer>;
  contentType: "image/png" | "image/jpeg" | "image/webp";
}

/** Where screenshots are kept. Make one with `githubMedia` or `s3Media`; its methods are private. */
export interface MediaStore {
  readonly connector: string;
  /** @internal The key is one path segment, made of letters, digits, `.`, `_` and `-`. */
  put(branch: string, image: Image): Promise<Attachment>;
  /** @internal The key comes from a browser, so it may be anything. */
  get(key: string): Promise<Image | undefined>;
}

/** A store that keeps screenshots too, unless it is given a media store. */
export interface StoreWithMedia extends Store {
  /** @internal */
  readonly media: MediaStore;
}

/** Signs and dates actions, and applies them. */
export function act(store: Store, branch: string, by: Author, actions: readonly Action[]): Promise<Review> {
  const at = new Date().toISOString();
  return store.apply(
    branch,
    actions.map((action) => ({ ...action, by, at })),
  );
}
