import type { Attachment, Review } from "../review/comment.ts";
import { attachmentsOf } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { listed } from "../review/filters.ts";
import { seedFrom } from "../review/seed.ts";
import type { Snapshot, Store } from "../stores/store.ts";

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

function asUnreadable(error: MapleError): Snapshot {
  if (error.code !== "store_damaged") throw error;
  return { comments: [], approvals: [], hints: [], unreadable: error.message };
}

/**
 * Copies every branch, with its ids, approvals, deletions and pictures. It merges with what is there already, so a
 * copy that was cut short, or has fallen behind, can simply be run again. If a branch is damaged, it copies the rest
 * and then throws.
 */
export async function copyReviews(from: Store, to: Store): Promise<Copied> {
  const copied: Copied = { branches: 0, comments: 0, images: 0, missing: [] };

  async function copyImage(branch: string, attachment: Attachment): Promise<void> {
    const image = await from.getPicture({ ...attachment, branch });
    if (!image) {
      copied.missing.push(attachment.key);
      return;
    }
    const { connector, key } = await to.putPicture(branch, image, await portableKey(attachment.key));
    Object.assign(attachment, { connector, key });
    copied.images++;
  }

  const skipped: string[] = [];
  for (const { branch, unreadable: isDamaged } of await from.branches()) {
    // A store that takes no imports refuses this, before any picture is copied.
    await to.restore(branch, { comments: [], approvals: [] });
    const { comments, approvals, unreadable } = await from.read(branch).catch(asUnreadable);
    if (unreadable || isDamaged) {
      skipped.push(`${branch}: ${unreadable ?? "Its folder's comments.json is damaged."}`);
      continue;
    }
    const review: Review = structuredClone({ comments, approvals });
    const deletedThere = new Set(
      (await to.read(branch)).comments.filter(({ withdrawn }) => withdrawn).map(({ id }) => id),
    );
    const wanted = listed(review.comments).filter(({ id }) => !deletedThere.has(id));
    // Pictures first, so that no comment is ever seen without its own. Those with this connector are links.
    for (const attachment of wanted.flatMap(attachmentsOf)) {
      if (attachment.connector !== "github") await copyImage(branch, attachment);
    }
    await to.restore(branch, review);
    copied.branches++;
    copied.comments += wanted.length;
  }
  if (skipped.length === 0) return copied;
  throw new MapleError("unreadable", {
    problem: `The copy is incomplete: ${copied.branches} branch(es) were copied, and these cannot be read whole.\n${skipped.join("\n")}\n`,
    fix: "Repair them, then run this again.",
  });
}
