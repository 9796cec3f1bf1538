import { MARK } from "../../capture/mark.ts";
import type { Box } from "../../review/anchor.ts";

/** Frames a box from the top layer, which is above any dialog, and moves nothing. */
export function drawMark({ x, y, width, height }: Box): Element {
  const mark = document.createElement("maple-mark");
  mark.popover = "manual";
  Object.assign(mark.style, {
    all: "initial",
    position: "fixed",
    pointerEvents: "none",
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
    borderRadius: "2px",
    outline: `3px solid ${MARK}`,
    outlineOffset: "2px",
    boxShadow: "0 0 0 6px #fff",
  });
  document.documentElement.append(mark);
  mark.showPopover();
  return mark;
}
