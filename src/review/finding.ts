import * as z from "zod/mini";

/** The rules of `maple check`, by their stable names. A `fault` fails a check, and `advice` never does. */
export const RULES = {
  "sideways-scroll": { severity: "fault", about: "The page scrolls sideways" },
  "text-spills": { severity: "fault", about: "Text spills from its box" },
  "text-cut-off": { severity: "fault", about: "Text is cut off with no ellipsis" },
  overlap: { severity: "fault", about: "Texts or controls overlap" },
  "raw-value": { severity: "fault", about: "The page shows undefined, NaN, [object Object] or Invalid Date" },
  "uncaught-error": { severity: "fault", about: "A script throws an error that nothing catches" },
  "blank-page": { severity: "fault", about: "The page is blank" },
  "broken-image": { severity: "fault", about: "An image does not load" },
  contrast: { severity: "fault", about: "Text has too little contrast" },
  "missing-name": { severity: "fault", about: "A button, link or image has no accessible name" },
  "missing-label": { severity: "fault", about: "A field has no label" },
  "small-target": { severity: "fault", about: "A touch target is too small and too near another" },
  "suggestion-undone": { severity: "fault", about: "A resolved suggestion no longer matches the page" },
  "off-token-colour": { severity: "advice", about: "A colour is none of the page's tokens" },
  "off-token-size": { severity: "advice", about: "A type size is none of the page's tokens" },
  "ignores-reduced-motion": {
    severity: "advice",
    about: "Something moves although the browser asks for reduced motion",
  },
} as const;

export type RuleName = keyof typeof RULES;

const hashes = z.array(z.string());

/** Hashes by which a finding is known again in another run, where lines, data and the build may all differ. */
export const tracesSchema = z.object({
  /** Each stands for one element, by its place in the page's structure and its words. */
  exact: hashes,
  /** The same without the words, which change with the data. */
  alike: hashes,
  /** These outlast an attempt at a fix, which may have changed the element's classes or its colours. */
  spot: hashes,
});

export const conditionSchema = z.object({ width: z.string(), theme: z.string(), data: z.string() });

/** What a pin by `maple-lint` keeps of its finding. */
export const pinnedFindingSchema = z.object({
  id: z.string(),
  rule: z.string(),
  traces: tracesSchema,
  conditions: z.array(conditionSchema),
  /** Hashes of what the check had before it: the address, the calls with rows, the errors, and the element's surroundings. */
  page: z.string(),
  lists: hashes,
  errors: hashes,
  landmarks: hashes,
  wasSignedIn: z.boolean(),
});

export type Traces = z.infer<typeof tracesSchema>;
/** `phone` or `desktop`, `light` or `dark`, and `real` or the state of the mock. */
export type CheckCondition = z.infer<typeof conditionSchema>;
export type PinnedFinding = z.infer<typeof pinnedFindingSchema>;
