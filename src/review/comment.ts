import * as z from "zod/mini";
import { anchorSchema, boxSchema } from "./anchor.ts";
import { contextSchema } from "./context.ts";
import { fixSchema } from "./fix/schema.ts";
import { STATUSES } from "./status.ts";
import { checkSchema, suggestionSchema } from "./suggestion/schema.ts";

const text = z.optional(z.string());

export const authorSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  /** `server`, `client` or `guest`. */
  provenance: text,
  avatarUrl: text,
  agent: z.optional(z.boolean()),
  /** Set for the user of the machine that keeps the review, where nothing else vouches for them. */
  local: z.optional(z.boolean()),
});

export const attachmentSchema = z.looseObject({
  connector: z.string(),
  key: z.string(),
  contentType: z.string(),
  /** `capture` or `offered`. */
  source: text,
  /**
   * Set on the picture of the page as suggested, with where the element is in it. That picture counts as `offered`, since
   * the original Maple knows no third kind.
   */
  suggested: z.optional(z.looseObject({ box: z.optional(boxSchema) })),
});

const replySchema = z.looseObject({
  id: z.string(),
  author: authorSchema,
  body: z.string(),
  createdAt: z.string(),
  needsAnswer: z.optional(z.boolean()),
  /** On a guest's reply, the comment's `changedAt` before it, which is what an agent sees while the reply is held. */
  changedBefore: text,
});

const attempt = {
  note: text,
  at: z.string(),
  by: z.optional(authorSchema),
  attachments: z.optional(z.array(attachmentSchema)),
  /** Set where the working tree had edits that `sha` lacks, and those may be the fix. */
  uncommitted: z.optional(z.boolean()),
  /** How a replay of exactly this attempt's code compared with the comment's suggestions. */
  check: z.optional(checkSchema),
};

const statusChangeSchema = z.looseObject({
  ...attempt,
  status: z.enum(STATUSES),
  /** For a resolve, its commit. For any other change, the commit that the reviewer was looking at. */
  sha: text,
  /** Set where the reviewer was then asked what is still wrong. */
  reasonFollows: z.optional(z.boolean()),
});

export const resolutionSchema = z.looseObject({
  ...attempt,
  sha: z.string(),
  /** Never stored. A checkout adds it to a resolve that was `uncommitted`, from its own last commit. */
  committedSince: z.optional(z.boolean()),
  /** Set where the gate is to hold until the pull request has the fix. */
  fix: z.optional(fixSchema),
  /** The pull request's head when `sha` was a local commit that it lacked. */
  unpushedAt: text,
});

/** On a team server, the pull requests that a record was made on. Empty if its branch had none open. */
const pullRequests = z.optional(z.array(z.number()));

export const commentSchema = z.looseObject({
  id: z.string(),
  /** What people call it, within its review. It never changes. */
  number: z.optional(z.number()),
  branch: z.string(),
  pullRequests,
  body: z.string(),
  status: z.enum(STATUSES),
  commit: text,
  label: text,
  createdAt: text,
  changedAt: text,
  author: z.optional(authorSchema),
  anchor: z.optional(anchorSchema),
  context: z.optional(contextSchema),
  suggestions: z.optional(z.array(suggestionSchema)),
  attachments: z.optional(z.array(attachmentSchema)),
  resolution: z.optional(resolutionSchema),
  /** Each change of status but the last resolve, which is `resolution`. Oldest first. */
  history: z.optional(z.array(statusChangeSchema)),
  replies: z.optional(z.array(replySchema)),
  /** Names the last time that a guest changed the words or the pin. */
  guestEdit: text,
  /** The keys of the guests' parts that a member has sent on to agents, and the one for "Fix this". */
  sent: z.optional(z.array(z.string())),
  /** Never stored. It tells an agent that a guest's reply is held back from it, so that it cannot resolve the comment yet. */
  waitsForMember: z.optional(z.boolean()),
  revision: z.optional(z.number()),
  withdrawn: z.optional(z.boolean()),
});

export const approvalSchema = z.looseObject({
  id: z.string(),
  branch: z.string(),
  pullRequests,
  /** Empty once withdrawn. */
  commit: z.string(),
  author: authorSchema,
  at: z.string(),
  note: text,
});

/** One thing that a reviewer said about a page, with its thread. */
export type Comment = z.infer<typeof commentSchema>;
/** Who wrote a comment, reply or approval. */
export type Author = z.infer<typeof authorSchema>;
/** A picture, by the media store that holds it and its key there. */
export type Attachment = z.infer<typeof attachmentSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Resolution = z.infer<typeof resolutionSchema>;
/** An attempt at a fix, a "Not fixed", or another change of a comment's status. */
export type StatusChange = z.infer<typeof statusChangeSchema>;
/** A reviewer's yes to one commit. */
export type Approval = z.infer<typeof approvalSchema>;

/** All that is stored for a branch, oldest first, withdrawn records included. */
export interface Review {
  comments: Comment[];
  approvals: Approval[];
}

/** A comment's own pictures, then those of each attempt at a fix. */
export function attachmentsOf({ attachments = [], history = [], resolution }: Comment): Attachment[] {
  return [...attachments, ...[...history, resolution].flatMap((each) => each?.attachments ?? [])];
}

/** The pictures of some comments that none of the `others` shows. Two uploads of one image can share a key. */
export function attachmentsBeyond(comments: readonly Comment[], others: readonly Comment[]): Attachment[] {
  const shown = new Set(others.flatMap(attachmentsOf).map(({ key }) => key));
  return comments.flatMap(attachmentsOf).filter(({ key }) => !shown.has(key));
}

/** The author where neither git nor GitHub gives a name. */
export const NOBODY: Author = { id: "guest", name: "Guest", provenance: "guest", local: true };

/** How the id begins of somebody who followed a team server's invitation. */
export const GUEST_ID_PREFIX = "guest:";

export function isInvitedGuest(author: Author | undefined): boolean {
  return author?.provenance === "guest" && author.id.startsWith(GUEST_ID_PREFIX);
}
