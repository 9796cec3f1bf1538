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
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
    if (!open || by === undefined) return;
    event.preventDefault();
    if (!by) return toggle();
    const all = buttons();
    all.at((all.indexOf(event.target as HTMLButtonElement) + by) % all.length)?.focus();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the buttons inside
    <div
      ref={ref}
      class="menu"
      onKeyDown={onKeyDown}
      onFocusOut={({ relatedTarget }) => ref.current?.contains(relatedTarget as Node) || setOpen(false)}
      // Safari would move the focus to the card, and so close the menu before the click.
      onMouseDown={(event) => open && event.preventDefault()}
    >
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
