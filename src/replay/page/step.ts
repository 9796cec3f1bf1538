import { locateAnchor } from "../../anchor/locate.ts";
import { parentOf, viewportBox } from "../../anchor/tree.ts";
import type { Step } from "../../review/context.ts";
import { eventually } from "./wait.ts";

/** What is left for the real mouse or keyboard to do, or why the step cannot be taken. */
export type PreparedStep = { problem?: string; point?: { x: number; y: number }; text?: string; key?: string };

/** The points to try along an element's diagonal: its middle, and then near each end. */
const DIAGONAL_SHARES = [0.5, 0.1, 0.9];
/** Inputs whose value is chosen with a picker or a slider, and cannot be typed as text. */
const UNTYPED_INPUTS = ["date", "datetime-local", "time", "month", "week", "range", "color"];

/** A point at which the pointer meets the element, if nothing lies over all of it. */
function pointOn(element: Element): PreparedStep["point"] {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const root = element.getRootNode() as Document | ShadowRoot;
  // The two boxes differ for an element in a frame.
  const own = element.getBoundingClientRect();
  const outer = viewportBox(element);
  for (const share of DIAGONAL_SHARES) {
    let hit = root.elementFromPoint(own.x + own.width * share, own.y + own.height * share);
    while (hit && hit !== element) hit = parentOf(hit);
    if (hit) return { x: outer.x + outer.width * share, y: outer.y + outer.height * share };
  }
  return undefined;
}

/** Uses the prototype's setter, since React watches the element's own and would see no change. */
function setValue(field: Element, value: string): PreparedStep {
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  if ((field as HTMLInputElement).value !== value) return { problem: "it no longer takes that value" };
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return {};
}

function enter(field: HTMLInputElement, { action, value = "" }: Step): PreparedStep {
  if (action === "check") {
    if (String(field.checked) !== value) field.click();
    return {};
  }
  field.focus();
  if (action === "press") return { key: value };
  if (action === "select" || UNTYPED_INPUTS.includes(field.type)) return setValue(field, value);
  if (field.isContentEditable) field.ownerDocument.getSelection()?.selectAllChildren(field);
  else field.select();
  return value ? { text: value } : { key: "Delete" };
}

/** A key pressed with nothing in focus, as for a shortcut. */
const isShortcut = ({ action, anchor }: Step) =>
  action === "press" && ["", "body", "html"].includes(anchor?.selector ?? "");

const elementOf = ({ anchor }: Step) => anchor && locateAnchor(anchor, document)?.element;

type Asked = { step: Step; timeoutMs: number };

/** Waits for the step's element, and touches nothing. */
export async function awaitStep({ step, timeoutMs }: Asked): Promise<void> {
  if (!isShortcut(step)) await eventually(() => elementOf(step), timeoutMs);
}

export async function prepareStep({ step, timeoutMs }: Asked): Promise<PreparedStep> {
  if (isShortcut(step)) return { key: step.value };
  const usesPointer = step.action === "click" || step.action === "hover";
  let problem = "";
  const prepared = await eventually(() => {
    const element = elementOf(step);
    problem = element ? "it is hidden or covered" : "it is not on the page";
    if (!element) return undefined;
    if (!usesPointer) return enter(element as HTMLInputElement, step);
    const point = pointOn(element);
    return point && { point };
  }, timeoutMs);
  return prepared ?? { problem };
}
