import { computePosition, flip, offset, type Platform, shift } from "@floating-ui/core";
import { effect } from "@preact/signals";
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PIN_PX } from "../pins/measure.ts";
import { places } from "../pins/places.ts";
import { dockPlace, isNarrow, side } from "../state/view.ts";
import { keepTabInside, useFocus } from "./focus.ts";

const PANEL_PX = 392;
const DOCK_PX = 76;
const GAP_PX = 12;

/** Puts a card beside its comment's element, clear of the dock and the panel. Stays put while that is out of sight. */
async function place(card: HTMLElement, id: string) {
  const { box, tip } = places.value.get(id) ?? {};
  const [left, top] = ["left", "top"].map((edge) => dockPlace.value.includes(edge));
  const pageWidth = document.documentElement.clientWidth;
  // The panel gives way where it would hide what the card is about, and a phone's sheet moves to the other end.
  const hidden = isNarrow() || (tip && (left ? tip.x < PANEL_PX : tip.x + PIN_PX > pageWidth - PANEL_PX));
  card.toggleAttribute("data-over-panel", !!hidden);
  if (tip && !card.style.left) card.toggleAttribute("data-sheet-at-top", tip.y > innerHeight / 2);
  const panel = side.value && !hidden ? PANEL_PX : 0;
  const screen = {
    x: left ? panel : 0,
    y: top ? DOCK_PX : 0,
    width: pageWidth - panel,
    height: innerHeight - DOCK_PX,
  };
  const floating = { x: 0, y: 0, width: card.offsetWidth, height: card.offsetHeight };
  const resting = card.style.left
    ? { x: card.offsetLeft, y: card.offsetTop }
    : { x: screen.x + (screen.width - floating.width) / 2, y: screen.height / 5 };
  const [x, y] = [box?.x ?? tip?.x ?? 0, (tip?.y ?? 0) - PIN_PX];
  const reference = tip
    ? { x, y, width: tip.x + PIN_PX - x, height: box ? box.y + box.height - y : PIN_PX }
    : { x: resting.x - GAP_PX, y: resting.y, width: 0, height: 0 };
  const platform: Platform = {
    getElementRects: () => ({ reference, floating }),
    getClippingRect: () => screen,
    getDimensions: () => floating,
  };
  const padding = GAP_PX;
  const fallbackPlacements = ["bottom-end", "top-end", "left-start"] as const;
  const position = await computePosition(reference, card, {
    platform,
    placement: "right-start",
    middleware: [
      offset(GAP_PX),
      tip && flip({ padding, crossAxis: false, fallbackPlacements: [...fallbackPlacements] }),
      shift({ padding, crossAxis: true }),
    ],
  });
  card.style.left = `${Math.round(position.x)}px`;
  card.style.top = `${Math.round(position.y)}px`;
}

interface Props extends Pick<HTMLAttributes<HTMLDivElement>, "onPaste" | "onDrop" | "onDragOver"> {
  label: string;
  kind: string;
  /** The comment or draft that it floats beside. Without one, its styles place it. */
  beside?: string | undefined;
  /** Dims the rest, and keeps the Tab key inside. */
  modal?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A view that takes the focus, closes on Escape and hands the focus back. */
export function Card({ label, kind, beside, modal, onClose, ...rest }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  useFocus(ref);
  useLayoutEffect(() => {
    const card = ref.current as HTMLElement;
    if (!beside) return;
    const sizes = new ResizeObserver(() => place(card, beside));
    sizes.observe(card);
    const stop = effect(() => void place(card, beside));
    return () => {
      stop();
      sizes.disconnect();
    };
  }, [beside]);
  function onKeyDown(event: KeyboardEvent) {
    if (modal && event.key === "Tab") keepTabInside(event);
    if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
    // Or the page's own dialog would close too.
    event.preventDefault();
    onClose();
  }
  return (
    <>
      {modal && <div class="backdrop" />}
      <div
        ref={ref}
        class={`card ${kind}${beside ? " floating" : modal ? " modal" : ""}`}
        role="dialog"
        aria-label={label}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        aria-modal={modal}
        {...rest}
      />
    </>
  );
}
