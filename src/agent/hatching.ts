import type { Comment } from "../review/comment.ts";
import type { HatchedArea } from "../review/context.ts";
import { MAX_HATCHED_AREAS } from "../review/hatched-areas.ts";

const EMBEDDED = "embedded content";
const KINDS = new Map([
  ["img", "an image"],
  ["unloaded", "an image that had not loaded, or is broken"],
  ["background", "a background image or a mask"],
  ["svg", "an SVG"],
  ["canvas", "a canvas"],
  ["video", "a video"],
  ["audio", "an audio player"],
  ["iframe", "a frame from another origin"],
  ["embed", EMBEDDED],
  ["object", EMBEDDED],
  ["font", "text whose web font is replaced by another"],
  ["control", "a form control"],
  ["table", "a table, whose lines and backgrounds may be wrong"],
  ["counter", "a CSS counter, whose number may be wrong"],
]);

const describeArea = ({ kind, x, y, width, height }: HatchedArea) =>
  `${KINDS.get(kind) ?? "something"} at x ${x}, y ${y}, ${width} × ${height}`;

/** What an agent has to know before it trusts a comment's screenshot. Nothing, if all was drawn or there is none. */
export function describeHatching({ context, attachments = [] }: Comment, canView = true): string[] {
  const areas = context?.hatched?.slice(0, MAX_HATCHED_AREAS) ?? [];
  if (!areas.length || !attachments.some(({ source }) => source === "capture")) return [];
  const unless = context?.screenshot === "blurred" ? ", unless the reviewer has blurred it" : "";
  const which = areas.length === MAX_HATCHED_AREAS ? "The largest, in" : "In";
  const cure = canView ? " view_comment shows the real page." : "";
  return [
    `Grey stripes in the screenshot are not on the page. They mark what could not be copied${unless}. ` +
      `${which} the viewport's CSS pixels: ${areas.map(describeArea).join("; ")}.${cure}`,
  ];
}
