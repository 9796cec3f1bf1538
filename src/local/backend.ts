import type { Attachment, Author } from "../review/comment.ts";
import type { Image, MediaStore, Store } from "../stores/store.ts";

/** A store as a developer's machine uses it, with what differs between the kinds. */
export interface Backend {
  store: Store;
  /** Where new pictures go, if anywhere. */
  media: MediaStore | undefined;
  /** The person whose machine or token this is. */
  user(): Promise<Author>;
  /** An attachment's picture. Undefined if it is gone; throws, with the cure, if it is out of reach. */
  image(attachment: Attachment, branch: string): Promise<Image | undefined>;
  /** The likely cause of a branch having no comments, beyond what the store's own hints say. */
  explainEmpty(branch: string): Promise<string | undefined>;
  /** Has the gate published again, if that is configured. Throws with cause and cure. */
  refreshGate(branch: string): Promise<void>;
}
