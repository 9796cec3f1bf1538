import type { Box } from "./anchor.ts";
import type { Comment } from "./comment.ts";

/** The part of a screenshot that a comment is about, and the viewport that it was taken of. */
export interface PictureSubject {
  box: Box;
  width: number;
  height: number;
}

export interface Size {
  width: number;
  height: number;
}

const MARGIN_PX = 24;
/** Enough of the page to recognise the place. */
const NARROWEST_PX = 340;

export function subjectOf({ anchor, context }: Pick<Comment, "anchor" | "context">): PictureSubject | undefined {
  const { box, viewportWidth: width, viewportHeight: height } = context ?? {};
  if (!box || !width || !height) return undefined;
  const part = anchor?.region ?? { x: 0, y: 0, width: 1, height: 1 };
  const x = box.x + part.x * box.width;
  const y = box.y + part.y * box.height;
  return { box: { x, y, width: part.width * box.width, height: part.height * box.height }, width, height };
}

/** The subject of the picture of the page as suggested, in which the element may have moved. */
export const suggestedSubject = ({ context }: Pick<Comment, "context">, { box }: { box?: Box | undefined }) =>
  subjectOf({ context: { ...context, box } });

/** Whether a picture has the viewport's shape. If not, the subject's box says nothing about it. */
function showsViewport(picture: Size, viewport: Size): boolean {
  const scale = picture.width / viewport.width;
  return Math.abs(picture.height / scale / viewport.height - 1) < 0.05;
}

/** Where a span starts that is as near to centred on `middle` as the room allows. */
function startAround(middle: number, size: number, room: number): number {
  return size >= room ? (room - size) / 2 : Math.min(Math.max(middle - size / 2, 0), room - size);
}

/** What of a picture fills a frame, in the picture's pixels: the subject if it is a screenshot of it, else all. */
export function closeUp(picture: Size, frame: Size, subject?: PictureSubject): Box {
  const aspect = frame.width / frame.height;
  const whole = Math.max(picture.width, picture.height * aspect);
  const scale = picture.width / (subject?.width ?? 1);
  const box = subject && showsViewport(picture, subject) && subject.box;
  const wanted = box && Math.max(NARROWEST_PX, box.width + 2 * MARGIN_PX, (box.height + 2 * MARGIN_PX) * aspect);
  const width = wanted ? Math.min(wanted * scale, whole) : whole;
  const height = width / aspect;
  return {
    x: startAround(box ? (box.x + box.width / 2) * scale : 0, width, picture.width),
    y: startAround(box ? (box.y + box.height / 2) * scale : 0, height, picture.height),
    width,
    height,
  };
}

/** The subject and a margin around it, in a screenshot's whole pixels. Undefined if the screenshot does not show it. */
export function cropAround(picture: Size, subject: PictureSubject, smallest: Size): Box | undefined {
  if (!showsViewport(picture, subject)) return undefined;
  const scale = picture.width / subject.width;
  function span(start: number, length: number, shortest: number, room: number) {
    const from = Math.max(start * scale, 0);
    const to = Math.min((start + length) * scale, room);
    const size = Math.min(Math.ceil(Math.max(to - from + 2 * MARGIN_PX * scale, shortest * scale)), room);
    // An element of no height, such as a collapsed one, still has a place.
    const visible = from < to || (length === 0 && from === to);
    return visible ? { start: Math.round(startAround((from + to) / 2, size, room)), size } : undefined;
  }
  const { box } = subject;
  const across = span(box.x, box.width, smallest.width, picture.width);
  const down = span(box.y, box.height, smallest.height, picture.height);
  return across && down && { x: across.start, y: down.start, width: across.size, height: down.size };
}
