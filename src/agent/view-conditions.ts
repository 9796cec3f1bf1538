import { type Condition, differences, shownTo } from "../replay/conditions.ts";
import type { CommentContext, Shown } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";

type Values = Partial<Record<Condition, string>>;

/** What the page showed. `reviewer` has the reviewer's own, for those that differ. */
export type ViewConditions = Values & { reviewer?: Values };

const CONDITIONS = ["theme", "language", "direction"] as const;

/** The styles that follow from a condition, whoever edits the code. */
const FOLLOWING: Record<Condition, RegExp> = {
  theme: /color|background|^border$|shadow|^fill$|^stroke$|opacity/,
  language: /font-family|line-height|letter-spacing|grid-template/,
  direction: /margin|padding|border|text-align|transform$|shadow/,
};

const listed = (values: Values) => CONDITIONS.flatMap((condition) => values[condition] ?? []).join(", ");

/** As in `light, en, ltr (the reviewer had dark)`. */
export function describeShown(conditions: ViewConditions): string {
  return listed(conditions) + (conditions.reviewer ? ` (the reviewer had ${listed(conditions.reviewer)})` : "");
}

export function compareConditions(context: CommentContext, now: Shown) {
  const differing = differences(context, now);
  const pick = (shown: Shown, names: readonly Condition[]): Values =>
    Object.fromEntries(names.flatMap((name) => (shown[name] ? [[name, oneLine(shown[name], 35)]] : [])));
  const reviewer = pick(shownTo(context), differing);
  const conditions: ViewConditions = { ...pick(now, CONDITIONS), ...(differing.length > 0 && { reviewer }) };
  const hint = `The page showed ${listed(pick(now, differing))} where the reviewer's showed ${listed(reviewer)}, so the styles that follow from that are not compared, and its box may differ. Unless your edit did that, the app keeps the choice in an account or an HttpOnly cookie: set MAPLE_STORAGE_STATE to a login that has it.`;
  return {
    conditions,
    hints: differing.length ? [hint] : [],
    isComparable: (style: string) => !differing.some((condition) => FOLLOWING[condition].test(style)),
  };
}
