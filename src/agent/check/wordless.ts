import type { NamedFinding } from "../../check/finding.ts";
import { RULES, type RuleName } from "../../review/finding.ts";
import { withoutQuotes } from "../../review/withhold.ts";

/** The messages of these quote the page, its files or its errors. */
const QUOTING: RuleName[] = ["uncaught-error", "broken-image", "suggestion-undone"];

/** The finding without anything that the page or its scripts said. */
export function withoutPagesWords(finding: NamedFinding): NamedFinding {
  const { element, beside, column, option, regions, failedRequests, steps, ...context } = finding.context;
  const { selector, ...rungs } = withoutQuotes(finding.anchor);
  return {
    ...finding,
    message: QUOTING.includes(finding.rule) ? `${RULES[finding.rule].about}.` : finding.message,
    anchor: selector?.includes("aria-label") ? rungs : { ...rungs, selector },
    context,
  };
}
