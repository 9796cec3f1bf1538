import { shell } from "../state/shell.ts";
import { notify } from "../state/view.ts";

// The clipboard's own API is missing from pages served over plain http, and may be refused in a frame.
function copyBySelecting(text: string): boolean {
  const focused = shell.root.activeElement as HTMLElement | null;
  const field = document.createElement("textarea");
  field.value = text;
  shell.root.append(field);
  field.focus({ preventScroll: true });
  field.select();
  const copied = document.execCommand("copy");
  focused?.focus();
  field.remove();
  return copied;
}

export async function copy(text: string, what: string): Promise<void> {
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  notify(written || copyBySelecting(text) ? `${what} copied` : "This browser does not let Maple copy.");
}
