import type { BranchPull } from "../../github/index.ts";
import type { Author } from "../../review/comment.ts";
import type { PullRequest } from "../../review/pull-request.ts";
import type { Lease } from "../../stores/postgres/lease.ts";
import type { McpEntries } from "../mcp/entries.ts";
import type { NoticeEntries } from "../notices/entries.ts";
import type { QuotaEntries } from "../quota/entries.ts";

export interface Project {
  /** Its name. */
  id: string;
  /** Where its previews are, with wildcards. */
  origins: string[];
  /** `owner/name` on GitHub. */
  repository?: string | undefined;
  /** How much it may store. Without it, the default holds. */
  quotaMb?: number | undefined;
}

/** An invitation, token, session or pass. Whoever has its secret holds it, and only the secret's hash is kept. */
export interface StoredCredential {
  id: string;
  hash: string;
  createdAt: string;
  expiresAt?: string | undefined;
}

export interface Invitation extends StoredCredential {
  project: string;
  branch?: string | undefined;
  /** The page that it leads to. Without one, it leads to a list of the known previews. */
  page?: string | undefined;
  /** Who made it, unless that was the command. */
  by?: Pick<Author, "id" | "name"> | undefined;
  expiresAt: string;
}

export interface Token extends StoredCredential {
  project: string;
  name: string;
}

export interface Membership {
  user: Author;
  /** The repositories on which GitHub was asked about them at `checkedAt`, and whether each trusts them. */
  trustedOn: Record<string, boolean>;
  checkedAt: string;
  /** Their GitHub token, which only the session's own secret can unseal. */
  sealed: string;
}

/** A browser, by its cookie on the server's own address. */
export interface Session extends StoredCredential {
  guest?: Author | undefined;
  invitations: string[];
  member?: Membership | undefined;
  /** Set once it has followed an owner's link. */
  owner?: { name: string; since: string } | undefined;
}

/** What a preview is handed. The preview's own code can read it, so it is good for one project, from one origin. */
export interface Pass extends StoredCredential {
  session: string;
  project: string;
  origin: string;
  /** Absent for a member. */
  invitation?: string | undefined;
  /** What could have been another when the pass was handed over, and was settled by a link or by the person. */
  chosen?: ("project" | "branch")[] | undefined;
}

/** Who a guest was, for a link that makes them that guest again. Its id is a hash of the link's secret. */
export interface WayBack {
  id: string;
  /** The session that it was made from. */
  session: string;
  guest: Author;
  invitations: string[];
  expiresAt: string;
}

/** What a gate is for: a branch's pull request, one by its number, or a commit in the merge queue. */
export type JobSubject = { branch: string } | { pullRequest: number } | { queued: string };

/** A gate that has yet to be published. */
export interface Job {
  id: string;
  project: string;
  subject: JobSubject;
}

/** A branch's pull request, as GitHub last described it. */
interface StoredPull extends Omit<PullRequest, "branch"> {
  id: string;
  expiresAt: string;
}

export interface Entries extends NoticeEntries, QuotaEntries, McpEntries {
  project: Project;
  /** A link that makes an owner of the one browser that uses it. */
  owner: StoredCredential & { isFromStart?: boolean | undefined; usedBy?: string | undefined };
  invitation: Invitation;
  token: Token;
  session: Session;
  pass: Pass;
  wayback: WayBack;
  job: Job;
  pull: StoredPull;
  /** The pull requests from branches of one name, open and closed. */
  branch: { id: string; pulls: BranchPull[]; notedAt: string; expiresAt: string };
  /** The earlier pull requests whose comments one has taken over, on a server that cannot ask GitHub. */
  carried: { id: string; numbers: number[]; expiresAt: string };
  /** A hash of the verdict that a commit's check run has. */
  check: { id: string; verdict: string; expiresAt: string };
  /** Where the server that started last is, for the links that subcommands print. */
  address: { id: "latest"; origin: string };
}

export type Kind = keyof Entries;

/** All that a team server keeps beside reviews. What one server puts here, the others see. */
export interface Registry {
  /** The id may come from a browser, so it may be anything. */
  get<K extends Kind>(kind: K, id: string): Promise<Entries[K] | undefined>;
  /** In order of id. */
  list<K extends Kind>(kind: K): Promise<Entries[K][]>;
  put<K extends Kind>(kind: K, entry: Entries[K]): Promise<void>;
  remove(kind: Kind, id: string): Promise<void>;
  /** Runs `work` unless another server is running work of that name. */
  alone(name: string, work: (lease: Lease) => Promise<void>): Promise<void>;
}

export function ownerAndRepo(repository: string): { owner: string; repo: string } {
  const [owner = "", ...rest] = repository.split("/");
  return { owner, repo: rest.join("/") };
}
