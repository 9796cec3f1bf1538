import { isPrivate } from "../anchor/private.ts";
import { recall } from "../mock/tab-storage.ts";
import type { Recorder } from "./recorder.ts";
import { TYPED_KEY, typedFields } from "./typed-tokens.ts";

/** What the reviewer has typed in this tab. */
export interface Typed {
  /** The values typed into this page. Private fields are left out, since their values are scrubbed anyway. */
  here: string[];
  /** The tokens of the values typed into earlier pages, as `keepTypedTokens` wrote them. */
  earlier: string;
}

export function typedInTab({ acts }: Recorder): Typed {
  const wasPrivate = (field: Element) => isPrivate(field) || acts.some((act) => act.secret && act.element === field);
  const typed = typedFields().flatMap(([field, { values }]) => (wasPrivate(field) ? [] : values));
  // A form may have opened this tab, which then shows the values in its fields again.
  const inAddress = [...new URLSearchParams(location.search).values()];
  const shownAgain = [...document.querySelectorAll<HTMLInputElement>(":is(input,textarea):read-write")].flatMap(
    (field) => (inAddress.includes(field.value) && !isPrivate(field) ? field.value : []),
  );
  return { here: [...new Set([...typed, ...shownAgain])].filter(Boolean), earlier: recall(TYPED_KEY) ?? "" };
}
