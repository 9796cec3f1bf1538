import { notify } from "../state/view.ts";

type Elements = typeof import("./elements.ts");

let loading: Promise<Elements> | undefined;

/** One promise for all callers, since two imports of a module need not settle in the order of the clicks. */
export function loadElements(): Promise<Elements> {
  loading ??= import("./elements.ts").catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Runs code that adds or measures an element, once it has loaded. */
export function withElements(use: (elements: Elements) => void): void {
  loadElements().then(use, () => notify("Maple cannot reach its server, so that was not added."));
}
