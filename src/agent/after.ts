import { setTimeout as sleep } from "node:timers/promises";
import { editsOf, uncommittedEdits } from "../git/edits.ts";
import { containsCommit } from "../git/repository.ts";
import type { Comment, Resolution } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { messageOf } from "../review/error.ts";
import { asImage } from "../stores/image.ts";
import type { Store } from "../stores/store.ts";
import type { Answer } from "./answer.ts";
import { type KeptView, keptViews } from "./kept-views.ts";

/** The resolve goes ahead without a picture that takes longer than this to store. */
const UPLOAD_PATIENCE_MS = 3_000;

async function showsFix(root: string, view: KeptView, comment: Comment, sha: string): Promise<boolean> {
  // Resolved with the very commit that was reviewed, the fix can only be in uncommitted edits.
  const uncommitted = sameCommit(sha, comment.commit);
  if (!uncommitted && view.commit && (await containsCommit(root, view.commit, sha))) return true;
  const { edits, restyled } = view;
  if (!edits) return false;
  const fix = uncommitted ? await uncommittedEdits(root) : await editsOf(root, sha);
  // A file may have been edited again for another comment before the commit. Then the picture counts only if the element had changed.
  return Object.entries(fix).some(([path, blob]) => Object.hasOwn(edits, path) && (restyled || edits[path] === blob));
}

/** The latest view that shows the fix, stored for the resolution. It never fails: a hint says why there is none. */
export async function afterPicture(
  root: string | undefined,
  store: Store,
  comment: Comment,
  sha: string,
): Promise<Answer<Pick<Resolution, "attachments">>> {
  const without = (why: string) => ({ json: {}, hints: [`The resolve has no "after" picture: ${why}`] });
  const views = root ? await keptViews(root, comment.id) : [];
  if (!root || views.length === 0) {
    // Resolving again with the same commit, say to add a note, keeps the picture.
    const { attachments, sha: earlier } = comment.resolution ?? {};
    return { json: comment.status === "resolved" && earlier === sha && attachments ? { attachments } : {}, hints: [] };
  }
  const verdicts = await Promise.all(views.map((view) => showsFix(root, view, comment, sha)));
  const picture = views[verdicts.indexOf(true)]?.picture;
  const image = picture && asImage(new Uint8Array(Buffer.from(picture, "base64")));
  if (!image) return without("no view of this comment showed the code of that commit. View it after the last edit.");
  if (!store.keepsPictures) {
    return without("there is no media store here. Set MAPLE_MEDIA_REPO or MAPLE_S3_URL as the preview has it.");
  }
  try {
    const late = sleep(UPLOAD_PATIENCE_MS, undefined, { ref: false });
    const stored = await Promise.race([store.putPicture(comment.branch, image), late]);
    if (stored) return { json: { attachments: [{ ...stored, source: "capture" }] }, hints: [] };
    return without("the media store was too slow.");
  } catch (error) {
    return without(messageOf(error));
  }
}
