import { painted } from "../../suggestion/colour.ts";
import { alphaOf } from "./alpha.ts";
import { between, isCutOnPurpose, isDisplaced } from "./deliberate.ts";
import { type Drawn, innerEdges, isOutOfFlow, outward, showsText } from "./drawn.ts";
import { type PageFault, px } from "./fault.ts";
import { AXES, type Axis, cutAlong, type Edges, isEmpty, overhang, reachPast, union } from "./geometry.ts";
import { backgroundsOf, distanceBetween, isFaint } from "./paint.ts";
import { windowEdges, windowScrollsSideways } from "./sideways.ts";

/** A text that does not fit, with the element whose own words those are. */
export interface Misfit extends PageFault {
  at: Drawn;
  text: Drawn;
  axis: Axis;
}

/** A glyph's box is a little wider than its ink. */
const LEEWAY_PX = 2;
/** Two backgrounds that differ by less show no edge. */
const MIN_SHADE = 4;
const WITHOUT_OWN_BOX = /^(inline|contents|table-row|table-row-group|table-header-group|table-footer-group)$/;

function leewayOf({ style }: Drawn, axis: Axis): number {
  // A space that is kept hangs past the end of its line.
  const keepsSpaces = axis === "x" && style.whiteSpaceCollapse === "preserve";
  return keepsSpaces ? Number.parseFloat(style.fontSize) * 0.7 : LEEWAY_PX;
}

function showsEdge(box: Drawn, side: keyof Edges): boolean {
  const { style } = box;
  const border = (part: string) => style.getPropertyValue(`border-${side}-${part}`);
  if (Number.parseFloat(border("width")) > 0 && alphaOf(border("color")) > 0) return true;
  if (alphaOf(style.backgroundColor) === 0) return false;
  const shade = distanceBetween(painted(...backgroundsOf(box)), painted(...backgroundsOf(box.parent)));
  return shade >= MIN_SHADE || style.boxShadow !== "none";
}

/** A box that is too low is itself at fault. Across, it is the outermost element that is too wide for it. */
function culpritIn(box: Drawn | undefined, text: Drawn, bounds: Edges, axis: Axis): Drawn {
  if (box && axis === "y") return box;
  return between(text, box).findLast(({ edges }) => overhang(edges, bounds, "x") > LEEWAY_PX) ?? text;
}

function spill(text: Drawn, lines: Edges[], box: Drawn, axis: Axis): Misfit | undefined {
  const all = lines.reduce(union);
  const side = AXES[axis].find((each) => reachPast(all, box.edges, each) > leewayOf(text, axis));
  if (!side || WITHOUT_OWN_BOX.test(box.style.display) || box.element.matches("html, body")) return undefined;
  if (!showsEdge(box, side) || between(text, box).some(isDisplaced)) return undefined;
  const message = `Text runs ${px(reachPast(all, box.edges, side))} past the ${side} edge of its box.`;
  const at = culpritIn(box, text, box.edges, axis);
  return { rule: "text-spills", message, at, text, axis, edges: union(text.edges, all) };
}

/** Text that is wholly out of sight is mostly a slide or a panel that is not its turn. These two are not. */
function isLost(text: Drawn, clipper: Drawn | undefined, axis: Axis, all: Drawn[]): boolean {
  const inside = between(text, clipper);
  if (!clipper || inside.some(isOutOfFlow)) return false;
  if (axis === "x") return inside.some(({ element }) => element.localName === "table");
  return all.some((other) => other.lines.length > 0 && clipper.element.contains(other.element) && showsText(other));
}

interface Cutting {
  text: Drawn;
  lines: Edges[];
  /** Absent for the window. */
  clipper: Drawn | undefined;
  axis: Axis;
}

function cutOff({ text, lines, clipper, axis }: Cutting, all: Drawn[]): Misfit | undefined {
  const bounds = clipper ? innerEdges(clipper) : windowEdges();
  const hidden = overhang(lines.reduce(union), bounds, axis);
  if (hidden <= leewayOf(text, axis) || isCutOnPurpose(text, clipper, axis)) return undefined;
  const isPartlyShown = lines.some((line) => !isEmpty(cutAlong(line, bounds, axis)));
  if (!isPartlyShown && !isLost(text, clipper, axis, all)) return undefined;
  const where =
    axis === "y" ? "its box is too low for it" : `${clipper ? "its box" : "the window"} is too narrow for it`;
  const message = `Text is cut off by ${px(hidden)}, with no ellipsis: ${where}.`;
  const at = culpritIn(clipper, text, bounds, axis);
  const edges = cutAlong(union(at.edges, lines.reduce(union)), bounds, axis);
  return { rule: "text-cut-off", message, at, text, axis, edges };
}

/** Follows a text outward through the boxes that hold it, to the first that it does not fit. */
function misfitOf(text: Drawn, all: Drawn[]): Misfit | undefined {
  let { lines } = text;
  let spilled: Misfit | undefined;
  const open = new Set<Axis>(["x", "y"]);
  for (const box of outward(text, "holder")) {
    for (const axis of open) {
      if (box.overflow[axis] === "scrolls") open.delete(axis);
      else if (box.overflow[axis] === "shows") spilled ??= spill(text, lines, box, axis);
      else {
        const cut = cutOff({ text, lines, clipper: box, axis }, all);
        const bounds = innerEdges(box);
        lines = lines.map((line) => cutAlong(line, bounds, axis)).filter((line) => !isEmpty(line));
        // A spill that is clipped away whole cannot be seen.
        if (cut || lines.length === 0) return lines.length > 0 ? (spilled ?? cut) : cut;
      }
    }
  }
  const isReachable = !open.has("x") || (windowScrollsSideways() && text.layer?.style.position !== "fixed");
  return spilled ?? (isReachable ? undefined : cutOff({ text, lines, clipper: undefined, axis: "x" }, all));
}

/** The value of a button that is an `<input>` is in no text node. */
function cutInputButton(drawn: Drawn): Misfit[] {
  const { element, style } = drawn;
  if (!element.matches("input:is([type=submit], [type=button], [type=reset])")) return [];
  const hidden = element.scrollWidth - element.clientWidth - Number.parseFloat(style.paddingRight);
  if (hidden <= LEEWAY_PX || style.textOverflow !== "clip") return [];
  const message = `Text is cut off by ${px(hidden)}, with no ellipsis: its box is too narrow for it.`;
  return [{ rule: "text-cut-off", message, at: drawn, text: drawn, axis: "x" }];
}

/** Text that spills over an edge which can be seen, or is cut off with no sign that there is more. */
export function findMisfits(all: Drawn[]): Misfit[] {
  return all.flatMap((drawn) => {
    if (drawn.isUnsteady) return [];
    if (drawn.lines.length === 0) return cutInputButton(drawn);
    return isFaint(drawn) ? [] : (misfitOf(drawn, all) ?? []);
  });
}
