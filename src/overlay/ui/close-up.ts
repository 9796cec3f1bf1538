import type { Box } from "../../review/anchor.ts";
import type { Comment } from "../../review/comment.ts";

/** The part of a screenshot that a comment is about, and the viewport that it was taken of. */
export interface Subject {
  box: Box;
  width: number;
  height: number;
}

interface Size {
  width: number;
  height: number;
}

const MARGIN_PX = 24;
/** Enough of the page to recognise the place. */
const NARROWEST_PX = 340;

export function subjectOf({ anchor, context }: Pick<Comment, "anchor" | "context">): Subject | undefined {
  const { box, viewportWidth: width, viewportHeight: height } = context ?? {};
  if (!box || !width || !height) return undefined;
  const part = anchor?.region ?? { x: 0, y: 0, width: 1, height: 1 };
  const [x, y] = [box.x + part.x * box.width, box.y + part.y * box.height];
  return { box: { x, y, width: part.width * box.width, height: part.height * box.height }, width, height };
}

/** What of a picture fills a frame, in the picture's pixels: the subject if it is a screenshot of it, else all. */
export function closeUp(picture: Size, frame: Size, subject?: Subject): Box {
  const aspect = frame.width / frame.height;
  const whole = Math.max(picture.width, picture.height * aspect);
  const scale = picture.width / (subject?.width ?? 1);
  const box = subject && Math.abs(picture.height / scale / subject.height - 1) < 0.05 && subject.box;
  const wanted = box && Math.max(NARROWEST_PX, box.width + 2 * MARGIN_PX, (box.height + 2 * MARGIN_PX) * aspect);
  const width = wanted ? Math.min(wanted * scale, whole) : whole;
  const height = width / aspect;
  const start = (middle: number, size: number, room: number) =>
    size >= room ? (room - size) / 2 : Math.min(Math.max(middle * scale - size / 2, 0), room - size);
  return {
    x: start(box ? box.x + box.width / 2 : 0, width, picture.width),
    y: start(box ? box.y + box.height / 2 : 0, height, picture.height),
    width,
    height,
  };
}
