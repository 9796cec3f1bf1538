import { isPrivate } from "../anchor/private.ts";
import type { Recorder } from "./recorder.ts";

/** What the reviewer has typed into the page. Private fields are left out, since their values are scrubbed anyway. */
export function typedOnPage({ acts }: Recorder): string[] {
  const typed = acts.flatMap(({ event, element, secret, value, text }) => {
    const entered = value ?? text;
    const isTyping = event.type === "input" && element.localName !== "select" && typeof entered === "string";
    return isTyping && !secret && !isPrivate(element) ? entered : [];
  });
  // A form that loads a new page leaves no record of the typing, but the page shows the values in its fields again.
  const inAddress = [...new URLSearchParams(location.search).values()];
  const shownAgain = [...document.querySelectorAll<HTMLInputElement>(":is(input,textarea):read-write")].flatMap(
    (field) => (inAddress.includes(field.value) && !isPrivate(field) ? field.value : []),
  );
  return [...new Set([...typed, ...shownAgain])].filter(Boolean);
}
