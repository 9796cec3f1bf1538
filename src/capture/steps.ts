import { isPrivate } from "../anchor/private.ts";
import { describeBriefly, mapleAttribute, withoutBlanks } from "../anchor/rungs.ts";
import { head, tidy, visibleText } from "../anchor/text.ts";
import { placeOfElement } from "../anchor/uses/choose.ts";
import type { Step } from "../review/context.ts";
import { revealer } from "./hover.ts";
import type { Act, Recorder } from "./recorder.ts";

const MAX_STEPS = 12;
const MAX_LABEL_CHARS = 60;
const MAX_VALUE_CHARS = 300;
const MAX_SELECTOR_CHARS = 600;

/** A step, and the address at which it was taken. */
export interface Taken {
  step: Step;
  url: string;
}

function labelOf(element: Element, text: string): string {
  const [label] = (element as HTMLInputElement).labels ?? [];
  // A label that wraps its field also holds the field's options.
  const caption = label && tidy(visibleText(label).replace(visibleText(element), ""));
  const named = ["data-maple-label", "aria-label", "placeholder", "alt", "title", "name"].map((name) =>
    element.getAttribute(name),
  );
  const [own, aria, ...others] = named;
  return head([own, aria, caption, text, ...others].find(Boolean) ?? element.localName, MAX_LABEL_CHARS);
}

function describe({ element, selector, secret, text }: Act): Pick<Step, "anchor" | "label"> {
  const hidden = secret || isPrivate(element);
  const unchanged = !text || element.textContent.startsWith(text);
  const words = unchanged ? visibleText(element, MAX_LABEL_CHARS) : head(tidy(text), MAX_LABEL_CHARS);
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

function inputOf({ element, secret, value, text }: Act): Step | undefined {
  if (element.matches("[type=file]")) return undefined;
  const action = typeof value === "boolean" ? "check" : element.localName === "select" ? "select" : "type";
  const entered = value ?? text;
  if (secret || isPrivate(element) || (action === "type" && entered === false)) return { action };
  return { action, value: String(entered) };
}

function keyOf({ event, element }: Act): Step | undefined {
  const { key, ctrlKey, metaKey, shiftKey, altKey, isComposing } = event as KeyboardEvent;
  // Editing shows in the field's value, and with AltGr a letter of a password looks like a shortcut.
  const edits = element.matches(":read-write") && !/^(Enter|Escape|Arrow(Up|Down))$/.test(key);
  if (edits || isComposing || /^(Control|Meta|Shift|Alt)/.test(key) || element.localName === "select") return undefined;
  // The reviewer's Command key is the Control key of an agent on Linux.
  const held = [(ctrlKey || metaKey) && "ControlOrMeta", altKey && "Alt", shiftKey && "Shift"];
  return { action: "press", value: [...held, key].filter(Boolean).join("+") };
}

function actionOf(act: Act, before?: Act, after?: Act): Step | undefined {
  const { event, element } = act;
  if (event.type === "input") return inputOf(act);
  if (event.type === "keydown") return keyOf(act);
  // A touch that became a scroll, or another button than the first.
  if (event.type === "pointercancel" || after?.event.type === "pointercancel" || (event as MouseEvent).button) return;
  // The click that the browser makes of Enter.
  if (event.type === "click" && (before?.event as KeyboardEvent | undefined)?.key === "Enter") return;
  // What these do is recorded as input.
  const control = element.closest("label")?.control ?? element;
  if (control.matches("select,option,[type=checkbox],[type=radio],[type=file]")) return;
  return after?.event.type === "input" && after.element === control ? undefined : { action: "click" };
}

function hoverBefore(element: Element, hovered: Element[], url: string, before?: Act): Taken[] {
  const trigger = revealer(element, hovered);
  // What a click or key has just opened needs no hover.
  if (!trigger || (before && (trigger.contains(before.element) || before.element.contains(trigger)))) return [];
  const anchor = describeBriefly(trigger, MAX_LABEL_CHARS);
  const label = isPrivate(trigger) ? "a private field" : labelOf(trigger, anchor.quote?.exact ?? "");
  return [{ step: { action: "hover", anchor, label }, url }];
}

/** The last steps that led to `element`, oldest first. */
export function stepsTo({ acts, hovered }: Recorder, element: Element | undefined, scrub: (text: string) => string) {
  const taken = acts.flatMap((act, at): Taken[] => {
    const action = actionOf(act, acts[at - 1], acts[at + 1]);
    if (!action) return [];
    // Part of a value would be typed in as if it were all of it.
    if (action.value && (action.value.length > MAX_VALUE_CHARS || scrub(action.value) !== action.value)) {
      delete action.value;
    }
    const step = { ...action, ...describe(act) };
    return [...hoverBefore(act.element, act.hovered, act.url, acts[at - 1]), { step, url: act.url }];
  });
  // A toast belongs to no tag, and the code that showed it is near what was pressed last.
  const [last, pressed] = [taken.at(-1)?.step.anchor, acts.at(-1)?.element];
  const place = pressed && placeOfElement(pressed);
  if (last && place && place.source !== last.source) last.place = { source: place.source };
  if (element) taken.push(...hoverBefore(element, hovered, location.href, acts.at(-1)));
  if (taken.length <= MAX_STEPS) return taken;
  // Where some must go, the rest replay best from the start of a page.
  const recent = taken.slice(-MAX_STEPS - 1);
  const arrival = recent.findIndex(({ url }) => url !== recent[0]?.url);
  return recent.slice(Math.max(arrival, 1));
}
