/** One tag in the source that had a part in rendering an element: the element's own, or a component's around it. */
export interface Use {
  /** `path:line:column`, from the repository's root. */
  source: string;
  /** The component that the tag stands for, as the source spells it. Absent for a plain element. */
  name?: string | undefined;
  /** The component in which the tag is written. */
  component?: string | undefined;
  /** Set when the tag only passes on what its component was given, so that the component's use says more. */
  wraps?: boolean | undefined;
}

/** The name of a page's `WeakMap` from a JSX element's props to its use. */
export const USES_GLOBAL = "__mapleUses";
/** On a plain element that `wraps`. */
export const WRAPPER_ATTRIBUTE = "data-maple-wraps";
/** The property with which Svelte components mark nodes: a start, a null for an end, or an element's owner. */
export const SVELTE_MARK = "__mapleUse";
export const USE_PREFIX = "maple-use ";
/** The prop that carries a use to Astro's renderer, which writes it as a comment before the component's output. */
export const ASTRO_USE_PROP = "data-maple-use";
/** The comment after that output. */
export const USE_END = "/maple-use";

/** A use as a build carries it to the browser. The path comes last, since only it can hold a space. */
export function writeUse({ source, name = "", component = "", wraps }: Use): string {
  return `${USE_PREFIX}${wraps ? "wraps" : ""} ${name} ${component} ${source}`;
}

export function readUse(written: unknown): Use | undefined {
  if (typeof written !== "string" || !written.startsWith(USE_PREFIX)) return undefined;
  const [, wraps, name, component, ...path] = written.split(" ");
  return { source: path.join(" "), name, component: component || undefined, wraps: Boolean(wraps) };
}

/** The `id` of the `<Profiler>` that carries a route's `UseTree` from the server. */
export const CARRIER_ID = "maple";

/**
 * The uses in what server components rendered, in the shape of that output: a list for a list, a server component with
 * what it gave, or an element that goes to the browser, with the elements in its props.
 */
export type UseTree =
  | UseTree[]
  | { use?: string; output: PromiseLike<UseTree> | undefined }
  | { use?: string; props?: Record<string, UseTree> }
  | undefined;
