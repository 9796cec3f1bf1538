import { MAX_TEXT_CHARS } from "../../review/limits.ts";
import { Problem } from "./problem.tsx";

const APPLE_PLATFORMS = ["Mac", "iPhone", "iPad", "iPod"];
/** Safari ends a composition before the Enter that confirms it, and gives that Enter this key code. */
const COMPOSITION_KEY_CODE = 229;

export const SEND_KEYS = APPLE_PLATFORMS.some((name) => navigator.platform.includes(name)) ? "⌘ Enter" : "Ctrl+Enter";

export const canSend = (text: string, mayBeEmpty = false) =>
  (mayBeEmpty || !!text.trim()) && text.length <= MAX_TEXT_CHARS;

interface Props {
  label: string;
  placeholder?: string;
  value: string;
  takesFocus?: boolean;
  mayBeEmpty?: boolean;
  readOnly?: boolean;
  onInput(text: string): void;
  onSend(): void;
}

/** Text past the limit is kept and counted, never cut off. */
export function TextBox({ label, value, takesFocus, mayBeEmpty, onInput, onSend, ...rest }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    const isSendKeys = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (!isSendKeys || event.isComposing || event.keyCode === COMPOSITION_KEY_CODE) return;
    event.preventDefault();
    if (canSend(value, mayBeEmpty)) onSend();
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
