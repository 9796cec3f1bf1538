import { useMemo } from "preact/hooks";
import { viewportBox } from "../../anchor/tree.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import type { Box } from "../../review/anchor.ts";
import { parseSource } from "../../review/source.ts";
import { layouts } from "../pins/places.ts";
import { classNames } from "../ui/class-names.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { Outline } from "../ui/outline.tsx";
import { aside, moveBar } from "./aside.ts";
import { confirm } from "./input.ts";
import { type ActivePick, candidate, chooseMode, dragged, type Marking, marking, mode } from "./state.ts";

/** `keys` alternates a key and what it does. */
const MODES = [
  {
    name: "element",
    label: "Element",
    hint: "Click or tap anything",
    keys: "↑ wider ↓ narrower T text R region Esc cancel",
  },
  { name: "text", label: "Text", hint: "Tap or select words", keys: "←→ move Shift select Enter pick" },
  { name: "region", label: "Region", hint: "Drag a box around it", keys: "←→ move Shift resize Enter pick" },
] as const;

const ADDING = {
  name: "element",
  label: "One more element",
  hint: MODES[0].hint,
  keys: "↑ wider ↓ narrower Esc cancel",
} as const;

/** Many files share these names, so they are shown with their folder. */
const COMMON_FILE_NAMES = ["index", "page", "+page", "layout", "+layout"];

/** The tag's height, with the gap between it and the element. */
const TAG_PX = 28;
const TAG_GAP_PX = 6;
const OUTLINE_PX = 2;
const SCREEN_MARGIN_PX = 4;
/** Leaves room for a scrollbar. */
const RIGHT_MARGIN_PX = 20;

function fileName(path: string): string {
  const segments = path.split("/");
  const name = segments.at(-1) ?? "";
  const isCommon = COMMON_FILE_NAMES.some((common) => name.startsWith(`${common}.`));
  return isCommon ? segments.slice(-2).join("/") : name;
}

/** Puts the tag above the box if there is room, and otherwise below it. */
function tagStyle(box: Box): string {
  const fitsAbove = box.y > TAG_PX + OUTLINE_PX;
  const below = Math.max(box.y + box.height + TAG_GAP_PX, SCREEN_MARGIN_PX);
  const top = fitsAbove ? box.y - TAG_PX : Math.min(below, innerHeight - TAG_PX);
  const left = Math.max(SCREEN_MARGIN_PX, box.x - OUTLINE_PX);
  const room = innerWidth - left - RIGHT_MARGIN_PX;
  // In `translate`, 100% is the tag's own width, so a tag that is too wide slides left without being measured.
  return `top: ${top}px; left: ${left}px; translate: min(0px, ${room}px - 100%)`;
}

function Highlight({ element }: { element: Element }) {
  // Reading the signal makes this render again whenever the page has moved.
  layouts.value;
  const box = viewportBox(element);
  const place = useMemo(() => placeOfElement(element), [element]);
  const name = element.getAttribute("data-maple-label") ?? place?.name ?? place?.component;
  const source = parseSource(place?.source);
  const size = `${Math.round(box.width)} × ${Math.round(box.height)}`;
  return (
    <>
      <Outline box={box} filled />
      <div class="tag" style={tagStyle(box)}>
        <b>{name ?? element.localName}</b>
        {source ? `${fileName(source.path)}:${source.line}` : size}
      </div>
    </>
  );
}

function Marked({ marked }: { marked: Marking }) {
  layouts.value;
  return marked.boxes().map((box) => <Outline box={box} filled />);
}

export function PickerView({ picking }: { picking: ActivePick }) {
  const box = dragged.value;
  const element = candidate.value;
  const marked = marking.value;
  const current = mode.value;
  const modes = picking.isAdding ? [ADDING] : MODES;
  const { hint, keys } = modes.find(({ name }) => name === current) ?? ADDING;
  return (
    <>
      {(box || current === "region") && <div class="drag-surface" />}
      {box ? <Outline box={box} filled /> : marked && <Marked marked={marked} />}
      {!box && element && current === "element" && <Highlight element={element} />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: only keeps the page's focus and selection */}
      <div
        class={classNames("pick-bar", aside.value && "aside")}
        hidden={!!box}
        onMouseDown={(event) => event.preventDefault()}
      >
        <div class="row" role="toolbar" aria-label="What to comment on">
          {modes.map(({ name, label }) => (
            <button type="button" key={name} aria-pressed={name === current} onClick={() => chooseMode(name)}>
              <Icon name={name} />
              {label}
            </button>
          ))}
          {!picking.isAdding && (
            <button type="button" onClick={() => picking.finish({ anchor: {} })}>
              <Icon name="page" />
              Page
            </button>
          )}
          <IconButton name="up" label="Move out of the way" onClick={moveBar} />
          <IconButton name="close" label="Stop picking" onClick={() => picking.finish()} />
        </div>
        <p>
          {hint}
          <span class="key-hints">{keys.split(" ").map((word, at) => (at % 2 ? ` ${word} ` : <kbd>{word}</kbd>))}</span>
          {current === "text" && (
            <button type="button" class="link" onClick={() => confirm(picking)}>
              Use the selection
            </button>
          )}
        </p>
      </div>
    </>
  );
}
