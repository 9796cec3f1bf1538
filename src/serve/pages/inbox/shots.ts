import { type PictureSubject, type Size, subjectOf, suggestedSubject } from "../../../review/close-up.ts";
import type { Attachment, Comment } from "../../../review/comment.ts";
import { hasMovedSince } from "../../../review/moved.ts";

/** A browser reports its own size, so anything may be stored. Outside these it is no screen's. */
const SIDE_PX = { least: 100, most: 10_000 };

/** A picture, with what is known of it before it has loaded. */
export interface Shot {
  attachment: Attachment;
  caption: string;
  alt: string;
  /** Set for a picture of the whole viewport, in CSS pixels. */
  viewport?: Size | undefined;
  subject?: PictureSubject | undefined;
}

/** The original Maple's pictures are on GitHub's site, where only a link can reach them. */
export const isOnGitHub = ({ attachment }: Shot) => attachment.connector === "github";

function framing({ context }: Comment, subject: PictureSubject | undefined): Pick<Shot, "viewport" | "subject"> {
  const { viewportWidth: width = 0, viewportHeight: height = 0 } = context ?? {};
  const isScreen = [width, height].every((side) => side >= SIDE_PX.least && side <= SIDE_PX.most);
  return isScreen ? { viewport: { width, height }, subject } : {};
}

/** The comment's own pictures, its screenshot first. */
export function ownShots(comment: Comment): Shot[] {
  const shots = (comment.attachments ?? []).map((attachment): Shot => {
    if (attachment.suggested) {
      const subject = suggestedSubject(comment, attachment.suggested);
      return { attachment, caption: "As suggested", alt: "The page as suggested", ...framing(comment, subject) };
    }
    if (attachment.source === "offered") return { attachment, caption: "Attached", alt: "An attached picture" };
    return { attachment, caption: "Screenshot", alt: "What the reviewer saw", ...framing(comment, subjectOf(comment)) };
  });
  return [...shots.filter(isScreenshot), ...shots.filter((shot) => !isScreenshot(shot))];
}

export const isScreenshot = ({ attachment }: Shot) => !attachment.suggested && attachment.source !== "offered";

/** The pictures of the attempt at a fix that was made at this time. */
export function afterShots(
  comment: Comment,
  { at, attachments = [] }: { at: string; attachments?: Attachment[] | undefined },
): Shot[] {
  const alt = "The page after the fix";
  return attachments.map((attachment) =>
    hasMovedSince(comment, at)
      ? { attachment, alt, caption: "The fix, where the pin was before" }
      : { attachment, alt, caption: "After", ...framing(comment, subjectOf(comment)) },
  );
}

/** Only the picture of the resolve that stands is compared with the comment's own, if both show the same place. */
export function isBesideScreenshot(comment: Comment, at: string | undefined): boolean {
  return comment.status === "resolved" && comment.resolution?.at === at && !hasMovedSince(comment, at);
}
