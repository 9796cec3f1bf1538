import { select } from "../../anchor/select.ts";
import { readsAsAction } from "../../replay/page/control.ts";
import type { Step } from "../../review/context.ts";

const KEY_ATTRIBUTE = "data-maple-key";
const KEY = "maple-stand-in";

let release = () => {};

/**
 * Mocked data has other rows than the reviewer's, so a step's own element may be gone. This gives the step for the one
 * in its position, unless that is an action, which must never go to a look-alike.
 */
export function standInFor({ action, label, value, anchor }: Step): Step | undefined {
  const [element] = select(anchor?.selector ?? "", document);
  if (!element || readsAsAction(element, label)) return undefined;
  const own = element.getAttribute(KEY_ATTRIBUTE);
  element.setAttribute(KEY_ATTRIBUTE, KEY);
  release = () => (own === null ? element.removeAttribute(KEY_ATTRIBUTE) : element.setAttribute(KEY_ATTRIBUTE, own));
  return { action, label, value, anchor: { key: KEY } };
}

export function releaseStandIn(): void {
  release();
}
