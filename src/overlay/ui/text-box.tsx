import { MAX_TEXT_CHARS } from "../../review/limits.ts";
import { Problem } from "./problem.tsx";

export const SEND_KEYS = /Mac|iP/.test(navigator.platform) ? "⌘ Enter" : "Ctrl+Enter";

export const canSend = (text: string) => !!text.trim() && text.length <= MAX_TEXT_CHARS;

interface Props {
  label: string;
  placeholder?: string;
  value: string;
  takesFocus?: boolean;
  readOnly?: boolean;
  onInput(text: string): void;
  onSend(): void;
}

/** Text past the limit is kept and counted, never cut off. */
export function TextBox({ label, value, takesFocus, onInput, onSend, ...rest }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    // Safari ends a composition before the Enter that confirms it, and marks that with 229.
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing || event.keyCode === 229)
      return;
    event.preventDefault();
    if (canSend(value)) onSend();
  }
  const over = value.length - MAX_TEXT_CHARS;
  return (
    <>
      <textarea
        aria-label={label}
        dir="auto"
        data-focus={takesFocus || undefined}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        {...rest}
      />
      <Problem text={over > 0 && `This is ${over} over the limit of ${MAX_TEXT_CHARS} characters.`} />
    </>
  );
}
