import { scrubUrl } from "../../capture/scrub.ts";
import type { CheckFinding, NamedFinding } from "../../check/finding.ts";
import type { Anchor } from "../../review/anchor.ts";
import { sourceOf } from "../../review/describe.ts";
import { type CheckCondition, RULES, type RuleName } from "../../review/finding.ts";
import { parseRecipe, replayLink } from "../../review/recipe.ts";
import { pageOf } from "../../review/sign-in.ts";

/** A finding as `maple check --json` prints it. */
export interface ReportedFinding {
  id: string;
  rule: RuleName;
  severity: "fault" | "advice";
  message: string;
  url: string;
  /** Opens the page with the data that the picture shows. */
  link: string;
  /** `path:line:column`, where the build has tagged the element. */
  source: string | undefined;
  /** The first is the one that the picture shows. */
  conditions: CheckCondition[];
  anchor: Anchor;
  selectors: string[];
  pages: string[];
  picture: string | undefined;
}

/** The line, or else the element, or else the page. */
export const whereOf = ({ anchor, context }: Pick<CheckFinding, "anchor" | "context">) =>
  sourceOf(anchor) ?? anchor.selector ?? (pageOf(context.url ?? "") || "/");

export function reportOf(finding: NamedFinding, picture?: string): ReportedFinding {
  const { id, rule, message, conditions, context, selectors, pages } = finding;
  const { fingerprint, ...anchor } = finding.anchor;
  // The context's address has been scrubbed of secrets.
  const url = replayLink(context.startUrl ?? context.url ?? "");
  const recipe = parseRecipe(context.mock);
  const link = replayLink(url, recipe.ok ? recipe.value : undefined);
  const source = sourceOf(anchor);
  const shown = pages.map((page) => scrubUrl(replayLink(page)));
  return {
    id,
    rule,
    severity: RULES[rule].severity,
    message,
    url,
    link,
    source,
    conditions,
    anchor,
    selectors,
    pages: shown,
    picture,
  };
}
