import { isPrivate } from "../anchor/private.ts";
import { describeBriefly, withoutBlanks } from "../anchor/rungs.ts";
import { excerpt, tidy, visibleText } from "../anchor/text.ts";
import { placeOfElement } from "../anchor/uses/choose.ts";
import type { Step, StepIdentity } from "../review/context.ts";
import { revealer } from "./hover.ts";
import { attributeIn, identityOf } from "./identity.ts";
import { labelOf, MAX_LABEL_CHARS, PRIVATE_LABEL } from "./label.ts";
import type { RecordedAct, Recorder } from "./recorder.ts";
import type { Scrub } from "./scrub.ts";
import type { Surroundings } from "./surroundings.ts";

const MAX_STEPS = 12;
const MAX_VALUE_CHARS = 300;
const MAX_RUNG_CHARS = 600;
/** In a field, every other key edits the text or moves the caret. */
const COMMAND_KEYS_IN_FIELD = ["Enter", "Escape", "ArrowUp", "ArrowDown"];
const MODIFIER_KEYS = ["Control", "Meta", "Shift", "Alt", "AltGraph"];

/** A step, and the address at which it was taken. */
export interface TakenStep {
  step: Step;
  url: string;
}

type Reached = Pick<RecordedAct, "element" | "hovered" | "url">;
type Identify = (element: Element) => StepIdentity;

const ifShortEnough = (rung?: string | null) => (rung && rung.length <= MAX_RUNG_CHARS ? rung : undefined);

const controlOf = (element: Element) => element.closest("label")?.control ?? element;

function describe(act: RecordedAct, around: Surroundings, scrub: Scrub): Omit<Step, "action"> {
  const { element, selector, secret, text } = act;
  const hidden = secret || isPrivate(element);
  const unchanged = !text || element.textContent.startsWith(text);
  const words = unchanged ? visibleText(element, MAX_LABEL_CHARS) : excerpt(tidy(text), MAX_LABEL_CHARS);
  const exact = hidden || element.matches("select,:read-write") ? "" : words;
  const rung = (name: string) => ifShortEnough(attributeIn(around, `data-maple-${name}`));
  // A library's control has no line of its own, and a replay knows it by its use if its label is reworded.
  const usedAt = !rung("src") && exact && placeOfElement(element)?.source;
  const anchor = withoutBlanks({
    key: rung("key"),
    source: rung("src"),
    component: rung("name"),
    quote: exact ? { exact } : undefined,
    selector: ifShortEnough(selector),
    place: usedAt ? { source: usedAt } : undefined,
  });
  const label = hidden ? PRIVATE_LABEL : labelOf(element, exact, (name) => attributeIn(around, name));
  return { anchor, label, identity: identityOf(element, around, hidden, scrub) };
}

/** A checkbox's input comes after its click, by when the app may have given its row to another record. */
function surroundingsAt({ element, around, value }: RecordedAct, before?: RecordedAct): Surroundings {
  if (!before || before.event.type === "input" || typeof value !== "boolean") return around;
  return controlOf(before.element) === element ? before.around : around;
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
  const control = controlOf(element);
  if (control.matches("select,option,[type=checkbox],[type=radio],[type=file]")) return;
  return after?.event.type === "input" && after.element === control ? undefined : { action: "click" };
}

function hoverBefore({ element, hovered, url }: Reached, identify: Identify, before?: RecordedAct): TakenStep[] {
  const trigger = revealer(element, hovered);
  // What a click or key has just opened needs no hover.
  if (!trigger || (before && (trigger.contains(before.element) || before.element.contains(trigger)))) return [];
  const anchor = describeBriefly(trigger, MAX_LABEL_CHARS);
  const label = isPrivate(trigger) ? PRIVATE_LABEL : labelOf(trigger, anchor.quote?.exact ?? "");
  return [{ step: { action: "hover", anchor, label, identity: identify(trigger) }, url }];
}

/** The last steps that led to `element`, oldest first. */
export function stepsTo({ acts, hovered, surroundingsOf }: Recorder, element: Element | undefined, scrub: Scrub) {
  const identify: Identify = (trigger) => identityOf(trigger, surroundingsOf(trigger), isPrivate(trigger), scrub);
  const taken = acts.flatMap((act, at): TakenStep[] => {
    const action = actionOf(act, acts[at - 1], acts[at + 1]);
    if (!action) return [];
    // Part of a value would be typed in as if it were all of it.
    if (action.value && (action.value.length > MAX_VALUE_CHARS || scrub(action.value) !== action.value)) {
      delete action.value;
    }
    const step = { ...action, ...describe(act, surroundingsAt(act, acts[at - 1]), scrub) };
    return [...hoverBefore(act, identify, acts[at - 1]), { step, url: act.url }];
  });
  // A toast has no source location of its own, and the code that showed it is near what was pressed last.
  const last = taken.at(-1)?.step.anchor;
  const pressed = acts.at(-1)?.element;
  const place = pressed && placeOfElement(pressed);
  if (last && place && place.source !== last.source) last.place = { source: place.source };
  if (element) taken.push(...hoverBefore({ element, hovered, url: location.href }, identify, acts.at(-1)));
  if (taken.length <= MAX_STEPS) return taken;
  // There are too many steps. Those that are kept replay best if they begin with the arrival on a page.
  const recent = taken.slice(-MAX_STEPS - 1);
  const arrival = recent.findIndex(({ url }) => url !== recent[0]?.url);
  return recent.slice(Math.max(arrival, 1));
}
