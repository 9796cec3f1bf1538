import type { Attachment, Review } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { seedFrom } from "../review/seed.ts";
import { listed } from "../review/status.ts";
import type { Reviews } from "./storage/storage.ts";
import { attachmentsOf } from "./visit.ts";

export interface Copied {
  branches: number;
  comments: number;
  images: number;
  /** Keys of pictures that comments name, but that were not there to copy. */
  missing: string[];
}

/** A key comes from a browser, and on files it becomes a file's name. */
async function portableKey(key: string): Promise<string> {
  return /^(shot-[\w-]{1,90})(?:\.\w+)?$/.exec(key)?.[1] ?? `shot-${await seedFrom(key)}`;
}

/**
 * Copies every branch, with its ids, approvals, deletions and pictures. It merges with what is there already, so a
 * copy that was cut short, or has fallen behind, can simply be run again.
 */
export async function copyReviews(from: Reviews, to: Reviews): Promise<Copied> {
  const copied: Copied = { branches: 0, comments: 0, images: 0, missing: [] };

  async function copyImage(branch: string, attachment: Attachment): Promise<void> {
    const image = await from.imageOf(branch, attachment);
    if (!image) return void copied.missing.push(attachment.key);
    const { connector, key } = await to.restoreImage(branch, await portableKey(attachment.key), image);
    Object.assign(attachment, { connector, key });
    copied.images++;
  }

  for (const { branch } of await from.branches()) {
    const { comments, approvals, unreadable } = await from.store.read(branch);
    if (unreadable) {
      throw new MapleError("unreadable", {
        problem: `The copy stopped at ${branch}, which cannot be read whole: ${unreadable}`,
        fix: "Repair that, then run this again.",
      });
    }
    const review: Review = structuredClone({ comments, approvals });
    // Pictures first, so that no comment is ever seen without its own. Those with this connector are links.
    for (const attachment of attachmentsOf(review)) {
      if (attachment.connector !== "github") await copyImage(branch, attachment);
    }
    await to.restore(branch, review);
    copied.branches++;
    copied.comments += listed(comments).length;
  }
  return copied;
}
