import type { CheckCondition } from "../review/finding.ts";
import { parseRecipe, type Recipe } from "../review/recipe.ts";

export const WINDOWS = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };
export const THEMES = ["light", "dark"] as const;
/** `error` is last, since an app may sign out or forget its settings when its calls fail. */
export const DATA_STATES = ["real", "long", "empty", "many", "error"] as const;

export type WindowName = keyof typeof WINDOWS;
export type ThemeName = (typeof THEMES)[number];
export type DataState = (typeof DATA_STATES)[number];

export const WINDOW_NAMES = Object.keys(WINDOWS) as WindowName[];

export const ALL_CONDITIONS: CheckCondition[] = DATA_STATES.flatMap((data) =>
  WINDOW_NAMES.flatMap((width) => THEMES.map((theme) => ({ width, theme, data }))),
);

export const isSameCondition = (a: CheckCondition, b: CheckCondition) =>
  a.width === b.width && a.theme === b.theme && a.data === b.data;

/** Who is signed in, the app's settings and its translations. With those reshaped, it is no longer the same page. */
const NOT_THE_PAGES_DATA =
  /[/:._-](me|whoami|viewer|current[-_]?user|user|userinfo|sessions?|auth|csrf|token|permissions|config(uration)?|env|flags|locales?|lang|i18n|translations?|manifest|maple)([/._-]|$)/i;

/** The recipe that puts a page's calls in one state. Undefined if the page has none to put there. */
export function recipeFor(state: Exclude<DataState, "real">, keys: string[], around?: Recipe): Recipe | undefined {
  const calls = keys.filter((key) => !isAboutTheApp(key)).map((key) => ({ key, state }));
  const recipe: Recipe = { ...around, version: around?.version ?? 1, calls };
  // It has to fit in a link, and the first calls are the likeliest to be the page's own.
  while (calls.length > 0 && !parseRecipe(recipe).ok) calls.pop();
  return calls.length > 0 ? recipe : undefined;
}

function isAboutTheApp(key: string): boolean {
  // `/api/user` is who is signed in, but `/api/user/orders` and `user.list` are data.
  const isUnderUser = /[/:](user|me)[/.](?!(me|current|session|get)$)\w/i.test(key);
  return NOT_THE_PAGES_DATA.test(key) && !isUnderUser;
}

const ORDERS = { width: WINDOW_NAMES, theme: THEMES, data: DATA_STATES };

/** As in `phone, dark, long`. What makes no difference is left out, and so are the states beside real data. */
export function describeConditionSet(conditions: CheckCondition[]): string {
  const valuesOf = (part: keyof CheckCondition) =>
    ORDERS[part].filter((value) => conditions.some((each) => each[part] === value));
  const [widths, themes, states] = [valuesOf("width"), valuesOf("theme"), valuesOf("data")];
  const parts = [
    widths.length === 1 && widths[0],
    themes.length === 1 && themes[0],
    !states.includes("real") && states.join("/"),
  ];
  return parts.filter(Boolean).join(", ") || "always";
}
