import { type Use, WRAPPER_ATTRIBUTE } from "../../review/use.ts";
import { mapleAttribute } from "../rungs.ts";
import { markedChain } from "./marked.ts";
import { reactChain } from "./react.ts";
import type { RenderStep } from "./step.ts";
import { vueChain } from "./vue.ts";

export interface UseLink extends Use {
  /** False if a component that a library chose, such as a router's page, lies between this link and the one before. */
  isDirect: boolean;
  /** Whether it renders the element itself, and not something around it. */
  isOwn: boolean;
}

function tagOf(element: Element): Use | undefined {
  const source = mapleAttribute(element, "src");
  if (!source) return undefined;
  // In Angular a component's use is an element too, its host.
  const name = mapleAttribute(element, "use");
  return { source, name, component: mapleAttribute(element, "name"), wraps: element.hasAttribute(WRAPPER_ATTRIBUTE) };
}

function stepsFrom(element: Element): RenderStep[] {
  try {
    // Astro renders what is around an island, and what is in an island's slot.
    const island = element.closest("astro-island,astro-slot");
    const steps = island?.matches("astro-slot") ? undefined : (reactChain(element) ?? vueChain(element));
    return steps ? steps.concat(island ? markedChain(island) : []) : markedChain(element);
  } catch {
    // Props can hold what throws when it is looked at, such as another origin's window. The comment must still go.
    return markedChain(element);
  }
}

/** The tags in the project's source that led to an element, from the element outward. */
export function chainOf(element: Element): UseLink[] {
  const links: UseLink[] = [];
  let isDirect = true;
  let isOwn = true;
  for (const step of stepsFrom(element)) {
    if (step === "unknown") {
      isDirect = false;
      continue;
    }
    const isElement = "nodeType" in step;
    if (isElement && step !== element) isOwn = false;
    const use = isElement ? tagOf(step) : step;
    // An HTML page around an element is only where the whole app is mounted, unless it is a component's template.
    if (!use || (!isOwn && !use.component && /\.html?:/.test(use.source))) continue;
    // A router's link is both an element and a use, and `memo` gives one use two fibers.
    const last = links.at(-1);
    if (last?.source === use.source) last.name ??= use.name;
    else links.push({ ...use, isDirect, isOwn });
    isDirect = true;
  }
  return links;
}
