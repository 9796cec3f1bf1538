import * as z from "zod/mini";
import { anchorSchema, boxSchema } from "./anchor.ts";

const text = z.optional(z.string());
const number = z.optional(z.number());

/** What told a step's element from its look-alikes, at the moment of the step. */
const identitySchema = z.looseObject({
  tag: z.string(),
  /** Words of its row or card. Outside a list, those of its section. */
  words: z.array(z.string()),
  /** How many rows of its list had all of these words, its own included. Absent outside a list. */
  rows: number,
  /** Set unless each of the words was in its row alone. */
  shared: z.optional(z.boolean()),
  /** A link's target, as the page spells it. */
  href: text,
});

const stepSchema = z.looseObject({
  /** `click`, `hover`, `type`, `select`, `check`, `press` or `navigate`. Replay skips what it does not know. */
  action: z.string(),
  anchor: z.optional(anchorSchema),
  /** The element's name, for people. */
  label: text,
  /** The text typed, option chosen, key pressed or address reached. Absent for a private field. */
  value: text,
  identity: z.optional(identitySchema),
});

/** A style rule as the browser has it, from which an agent's side finds the project's own. */
export const ruleSchema = z.looseObject({
  selector: z.string(),
  /** The names of its first properties, with spaces between. */
  sets: z.string(),
  /** That of the `@media` or `@container` around it. */
  condition: text,
  /** Set when it selects an ancestor. */
  inherited: z.optional(z.boolean()),
});

/** A custom property, the property that it is used for, and the selector of the rule that declares it. */
const variableSchema = z.looseObject({ name: z.string(), sets: z.string(), value: z.string(), selector: text });

const shownSchema = z.looseObject({
  /** `dark` or `light`, as drawn. */
  theme: text,
  /** The root's `lang`, which is empty on a page that names none. */
  language: text,
  direction: text,
});

const preferenceSchema = z.looseObject({
  /** `cookie`, `localStorage` or `sessionStorage`. */
  place: z.string(),
  name: z.string(),
  /** Of a settings object, only the theme and the language. Pass it through `onlyPreferences` before use. */
  value: z.string(),
});

/** A part of the screenshot that is hatched, because the browser does not let a script read what is there. */
const hatchedAreaSchema = z.looseObject({
  /** The element's tag, or `unloaded`, `background`, `font`, `control` or `counter`. Never an address. */
  kind: z.string(),
  /** In CSS pixels from the viewport's corner. */
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});

export const contextSchema = z.looseObject({
  url: text,
  /** The app's folder in the repository: `.` at the root, and `<folder>/.storybook` for a Storybook. */
  app: text,
  /** The id of the story or docs page, in Storybook. It names the page in place of the path. */
  story: text,
  viewportWidth: number,
  viewportHeight: number,
  contentWidth: number,
  devicePixelRatio: number,
  colorScheme: text,
  locale: text,
  /** What the page showed. `colorScheme` and `locale` are only what the browser asked for. */
  shown: z.optional(shownSchema),
  /** The theme and the language that the app had stored. */
  preferences: z.optional(z.array(preferenceSchema)),
  breakpoint: text,
  regions: z.optional(z.array(z.looseObject({ role: text, label: text, width: number }))),
  /** A recipe. Read it with `parseRecipe`, so that a bad one never costs the comment. */
  mock: z.optional(z.unknown()),
  scroll: z.optional(z.looseObject({ x: z.number(), y: z.number() })),
  /** The element's box, in CSS pixels from the viewport's corner. */
  box: z.optional(boxSchema),
  styles: z.optional(z.record(z.string(), z.string())),
  /** The colour of the button or the item around it, where it has none of its own. */
  background: text,
  /** The element's opening tag. */
  element: text,
  /** The heading of its column, where one line makes all the cells of a row. */
  column: text,
  /** The first words of the item that it belongs to, where those are not its quote. */
  beside: text,
  /** The option that a `<select>` shows. Its quote has them all. */
  option: text,
  rules: z.optional(z.array(ruleSchema)),
  variables: z.optional(z.array(variableSchema)),
  /** Set when the pointer was on the element, so that its box and styles are those of `:hover`. */
  hovered: z.optional(z.boolean()),
  consoleErrors: z.optional(z.array(z.string())),
  failedRequests: z.optional(z.array(z.looseObject({ method: z.string(), url: z.string(), status: number }))),
  /** Where the first step began, if not at `url`. */
  startUrl: text,
  steps: z.optional(z.array(stepSchema)),
  /** `whole`, or `removed` or `blurred` where the reviewer kept all or a part of the screenshot to themselves. */
  screenshot: text,
  /** It means nothing once the screenshot is gone, so read it with `describeHatching`. */
  hatched: z.optional(z.array(hatchedAreaSchema)),
  /** Set by a move of the pin: how many attempts at a fix came before, whose pictures show the old place. */
  earlierAttempts: number,
});

/** The conditions under which a reviewer saw the page. */
export type CommentContext = z.infer<typeof contextSchema>;
export type HatchedArea = z.infer<typeof hatchedAreaSchema>;
export type Shown = z.infer<typeof shownSchema>;
export type Preference = z.infer<typeof preferenceSchema>;
export type Rule = z.infer<typeof ruleSchema>;
export type Variable = z.infer<typeof variableSchema>;
export type StepIdentity = z.infer<typeof identitySchema>;
export type Step = z.infer<typeof stepSchema>;
