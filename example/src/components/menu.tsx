import { useState } from "react";
import { Button } from "./button.tsx";

interface Props {
  label: string;
  items: { label: string; onSelect: () => void }[];
}

export function Menu({ label, items }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div
      className="menu"
      role="none"
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || setOpen(false)}
      onKeyDown={(event) => event.key === "Escape" && setOpen(false)}
    >
      <Button aria-haspopup="menu" aria-expanded={open} onClick={() => setOpen(!open)}>
        {label}
      </Button>
      {open && (
        // Safari gives a clicked button no focus, so the press would close the menu before the click.
        <div className="menu-items" role="menu" aria-label={label} onMouseDown={(event) => event.preventDefault()}>
          {items.map((item) => (
            <button
              key={item.label}
              type="button"
              role="menuitem"
              onClick={() => {
                item.onSelect();
                setOpen(false);
              }}
            >
              {item.label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
