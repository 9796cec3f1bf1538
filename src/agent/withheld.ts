import type { Comment } from "../review/comment.ts";
import type { Store } from "../stores/store.ts";

// An "after" picture is shown to everybody who can read the comment. So there is none where it would show what the
// reviewer kept to themselves, or what only somebody else may see.

export const OTHER_LOGIN = "the page was opened with a login that is not the reviewer's.";
const BLURRED = "the reviewer blurred a part of their screenshot.";

const screenshotOf = ({ attachments }: Comment) => attachments?.find(({ source }) => source === "capture");

/** Why the comment itself rules out an "after" picture, if it does. */
export function withheldByComment(comment: Comment): string | undefined {
  if (comment.context?.screenshot === "removed") return "the reviewer removed their screenshot.";
  if (comment.context?.screenshot === "blurred") return BLURRED;
  return screenshotOf(comment) ? undefined : "the comment has no screenshot, and the reviewer may have removed it.";
}

/** The same, with a look at the screenshot where the comment does not say what became of it. */
export async function withheldByScreenshot(store: Store, comment: Comment): Promise<string | undefined> {
  const said = withheldByComment(comment);
  const screenshot = screenshotOf(comment);
  if (said || !screenshot || comment.context?.screenshot) return said;
  try {
    const image = await store.getPicture({ ...screenshot, branch: comment.branch });
    const [{ decode }, { hasBlurredPart }] = await Promise.all([
      import("./picture/codec.ts"),
      import("./picture/blurred.ts"),
    ]);
    // The composer saves what was drawn on as a PNG.
    if (image) return image.contentType === "image/png" && hasBlurredPart(await decode(image)) ? BLURRED : undefined;
  } catch {
    // One that cannot be fetched or decoded is like one that is gone.
  }
  return "the reviewer's screenshot could not be read, and they may have blurred a part of it.";
}
