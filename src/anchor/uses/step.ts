import type { Use } from "../../review/use.ts";

/** What a framework has around an element: an element, a component that the project used, or one that a library did. */
export type RenderStep = Element | Use | "unknown";
