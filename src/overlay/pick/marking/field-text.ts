import { isPrivate, learnSecrets } from "../../../anchor/private.ts";
import { describeParts } from "../../../anchor/selection.ts";
import { viewportBox } from "../../../anchor/tree.ts";
import { shell } from "../../state/shell.ts";
import { type ActivePick, picking } from "../state.ts";
import { type PickTarget, scrubbed } from "../target.ts";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const SHOWING_THEIR_VALUE = [
  "textarea",
  "text",
  "search",
  "url",
  "tel",
  "email",
  "number",
  "submit",
  "button",
  "reset",
];
const TEXT_LAYOUT = [
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "font-stretch",
  "line-height",
  "letter-spacing",
  "word-spacing",
  "text-align",
  "text-indent",
  "text-transform",
  "direction",
  "tab-size",
  "overflow-wrap",
  "padding-top",
  "padding-right",
  "padding-bottom",
  "padding-left",
];

/** No range can reach a field's words, so they are measured in an unseen copy that lies over it. */
const copies = new Map<Element, HTMLElement>();
picking.subscribe(() => {
  for (const copy of copies.values()) copy.remove();
  copies.clear();
});

export const isTextField = (element: Element): element is TextField => element.matches("input,textarea");

/** What a field shows, or nothing if that must stay in the browser. */
function textOf(field: TextField): string {
  learnSecrets();
  return SHOWING_THEIR_VALUE.includes(field.type) && !isPrivate(field) ? field.value || field.placeholder : "";
}

function createCopy(field: TextField): HTMLElement {
  const copy = document.createElement("div");
  const style = getComputedStyle(field);
  copy.style.cssText = "position: fixed; left: 0; top: 0; visibility: hidden; overflow: hidden; transform-origin: 0 0";
  for (const name of TEXT_LAYOUT) copy.style.setProperty(name, style.getPropertyValue(name));
  if (field.localName === "input") {
    const padding = Number.parseFloat(style.paddingTop) + Number.parseFloat(style.paddingBottom);
    Object.assign(copy.style, { whiteSpace: "pre", lineHeight: `${field.clientHeight - padding}px` });
  } else {
    copy.style.whiteSpace = style.whiteSpace;
  }
  copy.append(textOf(field));
  shell.dock.before(copy);
  copies.set(field, copy);
  return copy;
}

/** A text node that lies where the field's own text does now. */
export function textNodeOf(field: TextField): Text {
  const copy = copies.get(field) ?? createCopy(field);
  const { x, y, width } = viewportBox(field);
  const scale = width / field.offsetWidth || 1;
  Object.assign(copy.style, {
    width: `${field.clientWidth}px`,
    height: `${field.clientHeight}px`,
    transform: `translate(${x}px, ${y}px) scale(${scale}) translate(${field.clientLeft}px, ${field.clientTop}px)`,
  });
  copy.scrollTo(field.scrollLeft, field.scrollTop);
  return copy.firstChild as Text;
}

export function fieldTarget(field: TextField, start: number, end: number): PickTarget {
  const text = textOf(field);
  const parts = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  return { anchor: scrubbed(() => describeParts(field, parts)), element: field };
}

/** Picks the words that are selected in a field. Those of a private field are left, and picking goes on. */
export function pickFieldSelection(field: TextField, { finish }: ActivePick): void {
  const start = field.selectionStart ?? 0;
  const end = field.selectionEnd ?? 0;
  if (textOf(field).slice(start, end).trim()) finish(fieldTarget(field, start, end));
}
