import type { Attachment, Comment, Review } from "../../review/comment.ts";
import { holdsGate, listed } from "../../review/status.ts";
import type { Image, MediaStore, Store } from "../../stores/store.ts";
import type { Project, Registry } from "./registry.ts";

export interface BranchSummary {
  branch: string;
  /** Comments that hold the gate. */
  open: number;
  total: number;
  changedAt: string | undefined;
}

/** One project's comments and pictures. */
export interface Reviews {
  store: Store;
  media: MediaStore;
  branches(): Promise<BranchSummary[]>;
  /** Merges in records that were made elsewhere, with their ids. */
  restore(branch: string, review: Review): Promise<void>;
  imageOf(branch: string, attachment: Attachment): Promise<Image | undefined>;
  /** Keeps a picture under the key that it had elsewhere. */
  restoreImage(branch: string, key: string, image: Image): Promise<Pick<Attachment, "connector" | "key">>;
}

/** Where a team server keeps things. */
export interface Storage {
  /** Where comments are, in words for people. */
  place: string;
  registry: Registry;
  reviews(project: Project): Reviews;
  /** Throws unless it could serve a request now. */
  check(): Promise<void>;
  close(): Promise<void>;
}

/** The project that a server makes for itself, and whose files are the file store's own. */
export const DEFAULT_PROJECT = "default";

export function countComments(comments: Comment[]): Pick<BranchSummary, "open" | "total"> {
  return { open: comments.filter(holdsGate).length, total: listed(comments).length };
}
