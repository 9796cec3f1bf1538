import { useComputed } from "@preact/signals";
import { found, places } from "./places.ts";

export type PinDoubt = "missing" | "guessed";

/** Whether a comment's element was looked for here and is missing, or was only guessed. */
export function useDoubt(id: string): PinDoubt | undefined {
  // The places change with every scroll, and a computed value renders the component again only when its result does.
  return useComputed(() => {
    const place = places.value.get(id);
    if (place === null) return "missing";
    return place?.doubtful ? "guessed" : undefined;
  }).value;
}

/** Whether a comment's element is on the page beyond doubt, and not hidden. It may be scrolled out of view. */
export function useIsOnPage(id: string): boolean {
  return useComputed(() => {
    const place = places.value.get(id);
    return !!place && !place.doubtful && !!found.get(id)?.element.getClientRects().length;
  }).value;
}
