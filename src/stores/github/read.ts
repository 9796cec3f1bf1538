import { conversation, type IssueComment } from "../../github/comments.ts";
import type { Pull } from "../../github/pulls.ts";
import { type GitHubRepository, readAccess } from "../../github/repository.ts";
import type { Standing, Trust } from "../../github/trust.ts";
import type { Review } from "../../review/comment.ts";
import { mergeReviews } from "../../review/merge.ts";
import type { Parsed } from "../../review/parse.ts";
import { type Fence, findFence, type LedgerContent, parseFence } from "./fence.ts";
import { withoutStale } from "./stale.ts";

/** A repository, and whose words count there. */
export interface LedgerSite {
  repository: GitHubRepository;
  trust: Trust;
  /** Set by a writer: the review as all of its pull requests have it. */
  wholeReview?: Review;
}

export interface Ledger {
  id: number;
  body: string;
  poster: string | undefined;
  standing: Standing;
  fence: Fence;
  content: LedgerContent;
}

/** A pull request's conversation at one instant. */
export interface LedgerReading {
  pull: Pull;
  isPrivate: boolean;
  conversation: IssueComment[];
  /** Those that count and could be read, oldest first. */
  ledgers: Ledger[];
  review: Review;
  /** How many comments hold an outsider's fence. */
  ignored: number;
  /** Why each of the other ledgers could not be read. */
  problems: string[];
}

// A page that has not changed gives the same objects again, so polling parses nothing twice.
const parsed = new WeakMap<IssueComment, { branch: string; content: Parsed<LedgerContent> }>();

export function parseOnce(comment: IssueComment, fence: Fence, branch: string): Parsed<LedgerContent> {
  const known = parsed.get(comment);
  const content = known?.branch === branch ? known.content : parseFence(fence, branch);
  parsed.set(comment, { branch, content });
  return content;
}

export const addressOf = (pull: Pull, post: { id: number }) => `${pull.html_url}#issuecomment-${post.id}`;

export async function readLedgers(site: LedgerSite, pull: Pull): Promise<LedgerReading> {
  const { repository, trust, wholeReview } = site;
  const isPrivate = pull.base.repo?.private ?? (await readAccess(repository)).isPrivate;
  const comments = await conversation(repository, pull.number).list();
  const ledgers: Ledger[] = [];
  const problems: string[] = [];
  let ignored = 0;
  for (const comment of comments) {
    const body = comment.body ?? "";
    const fence = findFence(body);
    if (!fence) continue;
    const poster = comment.user?.login;
    const standing = isPrivate ? "trusted" : await trust.ofPoster(comment);
    const named = `The ledger at ${comment.html_url ?? addressOf(pull, comment)} was skipped`;
    if (standing === "outsider") ignored++;
    else if (standing === "unknown") {
      problems.push(
        `${named}: GitHub would not say whether its poster, ${poster}, can write to the repository. Use a token with push access, or add the login to MAPLE_TRUSTED_AUTHORS.`,
      );
    } else {
      const content = parseOnce(comment, fence, pull.head.ref);
      if (content.ok) ledgers.push({ id: comment.id, body, poster, standing, fence, content: content.value });
      else problems.push(`${named}: ${content.problem}. Restore it from its edit history, or delete it.`);
    }
  }
  const review = mergeReviews(ledgers.map(({ content }) => content));
  const reading = { pull, isPrivate, conversation: comments, ledgers, review, ignored, problems };
  return wholeReview ? withWordsOf(wholeReview, reading) : reading;
}

/** The same reading, in which a copy counts as stale if its words were changed on another pull request. */
export function withWordsOf(wholeReview: Review, reading: LedgerReading): LedgerReading {
  const { comments, approvals } = withoutStale({ ...reading.review, archived: false }, wholeReview);
  return { ...reading, review: { comments, approvals } };
}
