import { effect } from "@preact/signals";
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PinPlace } from "../pins/places.ts";
import { classNames } from "./class-names.ts";
import { keepTabInside, useFocus } from "./focus.ts";
import { placeCard } from "./place-card.ts";

interface Props extends Pick<HTMLAttributes<HTMLDivElement>, "onPaste" | "onDrop" | "onDragOver" | "onKeyDownCapture"> {
  label: string;
  kind: string;
  /** The comment or draft that it floats beside, or a place that stays. Without one, its styles place it. */
  beside?: string | PinPlace | undefined;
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
    const place = () => placeCard(card, beside);
    const sizes = new ResizeObserver(place);
    sizes.observe(card);
    visualViewport?.addEventListener("resize", place);
    card.addEventListener("pointerleave", place);
    const stop = effect(place);
    return () => {
      visualViewport?.removeEventListener("resize", place);
      card.removeEventListener("pointerleave", place);
      stop();
      sizes.disconnect();
    };
  }, [beside]);
  function onKeyDown(event: KeyboardEvent) {
    if (modal && event.key === "Tab") keepTabInside(event);
    if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
    // Escape would otherwise close the page's own dialog too.
    event.preventDefault();
    onClose();
  }
  return (
    <>
      {modal && <div class="backdrop" />}
      <div
        ref={ref}
        class={classNames("card", kind, beside && "floating", modal && "modal")}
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
