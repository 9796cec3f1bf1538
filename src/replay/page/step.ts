import { itemOf, textsIn } from "../../anchor/item.ts";
import { locateAnchor } from "../../anchor/locate.ts";
import { parentOf, viewportBox } from "../../anchor/tree.ts";
import { labelReadsAsAction } from "../../review/action-words.ts";
import type { Anchor } from "../../review/anchor.ts";
import type { Step } from "../../review/context.ts";
import { aimAt, endAim } from "./aim.ts";
import { mayConfirm, readsAsAction } from "./control.ts";
import { findStep } from "./find-step.ts";
import { eventually } from "./wait.ts";

type Point = { x: number; y: number };

/** What is left for the real mouse or keyboard to do, or why the step cannot be taken. */
export type PreparedStep = { problem?: string; point?: Point; text?: string; key?: string };

/** What using a step's control promises, or why it was not found. */
export type SightedStep = { problem?: string | undefined; acts?: boolean; mayConfirm?: boolean };

/** The points to try along an element's diagonal: its middle, and then towards each end. */
const DIAGONAL_SHARES = [0.5, 0.1, 0.9, 0.3, 0.7, 0.02];
/** Inputs whose value is chosen with a picker or a slider, and cannot be typed as text. */
const UNTYPED_INPUTS = ["date", "datetime-local", "time", "month", "week", "range", "color"];
/** A press on one of these inside the element would have been recorded as a step of its own. */
const CONTROLS = "a[href],button,summary,input,select,textarea,[role=button],[role=checkbox],[role=switch]";

/** A point at which the pointer meets the element. For a click, no control inside it may take the press. */
function pointOn(element: Element, action: string): Point | undefined {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const root = element.getRootNode() as Document | ShadowRoot;
  // The two boxes differ for an element in a frame.
  const own = element.getBoundingClientRect();
  const outer = viewportBox(element);
  const passesOn = (inner: Element) => action !== "click" || !inner.matches(CONTROLS);
  for (const share of DIAGONAL_SHARES) {
    let hit = root.elementFromPoint(own.x + own.width * share, own.y + own.height * share);
    while (hit && hit !== element && passesOn(hit)) hit = parentOf(hit);
    if (hit === element) return { x: outer.x + outer.width * share, y: outer.y + outer.height * share };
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

/** Undefined while the field cannot take the focus, since the keys would go to whatever has it. */
function enter(field: HTMLInputElement, { action, value = "" }: Step): PreparedStep | undefined {
  if (action === "check") {
    if (String(field.checked) !== value) field.click();
    return {};
  }
  field.focus();
  if (action === "select" || (action === "type" && UNTYPED_INPUTS.includes(field.type))) return setValue(field, value);
  const focused = (field.getRootNode() as Document | ShadowRoot).activeElement;
  // A menu hands the focus to one of its entries, which is as good for any key that presses nothing.
  const mayBeInside = action === "press" && !value.endsWith("Enter");
  if (focused !== field && !(mayBeInside && field.contains(focused))) return undefined;
  if (action === "press") return { key: value };
  if (field.isContentEditable) field.ownerDocument.getSelection()?.selectAllChildren(field);
  else field.select();
  return value ? { text: value } : { key: "Delete" };
}

/** A key pressed with nothing in focus, as for a shortcut. */
const isShortcut = ({ action, anchor }: Step) =>
  action === "press" && ["", "body", "html"].includes(anchor?.selector ?? "");

type Asked = { step: Step; timeoutMs: number };

function stepActs(element: Element, { action, label, value = "" }: Step): boolean {
  if (action === "hover" || action === "type") return false;
  if (action !== "select")
    return readsAsAction(element, label) || (action === "press" && /Delete|Backspace/.test(value));
  const option = [...((element as HTMLSelectElement).options ?? [])].find((each) => each.value === value);
  return labelReadsAsAction(option?.label ?? value);
}

/** Waits for the step's element, and touches nothing. */
async function sightStep({ step, timeoutMs }: Asked): Promise<SightedStep> {
  if (isShortcut(step)) return { acts: /Delete|Backspace/.test(step.value ?? ""), mayConfirm: step.value !== "Escape" };
  await eventually(() => findStep(step).element, timeoutMs);
  const { element, problem } = findStep(step);
  return element ? { acts: stepActs(element, step), mayConfirm: mayConfirm(element, step.label) } : { problem };
}

/** Gives a test of whether an element still stands for the record that it does now. */
function watchRecord(element: Element, step: Step): () => boolean {
  const marks = () => {
    const item = itemOf(element);
    return JSON.stringify([
      element.getAttribute("href"),
      element.ariaLabel,
      item && textsIn(item).map(({ data }) => data),
    ]);
  };
  const before = marks();
  return () => marks() === before || findStep(step).element === element;
}

async function prepareStep({ step, timeoutMs }: Asked): Promise<PreparedStep> {
  if (isShortcut(step)) {
    (document.activeElement as HTMLElement | null)?.blur();
    return { key: step.value };
  }
  const usesPointer = step.action === "click" || step.action === "hover";
  let problem = "";
  const prepared = await eventually(() => {
    const found = findStep(step);
    problem = found.problem ?? "it is hidden or covered";
    if (!found.element) return undefined;
    const point = usesPointer ? pointOn(found.element, step.action) : undefined;
    const ready = usesPointer ? point && { point } : enter(found.element as HTMLInputElement, step);
    if (ready) aimAt(found.element, watchRecord(found.element, step));
    return ready;
  }, timeoutMs);
  return prepared ?? { problem };
}

/**
 * For a hover whose element is lost: how to reach what it revealed, which is the next step's element or else the
 * comment's. That may be in view already, or show when the pointer is on what holds it. Undefined if it is not there.
 */
function reachRevealed({
  next,
  anchor,
}: {
  next: Step | undefined;
  anchor: Anchor | undefined;
}): { point?: Point | undefined } | undefined {
  if (next ? isShortcut(next) : !anchor) return {};
  const revealed = next ? findStep(next).element : anchor && locateAnchor(anchor, document)?.element;
  if (!revealed) return undefined;
  const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  if (isShown(revealed)) return {};
  let holder = parentOf(revealed);
  while (holder && !isShown(holder)) holder = parentOf(holder);
  const point = holder && pointOn(holder, "hover");
  return point ? { point } : undefined;
}

export const stepsInPage = { sightStep, prepareStep, endAim, reachRevealed };
