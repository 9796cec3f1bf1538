import * as z from "zod/mini";
import { anchorSchema } from "../anchor.ts";
import { ruleSchema } from "../context.ts";

const text = z.optional(z.string());
const change = { from: z.string(), to: z.string() };

export const suggestionSchema = z.looseObject({
  /** Absent for the comment's own element. Alone, it only adds an element to the comment. */
  anchor: z.optional(anchorSchema),
  text: z.optional(z.looseObject(change)),
  /** By the property's name. `token` is the page's own name for the value. */
  styles: z.optional(z.record(z.string(), z.looseObject({ ...change, token: text }))),
  /** The style rules of another element than the comment's own, which has them in its context. */
  rules: z.optional(z.array(ruleSchema)),
  /** Set if the page had moved on when this element was added. A replay stops before that, and may never see it. */
  cameLater: z.optional(z.boolean()),
});

const missSchema = z.looseObject({
  /** Which of the comment's suggestions, from 0. */
  suggestion: z.number(),
  /** A style's name, `text`, `element` if that was not found, or `page` if a replay did not reach where it is. */
  property: z.string(),
  wanted: z.string(),
  now: z.string(),
  token: text,
});

export const checkSchema = z.looseObject({
  met: z.boolean(),
  misses: z.array(missSchema),
  /** How many more there were. */
  more: z.optional(z.number()),
});

/** The exact change that a reviewer wants for one element. */
export type Suggestion = z.infer<typeof suggestionSchema>;
export type StyleChange = NonNullable<Suggestion["styles"]>[string];
export type TextChange = NonNullable<Suggestion["text"]>;
/** How a page compares with a comment's suggestions. */
export type SuggestionCheck = z.infer<typeof checkSchema>;
export type SuggestionMiss = z.infer<typeof missSchema>;
