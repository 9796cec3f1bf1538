import { type IssueComment, postsSince } from "../../github/comments.ts";
import { getPull, type Pull, pullsWithHeadOf } from "../../github/pulls.ts";
import { readAccess } from "../../github/repository.ts";
import { attachmentsOf } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import { listed } from "../../review/filters.ts";
import { mergeReviews } from "../../review/merge.ts";
import { originOf } from "../image-key.ts";
import type { PictureUse } from "../store.ts";
import { findFence } from "./fence.ts";
import { readLine } from "./line.ts";
import { type LedgerReading, type LedgerSite, readLedgers } from "./read.ts";

/** GitHub's clock and the uploader's may disagree. */
const CLOCK_SLACK_MS = 3_600_000;
/** Of the repository's posts, for a key that names its pull request. Only that branch comes to show it through the overlay. */
const PAGES_AS_A_PRECAUTION = 3;
/** For any other key, where nothing less than all of them will do. */
const MAX_PAGES = 30;

/** A ledger that is damaged, untrusted or on another pull request counts by its text alone. */
const isNamedIn = (posts: readonly IssueComment[], key: string) =>
  posts.some(({ body }) => body?.includes(key) && findFence(body));

/** Those of the keys that some pull requests do not show, and the ids of the ledgers that were read to find out. */
function unshownIn(readings: readonly LedgerReading[], keys: readonly string[]) {
  const read = new Set(readings.flatMap(({ ledgers }) => ledgers).map((ledger) => ledger.id));
  const others = readings.flatMap(({ conversation }) => conversation).filter((post) => !read.has(post.id));
  const shown = new Set(
    listed(mergeReviews(readings.map(({ review }) => review)).comments)
      .flatMap(attachmentsOf)
      .map(({ key }) => key),
  );
  return { read, left: keys.filter((key) => !shown.has(key) && !isNamedIn(others, key)) };
}

export function pictureUseOn(site: LedgerSite, find: (branch: string) => Promise<Pull[]>): PictureUse {
  const { repository } = site;
  let id: string | undefined;

  async function pullRequestOf(branch: string): Promise<number | undefined> {
    const [pull, another] = await find(branch);
    return another ? undefined : pull?.number;
  }

  /** For a key alone, its pull request's ledgers. For a branch, those of its whole review. */
  async function readingsOf(number: number | undefined, branch: string | undefined): Promise<LedgerReading[]> {
    if (!number) return [];
    const pull = await getPull(repository, number);
    return branch === undefined ? [await readLedgers(site, pull)] : (await readLine(site, pull)).readings;
  }

  async function unshown(keys: readonly string[], branch?: string): Promise<string[]> {
    // The key's pull request may be closed by now. A key from a browser may name any, so there the branch decides.
    const number = branch === undefined ? originOf(keys[0] ?? "")?.pullRequest : await pullRequestOf(branch);
    const readings = await readingsOf(number, branch);
    const { read, left } = unshownIn(readings, keys);
    if (left.length === 0) return [];

    const origins = left.map(originOf);
    const wasRead = (pullRequest: number | undefined) => readings.some(({ pull }) => pull.number === pullRequest);
    const areItsOwn = origins.every((origin) => wasRead(origin?.pullRequest));
    const sinceMs = Math.max(0, Math.min(...origins.map((origin) => origin?.storedAtMs ?? 0)) - CLOCK_SLACK_MS);
    const { items, isWhole } = await postsSince(repository, sinceMs, areItsOwn ? PAGES_AS_A_PRECAUTION : MAX_PAGES);
    const elsewhere = items.filter((post) => !read.has(post.id));
    let unnamed = left.filter((key) => !isNamedIn(elsewhere, key));
    if (isWhole) return unnamed;
    if (areItsOwn && readings[0]) {
      // A draft can outlive its pull request, and be sent to the branch's next one.
      for (const other of await pullsWithHeadOf(repository, readings[0].pull)) {
        if (!wasRead(other.number)) unnamed = unshownIn([await readLedgers(site, other)], unnamed).left;
      }
      return unnamed;
    }
    throw new MapleError("too_many_posts", {
      problem: `${repository.fullName} has too many posts to check that no other pull request shows the picture.`,
      fix: "If none does, delete it from the media store by hand.",
    });
  }

  return {
    // By the repository's number, which outlasts a new name or owner.
    async storeId() {
      if (id) return id;
      const { id: number = repository.fullName } = await readAccess(repository);
      id = `github ${new URL(repository.client.apiUrl).host} ${number}`;
      return id;
    },
    pullRequestOf,
    unshown,
  };
}
