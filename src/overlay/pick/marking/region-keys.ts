import { viewportBox } from "../../../anchor/tree.ts";
import type { Box } from "../../../review/anchor.ts";
import { overlap } from "../geometry.ts";
import { topAt } from "../hit.ts";
import { type ActivePick, candidate, marking } from "../state.ts";
import { regionTarget } from "../target.ts";
import { nameToAnnounce, tabOn } from "./element-keys.ts";

const STEP_PX = 16;
/** A region that begins around an element leaves it this much room. */
const PADDING_PX = 4;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const screenBox = () => ({ x: 0, y: 0, width: document.documentElement.clientWidth, height: innerHeight });
const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

function show(box: Box): string {
  marking.value = { boxes: () => [box], target: () => regionTarget(box) };
  const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
  const under = topAt(document, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  return `${width} by ${height} at ${x}, ${y}${under ? `, over ${nameToAnnounce(under)}` : ""}`;
}

/** Begins around the candidate, or in the middle of the screen if none shows. */
export function markRegion(): string {
  const screen = screenBox();
  const element = candidate.peek();
  if (element) {
    const { x, y, width, height } = viewportBox(element);
    const padded = {
      x: x - PADDING_PX,
      y: y - PADDING_PX,
      width: width + 2 * PADDING_PX,
      height: height + 2 * PADDING_PX,
    };
    const shown = overlap(padded, screen);
    if (shown.width > 0 && shown.height > 0) return show(shown);
  }
  return show({ x: screen.width / 3, y: screen.height / 3, width: screen.width / 3, height: screen.height / 3 });
}

export function moveRegion({ key, shiftKey }: KeyboardEvent, picking: ActivePick): string {
  const [box] = marking.peek()?.boxes() ?? [];
  const direction = DIRECTIONS[key];
  if (key === "Tab") tabOn(picking, shiftKey);
  if (!box || !direction) return markRegion();
  const screen = screenBox();
  const right = direction[0] * STEP_PX;
  const down = direction[1] * STEP_PX;
  if (shiftKey) {
    const width = clamp(box.width + right, STEP_PX, screen.width - box.x);
    return show({ ...box, width, height: clamp(box.height + down, STEP_PX, screen.height - box.y) });
  }
  const x = clamp(box.x + right, 0, screen.width - box.width);
  return show({ ...box, x, y: clamp(box.y + down, 0, screen.height - box.height) });
}
