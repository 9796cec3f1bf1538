import { useState } from "preact/hooks";
import { SIDES } from "../../../review/suggestion/allowed.ts";
import { hexOf } from "../../../suggestion/colour.ts";
import { Icon } from "../../ui/icon.tsx";
import { Problem } from "../../ui/problem.tsx";
import { Swatch } from "../change-lines.tsx";
import { abandonGesture, endGesture } from "../edits.ts";
import { Choices } from "./choices.tsx";
import { hasSides, propertiesOf, SIDE_CHOICES, type StyleField } from "./fields.ts";
import type { OfferedValue } from "./offers.ts";
import { computedValue, type Inspected, resetStyles, setStyles } from "./set-styles.ts";
import { readTyped, stepped } from "./typed-value.ts";

const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };
const SHIFT_STEPS = 10;
const EXAMPLES = { colour: "a colour, such as #c2410c", weight: "a weight, such as 600" } as Record<string, string>;

interface Props {
  inspected: Inspected;
  field: StyleField;
  offers(): OfferedValue[];
  /** Only the row that is open shows its sides and tokens. */
  isOpen: boolean;
  onOpen(): void;
}

/** Sides that differ are written as CSS would, as in `7px 14px`. */
function joined(values: string[]): string {
  if (new Set(values).size === 1) return values[0] as string;
  const isMirrored = values.length === SIDES.length && values[0] === values[2] && values[1] === values[3];
  return (isMirrored ? values.slice(0, 2) : values).join(" ");
}

export function ValueRow({ inspected, field, offers, isOpen, onOpen }: Props) {
  const { draftId, part, element } = inspected;
  const { label, kind = "" } = field;
  const [sidesName, setSidesName] = useState("All sides");
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const properties = propertiesOf(field, SIDE_CHOICES[sidesName]);
  const changes = properties.map((property) => part.suggestion.styles?.[property]);
  const values = properties.map((property, at) => changes[at]?.to ?? computedValue(element, property));
  const value = joined(values);
  const token = changes.every((change) => change?.token === changes[0]?.token) ? changes[0]?.token : undefined;
  const gesture = properties.join();
  const read = (text: string) => readTyped(element, field, properties, offers(), text);

  function endTyping() {
    setTyped(undefined);
    setRefused(false);
  }
  function choose(offer: OfferedValue, during?: string) {
    endTyping();
    setStyles(
      inspected,
      Object.fromEntries(properties.map((property) => [property, offer.value])),
      offer.token,
      during,
    );
  }
  function type(text: string) {
    setTyped(text);
    setRefused(false);
    const meant = read(text);
    if (meant) setStyles(inspected, meant.values, meant.token, gesture);
    // What was valid a letter ago, such as `1` on the way to `1x`, is not what the field says.
    else if (text.trim()) abandonGesture(draftId, part, gesture);
    else resetStyles(inspected, properties, gesture);
  }
  function finishTyping() {
    endGesture(draftId);
    if (typed?.trim() && !read(typed)) setRefused(true);
    else endTyping();
  }
  /** Moves each side by some steps. With `scale`, one that has a token beyond it goes to that. */
  function step(steps: number, scale: OfferedValue[] = []) {
    endTyping();
    for (const [at, property] of properties.entries()) {
      // A keyword such as `auto` has no number to step from.
      const now = /^-?[\d.]/.test(`${values[at]}`) ? `${values[at]}` : computedValue(element, property);
      const isBeyond = (offer: OfferedValue) =>
        offer.value.endsWith("px") === now.endsWith("px") &&
        (Number.parseFloat(offer.value) - Number.parseFloat(now)) * steps > 0;
      const next = steps > 0 ? scale.find(isBeyond) : scale.findLast(isBeyond);
      setStyles(inspected, { [property]: next?.value ?? stepped(field, now, steps) }, next?.token, gesture);
    }
  }
  /** The buttons go from token to token, where the page has a scale. Each press is a step for Undo. */
  function stepOnScale(direction: number) {
    const scale = offers().filter((offer) => offer.token);
    onOpen();
    endGesture(draftId);
    step(direction, scale.length > 2 ? scale : []);
    endGesture(draftId);
  }
  function onKeyDown(event: KeyboardEvent) {
    const direction = kind !== "colour" && ARROW_STEPS[event.key];
    if (event.key === "Enter") {
      if (isSearch) choose(matching[0] as OfferedValue);
      else finishTyping();
    }
    if (!direction) return;
    event.preventDefault();
    step(direction * (event.shiftKey ? SHIFT_STEPS : 1));
  }

  const stepper = (direction: number, name: string) => (
    <button
      type="button"
      class="icon repeats"
      aria-label={`${name} ${label.toLowerCase()}`}
      tabIndex={-1}
      onClick={() => stepOnScale(direction)}
    >
      <Icon name={direction > 0 ? "plus" : "minus"} />
    </button>
  );
  const matching = isOpen
    ? offers().filter((offer) => typed && offer.token?.toLowerCase().includes(typed.toLowerCase()))
    : [];
  const isSearch = matching.length > 0 && !read(typed ?? "");
  return (
    <div class={isOpen ? "field open-field" : "field"}>
      <div class="row">
        <button
          type="button"
          class={changes.some(Boolean) ? "field-name changed" : "field-name"}
          aria-expanded={isOpen}
          tabIndex={-1}
          onClick={onOpen}
        >
          {label}
        </button>
        <input
          class="grow"
          aria-label={label}
          aria-invalid={isRefused}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed ?? token ?? value}
          onFocus={(event) => {
            onOpen();
            event.currentTarget.select();
          }}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onBlur={() => isSearch || finishTyping()}
        />
        {kind === "colour" ? (
          <input
            type="color"
            aria-label={`${label}: choose any colour`}
            value={hexOf(computedValue(element, field.property))}
            onFocus={onOpen}
            onInput={(event) => choose({ value: event.currentTarget.value }, gesture)}
            onChange={() => endGesture(draftId)}
          />
        ) : (
          [stepper(-1, "Less"), stepper(1, "More")]
        )}
      </div>
      <Problem
        text={isRefused && `That is no token of this page, and not ${EXAMPLES[kind] ?? "a length, such as 16px"}.`}
      />
      {isOpen && hasSides(field) && (
        <Choices
          label={`Sides of the ${label.toLowerCase()}`}
          kind="segments sides"
          items={Object.keys(SIDE_CHOICES)}
          isChosen={(name) => name === sidesName}
          onChoose={(name) => {
            endTyping();
            setSidesName(name);
          }}
        >
          {(name) => (
            <>
              <i
                aria-hidden="true"
                title={name}
                style={SIDE_CHOICES[name]?.map((side) => `border-${side}-color: var(--text)`).join(";")}
              />
              <span class="screen-reader-only">{name}</span>
            </>
          )}
        </Choices>
      )}
      {isOpen && (
        <Choices
          label={`Values for the ${label.toLowerCase()}`}
          kind="offers"
          items={isSearch ? matching : offers()}
          isChosen={(offer) => (token ? offer.token === token : offer.value === value)}
          onChoose={(offer) => choose(offer)}
        >
          {(offer) => (
            <>
              {kind === "colour" && <Swatch colour={offer.value} />}
              {offer.token ?? offer.value}
              {offer.token && kind !== "colour" && <span class="muted">{offer.value}</span>}
            </>
          )}
        </Choices>
      )}
    </div>
  );
}
