import { useMemo } from "preact/hooks";
import { viewportBox } from "../../anchor/tree.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import { parseSource } from "../../review/source.ts";
import { layouts } from "../pins/places.ts";
import { notify } from "../state/view.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { Outline } from "../ui/outline.tsx";
import { finishWithSelection } from "./pointer.ts";
import { candidate, dragged, mode, type Picking } from "./state.ts";

const MODES = [
  ["element", "Element", "Click or tap anything"],
  ["text", "Text", "Select the words"],
  ["region", "Region", "Drag a box around it"],
] as const;

/** Many files are called `index` or `page`, and those go by their folder. */
const fileName = (path: string) => /([^/]+\/(index|\+?page|\+?layout)\.[^/]+|[^/]+)$/.exec(path)?.[0];

function Highlight({ element }: { element: Element }) {
  layouts.value;
  const box = viewportBox(element);
  const place = useMemo(() => placeOfElement(element), [element]);
  const name = element.getAttribute("data-maple-label") ?? place?.name ?? place?.component;
  const source = parseSource(place?.source);
  const size = `${Math.round(box.width)} × ${Math.round(box.height)}`;
  const top = box.y > 30 ? box.y - 28 : Math.min(Math.max(box.y + box.height + 6, 4), innerHeight - 28);
  const left = Math.max(4, box.x - 2);
  // Sliding back by its own overflow keeps the label on the screen without measuring it.
  const style = `top:${top}px;left:${left}px;translate:min(0px,${innerWidth - left - 20}px - 100%)`;
  return (
    <>
      <Outline box={box} filled />
      <div class="tag" style={style}>
        <b>{name ?? element.localName}</b>
        {source ? `${fileName(source.path)}:${source.line}` : size}
      </div>
    </>
  );
}

export function PickerView({ picking }: { picking: Picking }) {
  const [box, element, current] = [dragged.value, candidate.value, mode.value];
  const takeText = () => finishWithSelection(picking) || notify("Select some text on the page first.");
  return (
    <>
      {(box || current === "region") && <div class="drag-surface" />}
      {box ? <Outline box={box} filled /> : element && current === "element" && <Highlight element={element} />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: only keeps the page's focus and selection */}
      <div class="pick-bar" hidden={!!box} onMouseDown={(event) => event.preventDefault()}>
        <div class="row" role="toolbar" aria-label="What to comment on">
          {MODES.map(([name, label]) => (
            <button type="button" key={name} aria-pressed={name === current} onClick={() => (mode.value = name)}>
              <Icon name={name} />
              {label}
            </button>
          ))}
          <button type="button" onClick={() => picking.finish({ anchor: {} })}>
            <Icon name="page" />
            Page
          </button>
          <IconButton name="close" label="Stop picking" onClick={() => picking.finish()} />
        </div>
        <p>
          {picking.purpose ?? MODES.find(([name]) => name === current)?.[2]}
          {current === "element" && (
            <span class="key-hints">
              <kbd>↑</kbd> wider <kbd>↓</kbd> narrower <kbd>Esc</kbd> cancel
            </span>
          )}
          {current === "text" && (
            <button type="button" class="link" onClick={takeText}>
              Use the selection
            </button>
          )}
        </p>
      </div>
    </>
  );
}
