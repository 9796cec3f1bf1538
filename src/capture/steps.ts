import { isPrivate } from "../anchor/private.ts";
import { describeBriefly, mapleAttribute, withoutBlanks } from "../anchor/rungs.ts";
import { excerpt, tidy, visibleText } from "../anchor/text.ts";
import { placeOfElement } from "../anchor/uses/choose.ts";
import type { Step } from "../review/context.ts";
import { revealer } from "./hover.ts";
import type { RecordedAct, Recorder } from "./recorder.ts";
import type { Scrub } from "./scrub.ts";

const MAX_STEPS = 12;
const MAX_LABEL_CHARS = 60;
const MAX_VALUE_CHARS = 300;
const MAX_SELECTOR_CHARS = 600;
/** In a field, every other key edits the text or moves the caret. */
const COMMAND_KEYS_IN_FIELD = ["Enter", "Escape", "ArrowUp", "ArrowDown"];
const MODIFIER_KEYS = ["Control", "Meta", "Shift", "Alt", "AltGraph"];

/** A step, and the address at which it was taken. */
export interface TakenStep {
  step: Step;
  url: string;
}

function labelOf(element: Element, text: string): string {
  const [label] = (element as HTMLInputElement).labels ?? [];
  // A label that wraps its field also holds the field's options.
  const caption = label && tidy(visibleText(label).replace(visibleText(element), ""));
  const attributes = (...names: string[]) => names.map((name) => element.getAttribute(name));
  const bestFirst = [
    ...attributes("data-maple-label", "aria-label"),
    caption,
    text,
    ...attributes("placeholder", "alt", "title", "name"),
  ];
  return excerpt(bestFirst.find(Boolean) ?? element.localName, MAX_LABEL_CHARS);
}

function describe({ element, selector, secret, text }: RecordedAct): Pick<Step, "anchor" | "label"> {
  const hidden = secret || isPrivate(element);
  const unchanged = !text || element.textContent.startsWith(text);
  const words = unchanged ? visibleText(element, MAX_LABEL_CHARS) : excerpt(tidy(text), MAX_LABEL_CHARS);
  const exact = hidden || element.matches("select,:read-write") ? "" : words;
  const anchor = withoutBlanks({
    key: mapleAttribute(element, "key"),
    source: mapleAttribute(element, "src"),
    component: mapleAttribute(element, "name"),
    quote: exact ? { exact } : undefined,
    selector: selector.length <= MAX_SELECTOR_CHARS ? selector : undefined,
  });
  return { anchor, label: hidden ? "a private field" : labelOf(element, exact) };
}

function inputOf({ element, secret, value, text }: RecordedAct): Step | undefined {
  if (element.matches("[type=file]")) return undefined;
  let action: Step["action"] = "type";
  if (typeof value === "boolean") action = "check";
  else if (element.localName === "select") action = "select";
  const entered = value ?? text;
  if (secret || isPrivate(element) || (action === "type" && entered === false)) return { action };
  return { action, value: String(entered) };
}

function keyOf({ event, element }: RecordedAct): Step | undefined {
  const { key, ctrlKey, metaKey, shiftKey, altKey, isComposing } = event as KeyboardEvent;
  // Editing shows in the field's value, and with AltGr a letter of a password looks like a shortcut.
  const edits = element.matches(":read-write") && !COMMAND_KEYS_IN_FIELD.includes(key);
  if (edits || isComposing || MODIFIER_KEYS.includes(key) || element.localName === "select") return undefined;
  // The reviewer's Command key is the Control key of an agent on Linux.
  const held = [(ctrlKey || metaKey) && "ControlOrMeta", altKey && "Alt", shiftKey && "Shift"];
  return { action: "press", value: [...held, key].filter(Boolean).join("+") };
}

function actionOf(act: RecordedAct, before?: RecordedAct, after?: RecordedAct): Step | undefined {
  const { event, element } = act;
  if (event.type === "input") return inputOf(act);
  if (event.type === "keydown") return keyOf(act);
  // A touch that became a scroll is no click, and nor is a press of any button but the main one.
  if (event.type === "pointercancel" || after?.event.type === "pointercancel" || (event as MouseEvent).button) return;
  // The browser follows Enter with a click of its own, and the key is already a step.
  if (event.type === "click" && (before?.event as KeyboardEvent | undefined)?.key === "Enter") return;
  // A click on one of these controls, or on its label, is recorded as the input that it causes.
  const control = element.closest("label")?.control ?? element;
  if (control.matches("select,option,[type=checkbox],[type=radio],[type=file]")) return;
  return after?.event.type === "input" && after.element === control ? undefined : { action: "click" };
}

function hoverBefore(element: Element, hovered: Element[], url: string, before?: RecordedAct): TakenStep[] {
  const trigger = revealer(element, hovered);
  // What a click or key has just opened needs no hover.
  if (!trigger || (before && (trigger.contains(before.element) || before.element.contains(trigger)))) return [];
  const anchor = describeBriefly(trigger, MAX_LABEL_CHARS);
  const label = isPrivate(trigger) ? "a private field" : labelOf(trigger, anchor.quote?.exact ?? "");
  return [{ step: { action: "hover", anchor, label }, url }];
}

/** The last steps that led to `element`, oldest first. */
export function stepsTo({ acts, hovered }: Recorder, element: Element | undefined, scrub: Scrub) {
  const taken = acts.flatMap((act, at): TakenStep[] => {
    const action = actionOf(act, acts[at - 1], acts[at + 1]);
    if (!action) return [];
    // Part of a value would be typed in as if it were all of it.
    if (action.value && (action.value.length > MAX_VALUE_CHARS || scrub(action.value) !== action.value)) {
      delete action.value;
    }
    const step = { ...action, ...describe(act) };
    return [...hoverBefore(act.element, act.hovered, act.url, acts[at - 1]), { step, url: act.url }];
  });
  // A toast has no source location of its own, and the code that showed it is near what was pressed last.
  const last = taken.at(-1)?.step.anchor;
  const pressed = acts.at(-1)?.element;
  const place = pressed && placeOfElement(pressed);
  if (last && place && place.source !== last.source) last.place = { source: place.source };
  if (element) taken.push(...hoverBefore(element, hovered, location.href, acts.at(-1)));
  if (taken.length <= MAX_STEPS) return taken;
  // There are too many steps. Those that are kept replay best if they begin with the arrival on a page.
  const recent = taken.slice(-MAX_STEPS - 1);
  const arrival = recent.findIndex(({ url }) => url !== recent[0]?.url);
  return recent.slice(Math.max(arrival, 1));
}
