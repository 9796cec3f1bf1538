import { useRef, useState } from "preact/hooks";
import { IconButton } from "./icon.tsx";

export interface MenuItem {
  label: string;
  run(): void;
  danger?: boolean;
}

export function Menu({ label, items }: { label: string; items: (MenuItem | false | undefined)[] }) {
  const [open, setOpen] = useState(false);
  const ref = useRef<HTMLDivElement>(null);
  const buttons = () => [...(ref.current?.querySelectorAll("button") ?? [])];
  function toggle() {
    buttons()[0]?.focus();
    setOpen(!open);
  }
  function moveFocus(from: HTMLButtonElement, by: number) {
    const all = buttons();
    all.at((all.indexOf(from) + by) % all.length)?.focus();
  }
  function onKeyDown(event: KeyboardEvent) {
    if (!open || !["ArrowDown", "ArrowUp", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") toggle();
    else moveFocus(event.target as HTMLButtonElement, event.key === "ArrowDown" ? 1 : -1);
  }
  function onFocusOut({ relatedTarget }: FocusEvent) {
    if (!ref.current?.contains(relatedTarget as Node)) setOpen(false);
  }
  function onMouseDown(event: MouseEvent) {
    // Safari would move the focus to the card, and so close the menu before the click.
    if (open) event.preventDefault();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the buttons inside
    <div ref={ref} class="menu" onKeyDown={onKeyDown} onFocusOut={onFocusOut} onMouseDown={onMouseDown}>
      <IconButton name="more" label={label} aria-expanded={open} onClick={toggle} />
      {open && (
        <div>
          {items.map(
            (item) =>
              item && (
                <button
                  type="button"
                  key={item.label}
                  class={item.danger ? "danger" : ""}
                  onClick={() => {
                    toggle();
                    item.run();
                  }}
                >
                  {item.label}
                </button>
              ),
          )}
        </div>
      )}
    </div>
  );
}
