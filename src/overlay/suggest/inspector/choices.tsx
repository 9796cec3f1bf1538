import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props<Item> {
  label: string;
  /** A class name. */
  kind: string;
  items: Item[];
  isChosen(item: Item): boolean;
  onChoose(item: Item): void;
  children(item: Item): ComponentChildren;
}

/** Radio buttons underneath, so that the group is one stop for Tab and the arrow keys go through it. */
export function Choices<Item>({ label, kind, items, isChosen, onChoose, children }: Props<Item>) {
  const name = useId();
  const chosen = items.find(isChosen);
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ref.current?.querySelector(":checked")?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={ref} class={`choices ${kind}`} role="radiogroup" aria-label={label}>
      {items.map((item) => (
        <label>
          <input type="radio" name={name} checked={item === chosen} onChange={() => onChoose(item)} />
          {children(item)}
        </label>
      ))}
    </div>
  );
}
