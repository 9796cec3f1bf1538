import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readable, tidy } from "../../anchor/text.ts";
import { viewportBox } from "../../anchor/tree.ts";
import { MAX_RETYPED_CHARS } from "../../review/suggestion/allowed.ts";
import { painted } from "../../suggestion/colour.ts";
import { wordsOf } from "../../suggestion/words.ts";
import { layouts, places } from "../pins/places.ts";
import { takeTool } from "../state/view.ts";
import { Card } from "../ui/card.tsx";
import { coloursBehind } from "./behind.ts";
import { editPart, endGesture } from "./edits.ts";
import { closeAndSend } from "./keys.ts";
import type { CommentPart } from "./parts.ts";

const LOOK = [
  "fontFamily",
  "fontSize",
  "fontStyle",
  "fontWeight",
  "lineHeight",
  "letterSpacing",
  "textTransform",
  "color",
  "direction",
] as const;
/** iOS zooms in on a field whose text is smaller. */
const MIN_TOUCH_FONT = "16px";
/** Room for the caret, and for the letter that is typed before the page has made way. */
const SPARE_PX = 3;

export const textNodesIn = (element: Element) =>
  [...readable(element)].filter((piece): piece is Text => piece !== " " && !!piece.data.trim());

/** Lays the field over the element's words, in their own type and colours. */
function cover(field: HTMLTextAreaElement, element: Element) {
  const nodes = textNodesIn(element);
  const [first] = nodes;
  const range = element.ownerDocument.createRange();
  if (first) {
    range.setStartBefore(first);
    range.setEndAfter(nodes.at(-1) as Text);
  }
  // With all of its words deleted, the field stays where they were.
  if (!first && field.style.width && !element.matches("input,textarea")) return;
  const holder = nodes.length === 1 ? (first?.parentElement ?? element) : element;
  const style = getComputedStyle(holder);
  const box = viewportBox(element, first ? range : element);
  const lineHeight = range.getClientRects()[0]?.height ?? box.height;
  const isOneLine = box.height < lineHeight * 1.5;
  for (const name of LOOK) field.style[name] = style[name];
  if (matchMedia("(pointer: coarse)").matches) field.style.fontSize = `max(${MIN_TOUCH_FONT}, ${style.fontSize})`;
  field.wrap = isOneLine ? "off" : "soft";
  Object.assign(field.style, {
    background: `rgb(${painted(...coloursBehind(holder).colours)})`,
    textAlign: isOneLine ? "start" : style.textAlign,
    width: `${box.width + SPARE_PX}px`,
    height: 0,
  });
  if (isOneLine) field.style.width = `${Math.min(field.scrollWidth, innerWidth - SPARE_PX * 4)}px`;
  const height = Math.max(field.scrollHeight, box.height);
  field.style.height = `${height}px`;
  const x = Math.max(SPARE_PX, Math.min(box.x, innerWidth - field.offsetWidth - SPARE_PX));
  (field.parentElement as HTMLElement).style.translate = `${x}px ${box.y - (height - box.height) / 2}px`;
}

interface Props {
  draftId: string;
  part: CommentPart;
  element: Element;
}

/** The reviewer types in a field of Maple's that lies over the words. An editable page would break the app's hold on its nodes. */
export function Retype({ draftId, part, element }: Props) {
  const ref = useRef<HTMLTextAreaElement>(null);
  const { text } = part.suggestion;
  const [from] = useState(() => text?.from ?? wordsOf(element));
  const [typed, setTyped] = useState(text?.to ?? from);
  const close = () => takeTool(undefined);
  layouts.value;

  useLayoutEffect(() => {
    const selected = part.anchor.selection ? (part.anchor.quote?.exact ?? "") : typed;
    const start = Math.max(typed.indexOf(selected), 0);
    ref.current?.setSelectionRange(start, start + selected.length);
    if (!places.peek().get(part.id)?.tip) element.scrollIntoView({ block: "center", behavior: "instant" });
    return () => endGesture(draftId);
  }, []);
  useLayoutEffect(() => cover(ref.current as HTMLTextAreaElement, element));

  function onInput({ value }: HTMLTextAreaElement) {
    setTyped(value);
    const to = tidy(value);
    editPart(draftId, part, (old) => ({ ...old, text: to === from ? undefined : { from, to } }), "words");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (closeAndSend(event, draftId) || event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    close();
  }

  return (
    <Card label="Retype" kind="retype" onClose={close}>
      <textarea
        ref={ref}
        aria-label="The new words. Enter finishes."
        data-focus
        rows={1}
        maxLength={MAX_RETYPED_CHARS}
        enterkeyhint="done"
        value={typed}
        onInput={(event) => onInput(event.currentTarget)}
        onKeyDown={onKeyDown}
        onBlur={close}
      />
    </Card>
  );
}
