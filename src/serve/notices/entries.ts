// No entry here holds a reviewer's words. They are read when a message is sent, so a deletion leaves none behind.

/** The most urgent first, which is the order in which a message that is too long keeps them. */
export const TOPICS = [
  "review.resolved",
  "agent.asked",
  "comment.reopened",
  "comment.created",
  "comment.replied",
  "comment.edited",
  "comment.resolved",
] as const;

export type Topic = (typeof TOPICS)[number];

/** Something that people are told of. */
export interface Happening {
  /** The same whenever, and by whichever server, it is found. */
  key: string;
  topic: Topic;
  at: string;
  branch: string;
  pullRequest?: number | undefined;
  /** For "all resolved", the comment that was resolved last. */
  comment: string;
  /** The id of the person who did it. Absent for an agent. */
  by?: string | undefined;
}

interface Audience {
  id: string;
  project: string;
  events: Topic[];
  /** Nothing earlier is announced. */
  since: string;
}

/** Where an owner has a project's news sent. */
export interface NoticeDestination extends Audience {
  kind: "slack" | "webhook";
  url: string;
  /** What owners know it by, since its address is masked. */
  name?: string | undefined;
  /** What a webhook's messages are signed with. */
  secret?: string | undefined;
}

/** A reviewer's wish for mail. */
export interface Subscription extends Audience {
  kind: "email";
  address: string;
  branch?: string | undefined;
  /** The browser that asked. Mail goes on for as long as that has access. */
  session: string;
  user: string;
  /** Not hashed, since every mail repeats it. All that it can do is stop the mail. */
  stopKey: string;
  /** The hash of the key in the confirmation's link. */
  confirmHash: string;
  /** Set until the address is confirmed. */
  expiresAt?: string | undefined;
}

export type Recipient = NoticeDestination | Subscription;

/** A message that has yet to arrive. */
export interface Delivery {
  /** Begins with the time, so that the registry lists the oldest first. It is also the `webhook-id`. */
  id: string;
  project: string;
  recipient: string;
  happenings: Happening[];
  /** How many more there were than a queue keeps. */
  more: Partial<Record<Topic, number>>;
  /** Keeps a mail from following the last one at once. */
  notBeforeMs?: number | undefined;
  /** Set from the first attempt on. The message may have arrived since, so nothing is added to it any more. */
  tried?: { firstAt: string; failures: number; dueAt: string } | undefined;
}

/** How far people have been told of one branch. */
export interface BranchMark {
  branch: string;
  /** How the store summed the branch up before it was last read. */
  stamp?: string | undefined;
  /** The keys of what has been announced since the horizon. */
  keys: string[];
  /** A resolved comment from each review of which "all resolved" is still to be said. */
  unfinished: string[];
  /** The latest of its last reading and its last happening. */
  latestMs: number;
  /** Takes the horizon's place for as long as the branch cannot be read whole. */
  heldAtMs?: number | undefined;
}

/** How far people have been told of one project. It is one entry, so that a round is recorded wholly or not at all. */
export interface Told {
  id: string;
  /** All that happened before this has been dealt with. */
  horizonMs: number;
  branches: BranchMark[];
  /** The last round's deliveries, until they are all in the queue. */
  outgoing: Delivery[];
}

/** Happenings that count as of another time than their own: what an import brought, or a slow clock dated. */
export interface Redated {
  id: string;
  project: string;
  branch: string;
  keys: string[];
  at: string;
  expiresAt: string;
}

/** How sending to a recipient went. */
export interface SendOutcome {
  id: string;
  project: string;
  deliveredAt?: string | undefined;
  /** Set if the last attempt failed. */
  failure?: { at: string; reason: string } | undefined;
  /** When a message was last given up. */
  droppedAt?: string | undefined;
  /** When GitHub last confirmed a member who has since been told that their mail is paused. */
  pausedAfter?: string | undefined;
}

/** What notifications keep in the registry. */
export interface NoticeEntries {
  destination: NoticeDestination;
  subscription: Subscription;
  told: Told;
  delivery: Delivery;
  outcome: SendOutcome;
  redated: Redated;
  /** A confirmation that was mailed, by the hashes of all that it counts against. */
  confirmation: { id: string; counts: string[]; expiresAt: string };
}
