import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { HOVER_MARK } from "../../../capture/rules/matching.ts";
import { plainKeywords } from "../../../suggestion/keywords.ts";
import { widen } from "../../pick/elements.ts";
import { nameOf } from "../../pick/target.ts";
import { type PinPlace, places } from "../../pins/places.ts";
import { takeTool } from "../../state/view.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { contrastOf } from "../behind.ts";
import { historyOf, redo, undo } from "../edits.ts";
import { closeAndSend } from "../keys.ts";
import { withElements } from "../load-elements.ts";
import { withoutPreview } from "../preview.ts";
import { textNodesIn } from "../retype.tsx";
import { Choices } from "./choices.tsx";
import { type StyleField, TABS } from "./fields.ts";
import { offersFor } from "./offers.ts";
import { computedValue, type Inspected, resetStyles, setStyles } from "./set-styles.ts";
import { ValueRow } from "./value-row.tsx";

/** The element has this much room to grow before the inspector covers it. */
const ROOM_PX = 32;

/** It stays the same from one element to the next. */
const tab = signal("Colour");

/** The inspector keeps its place while the element changes, or its buttons would slide from under the pointer. */
function withRoom({ box, tip }: PinPlace): PinPlace {
  if (!box || !tip) return {};
  return {
    box: { ...box, x: box.x - ROOM_PX, height: box.height + ROOM_PX },
    tip: { x: Math.max(tip.x, box.x + box.width) + ROOM_PX, y: tip.y },
  };
}

function Contrast({ element }: { element: Element }) {
  const holder = textNodesIn(element)[0]?.parentElement ?? (element.matches("input,textarea") ? element : undefined);
  if (!holder?.isConnected) return null;
  const contrast = contrastOf(holder);
  const passes = contrast && contrast.ratio >= contrast.needed;
  // Rounded down, so that a ratio that fails never reads like one that passes.
  const ratio = contrast && (Math.floor(contrast.ratio * 10 + 1e-9) / 10).toFixed(1);
  return (
    <p class={`contrast ${contrast ? (passes ? "passes" : "danger") : ""}`} role="status">
      {contrast
        ? `Contrast ${ratio} : 1, ${passes ? "easy to read" : `below the ${contrast.needed} that it needs`}`
        : "The contrast is unknown over an image."}
    </p>
  );
}

/** Whether the words all have a value of their own, so that a change of the element's does not show. */
function wordsIgnore({ element, part }: Inspected, property: string): boolean {
  const values = textNodesIn(element).map(({ parentElement }) => computedValue(parentElement ?? element, property));
  return (
    !!part.suggestion.styles?.[property] && values.length > 0 && !values.includes(computedValue(element, property))
  );
}

function ChoiceRow({
  inspected,
  field: { label, property, choices = {} },
}: {
  inspected: Inspected;
  field: StyleField;
}) {
  const { element, part } = inspected;
  const now = computedValue(element, property);
  const from = part.suggestion.styles?.[property]?.from;
  const plain = (value = "") => plainKeywords(property, value, element.matches(":dir(rtl)"));
  const means = (name: string, value: string) => plain(choices[name]) === plain(value);
  return (
    <div class="field row">
      <span class={from ? "field-name changed" : "field-name"}>{label}</span>
      <Choices
        label={label}
        kind="segments grow"
        items={Object.keys(choices)}
        isChosen={(name) => means(name, now)}
        onChoose={(name) =>
          from && means(name, from)
            ? resetStyles(inspected, [property])
            : setStyles(inspected, { [property]: choices[name] as string })
        }
      >
        {(name) => name}
      </Choices>
    </div>
  );
}

export function Inspector(inspected: Inspected) {
  const { draftId, part, element } = inspected;
  const [place] = useState(() => withRoom(places.peek().get(part.id) ?? {}));
  const { offers, display } = useMemo(() => {
    // A suggestion is for the element at rest, and a pick by the shortcut holds it in its hover state.
    element.removeAttribute(HOVER_MARK);
    return withoutPreview(() => ({ offers: offersFor(element), display: computedValue(element, "display") }));
  }, [element]);
  const [opened, setOpened] = useState<StyleField>();
  const fields = (TABS[tab.value] ?? []).filter(({ worksOn }) => worksOn?.(display) !== false);
  const open = fields.find((field) => field === opened) ?? fields[0];
  const isHidden = !!part.suggestion.styles?.display;
  const parent = widen(element);
  const close = () => takeTool(undefined);

  function onKeyDown(event: KeyboardEvent) {
    if (closeAndSend(event, draftId) || event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    // The field that has the focus lets go of what was typed in it.
    (event.target as HTMLElement).closest<HTMLElement>(".card")?.focus();
    (event.shiftKey ? redo : undo)(draftId);
  }

  return (
    <Card label="Adjust" kind="inspector" beside={place} onClose={close} onKeyDownCapture={onKeyDown}>
      <div class="head">
        <bdi class="truncated muted">{nameOf(part.anchor)}</bdi>
        {parent && (
          <IconButton
            name="up"
            label="Adjust the element around it"
            onClick={() => withElements(({ widenPart }) => widenPart(draftId, part, parent))}
          />
        )}
        <IconButton
          name="hide"
          label="Hide it"
          aria-pressed={isHidden}
          onClick={() => (isHidden ? resetStyles(inspected, ["display"]) : setStyles(inspected, { display: "none" }))}
        />
        <IconButton
          name="undo"
          label="Undo"
          disabled={historyOf(draftId).past.length === 0}
          onClick={() => undo(draftId)}
        />
        <Button kind="primary" onClick={close}>
          Done
        </Button>
      </div>
      <Choices
        label="What to adjust"
        kind="segments tabs"
        items={Object.keys(TABS)}
        isChosen={(name) => name === tab.value}
        onChoose={(name) => {
          tab.value = name;
        }}
      >
        {(name) => name}
      </Choices>
      <div class="body">
        {isHidden && <p class="muted">It is hidden. Press the eye to show it again.</p>}
        {!isHidden &&
          fields.map((field) => {
            const { kind, property } = field;
            if (!kind) return <ChoiceRow key={property} inspected={inspected} field={field} />;
            return (
              <ValueRow
                key={property}
                inspected={inspected}
                field={field}
                offers={() => offers(kind)}
                isOpen={field === open}
                onOpen={() => setOpened(field)}
              />
            );
          })}
      </div>
      {open && /^(color|font)/.test(open.property) && wordsIgnore(inspected, open.property) && (
        <p class="contrast">Its words have their own style. Pick them to change that.</p>
      )}
      {tab.value === "Colour" && !isHidden && <Contrast element={element} />}
    </Card>
  );
}
