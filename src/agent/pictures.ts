import { subjectOf } from "../review/close-up.ts";
import type { Attachment, Comment } from "../review/comment.ts";
import { counted } from "../review/counted.ts";
import { oneLine } from "../review/describe.ts";
import { messageOf } from "../review/error.ts";
import type { Image, Store } from "../stores/store.ts";
import type { Picture } from "./answer.ts";
import { ON_OWN_MACHINE } from "./picture/handling.ts";

/** Beside the close-up. Each costs an agent up to 3,300 tokens. */
const MAX_PICTURES = 4;
/** 5 MB in base64, which is the most that models take. */
const MAX_PICTURE_BYTES = 3_750_000;
/** The official client closes the connection on a message of 10 MB. */
const MAX_TOTAL_BYTES = 7_000_000;

interface Pictures {
  images: Picture[];
  hints: string[];
}

/** A picture, or a sentence about why there is none. */
async function load(store: Store, attachment: Attachment, branch: string): Promise<Image | string> {
  const key = oneLine(attachment.key, 100);
  if (attachment.connector === "github") {
    return `A picture is at https://github.com/user-attachments/assets/${encodeURIComponent(key)}`;
  }
  try {
    return (await store.getPicture({ ...attachment, branch })) ?? `The picture ${key} is no longer in its store.`;
  } catch (error) {
    return `The picture ${key} could not be read. ${messageOf(error)}`;
  }
}

function sortOut(results: (Picture | string)[]): Pictures {
  return {
    images: results.filter((result) => typeof result !== "string"),
    hints: results.filter((result) => typeof result === "string"),
  };
}

/** A comment's pictures as they are stored. A missing one never costs the rest of the answer. */
export async function storedPictures(store: Store, { attachments = [], branch }: Comment): Promise<Pictures> {
  return sortOut(await Promise.all(attachments.map((each) => load(store, each, branch))));
}

/** At full size: the screenshot, a close-up of the element, the page as suggested, then the others. */
export async function picturesToSave(
  store: Store,
  comment: Comment,
  maxStored = Infinity,
  handling = ON_OWN_MACHINE,
): Promise<Pictures> {
  const { attachments = [], branch } = comment;
  const capture = attachments.find(({ source }) => source === "capture");
  const rankOf = (each: Attachment) => (each === capture ? 0 : each.suggested ? 1 : 2);
  const ordered = attachments.toSorted((a, b) => rankOf(a) - rankOf(b));
  const loaded = await Promise.all(ordered.slice(0, maxStored).map((each) => load(store, each, branch)));
  const [screenshot] = loaded;
  const subject = subjectOf(comment);
  if (!capture || !subject || typeof screenshot !== "object") return sortOut(loaded);
  // A screenshot that cannot be decoded is still worth saving, and an agent is told when it cannot be scaled.
  const closeUp = await handling.closeUp(screenshot, subject).catch(() => undefined);
  return sortOut(closeUp ? loaded.toSpliced(1, 0, closeUp) : loaded);
}

/** Scales pictures for a model, and leaves out those that are damaged or still too heavy. */
export async function fitPictures(
  pictures: readonly Image[],
  alreadyLeftOut = 0,
  handling = ON_OWN_MACHINE,
): Promise<Pictures> {
  const results: (Image | string)[] = [];
  let leftOut = alreadyLeftOut;
  let room = MAX_TOTAL_BYTES;
  for (const picture of pictures) {
    try {
      const image = await handling.forModel(picture);
      if (image.bytes.length > Math.min(room, MAX_PICTURE_BYTES)) leftOut++;
      else {
        results.push(image);
        room -= image.bytes.length;
      }
    } catch (error) {
      const cause = oneLine(messageOf(error), 100);
      results.push(`A picture could not be decoded (${cause}).${handling.howToSave("it as it is")}`);
    }
  }
  if (leftOut > 0)
    results.push(
      `${counted(leftOut, "picture")} ${leftOut === 1 ? "is" : "are"} left out for size.${handling.howToSave("them all")}`,
    );
  return sortOut(results);
}

/** As many of a comment's pictures as an agent can take. */
export async function picturesOf(store: Store, comment: Comment, handling = ON_OWN_MACHINE): Promise<Pictures> {
  const { images, hints } = await picturesToSave(store, comment, MAX_PICTURES, handling);
  const fitted = await fitPictures(images, Math.max((comment.attachments?.length ?? 0) - MAX_PICTURES, 0), handling);
  const hasSuggested =
    comment.attachments?.some(({ suggested }) => suggested) && hints.length + fitted.hints.length === 0;
  const position = images.some(({ isCloseUp }) => isCloseUp) ? 3 : 2;
  const which = hasSuggested ? [`Picture ${Math.min(position, images.length)} shows the page as suggested.`] : [];
  return { images: fitted.images, hints: [...which, ...hints, ...fitted.hints] };
}
