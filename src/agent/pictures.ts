import type { Backend } from "../local/backend.ts";
import type { Attachment, Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { messageOf } from "../review/error.ts";
import type { Image } from "../stores/store.ts";

/** Each costs an agent up to 1,600 tokens. */
const MAX_PICTURES = 4;
/** 5 MB in base64, which is the most that models take. */
const MAX_PICTURE_BYTES = 3_750_000;
/** The official client closes the connection on a message of 10 MB. */
const MAX_TOTAL_BYTES = 7_000_000;

/** A picture, or a sentence about why there is none. */
async function load(backend: Backend, attachment: Attachment, branch: string): Promise<Image | string> {
  const key = oneLine(attachment.key, 100);
  if (attachment.connector === "github") {
    return `A picture is at https://github.com/user-attachments/assets/${encodeURIComponent(key)}`;
  }
  try {
    return (await backend.image(attachment, branch)) ?? `The picture ${key} is no longer in its store.`;
  } catch (error) {
    return `The picture ${key} could not be read. ${messageOf(error)}`;
  }
}

/** As many of a comment's pictures as an agent can take. A missing one never costs the rest of the answer. */
export async function picturesOf(backend: Backend, comment: Comment): Promise<{ images: Image[]; hints: string[] }> {
  const { attachments = [], branch } = comment;
  const loaded = await Promise.all(attachments.slice(0, MAX_PICTURES).map((each) => load(backend, each, branch)));
  const images: Image[] = [];
  const hints = loaded.filter((picture) => typeof picture === "string");
  let leftOut = attachments.length - loaded.length;
  let room = MAX_TOTAL_BYTES;
  for (const image of loaded.filter((picture) => typeof picture !== "string")) {
    if (image.bytes.length > Math.min(room, MAX_PICTURE_BYTES)) leftOut++;
    else {
      images.push(image);
      room -= image.bytes.length;
    }
  }
  if (leftOut > 0) hints.push(`${leftOut} picture(s) are left out for size. view_comment shows the page as it is now.`);
  return { images, hints };
}
