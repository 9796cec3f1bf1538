import { useLayoutEffect } from "preact/hooks";
import { viewportBox } from "../../anchor/tree.ts";
import { MAX_TEXT_CHARS } from "../../review/limits.ts";
import { nameOfElement } from "../../review/suggestion/names.ts";
import { elementUnder } from "../pick/hit.ts";
import { hovered } from "../pick/hover.ts";
import { picking } from "../pick/state.ts";
import { layouts } from "../pins/places.ts";
import { type CommentDraft, composing, latestDraft, updateDraft } from "../state/drafts.ts";
import { announce, measuredTo } from "../state/view.ts";
import { focusComposer } from "../ui/focus.ts";
import { Outline } from "../ui/outline.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { describeDistance, spansBetween } from "./distance.ts";
import { chosenPart } from "./edits.ts";
import { type CommentPart, elementOf } from "./parts.ts";

const spanStyles = /* css */ `
.span {
  position: fixed;
  top: 0;
  left: 0;
  display: grid;
  place-content: center;
  outline: 1px solid #ea580c;
}

.span b {
  padding: 0 5px;
  border-radius: 5px;
  background: #c2410c;
  color: #fff;
  font-size: 11px;
  white-space: nowrap;
}
`;

/** Writes how far apart two of a draft's elements are into its words, where the reviewer can still change it. */
export function tellDistance(id: string, from: CommentPart, to: CommentPart): void {
  const [first, second] = [from, to].map(elementOf);
  const draft = latestDraft(id);
  if (!first || !second || first === second || !draft) return;
  const sentence = describeDistance(
    viewportBox(first),
    viewportBox(second),
    nameOfElement(from.anchor),
    nameOfElement(to.anchor),
  );
  const body = `${draft.body.trimEnd()} ${sentence} `.trimStart();
  if (!draft.body.includes(sentence) && body.length <= MAX_TEXT_CHARS) updateDraft(id, { body });
  announce(sentence);
  focusComposer();
}

/** Takes an event while Alt is down. Says whether that still is. */
export function followAlt(event: Event, ours: boolean): boolean {
  const pointer = event as PointerEvent & KeyboardEvent;
  const { type, altKey, key } = pointer;
  // On a Mac, Alt with another key types a letter. Events that know of no keys change nothing.
  const hasEnded = altKey === false || (type === "blur" && !ours) || (type === "keydown" && key !== "Alt");
  if (hasEnded || !composing.peek() || picking.peek()) {
    measuredTo.value = undefined;
    return false;
  }
  if (type === "pointermove") measuredTo.value = ours ? undefined : elementUnder(pointer, []);
  else if (type === "keydown") measuredTo.value = hovered().findLast((element) => element.localName !== "html");
  return true;
}

/** The lines from the chosen element to the one under the pointer. */
export function Distance({ draft, to }: { draft: CommentDraft; to: Element }) {
  useStyles(spanStyles);
  useLayoutEffect(() => {
    function end(event: KeyboardEvent) {
      if (event.key !== "Alt") return;
      // On Windows, Alt alone would take the focus to the browser's menu.
      event.preventDefault();
      measuredTo.value = undefined;
    }
    addEventListener("keyup", end, true);
    return () => removeEventListener("keyup", end, true);
  }, []);
  const part = chosenPart(draft);
  const from = part && elementOf(part);
  if (!from || from === to) return null;
  layouts.value;
  const box = viewportBox(to);
  return (
    <>
      <Outline box={box} dashed />
      {spansBetween(viewportBox(from), box).spans.map(({ x, y, width, height, px }) => (
        <div class="span" style={`translate: ${x}px ${y}px; width: ${width}px; height: ${height}px`}>
          <b>{px} px</b>
        </div>
      ))}
    </>
  );
}
