import type { CheckCondition, Traces } from "../review/finding.ts";
import type { CheckFinding } from "./finding.ts";

interface Traced {
  traces: Traces;
}

/**
 * For each finding, the earlier records of it. A looser trace counts only for a record that no finding has claimed by
 * a closer one, so a second unlabelled field is new although the one beside it is old.
 */
export function recognise<Now extends Traced, Earlier extends Traced>(
  findings: readonly Now[],
  earlier: readonly Earlier[],
  kinds: (keyof Traces)[] = ["exact", "alike"],
): Map<Now, Earlier[]> {
  const known = new Map<Now, Earlier[]>();
  const claimed = new Set<Earlier>();
  for (const kind of kinds) {
    const byTrace = new Map<string, Earlier[]>();
    for (const record of earlier.filter((each) => !claimed.has(each))) {
      for (const trace of record.traces[kind]) byTrace.set(trace, [...(byTrace.get(trace) ?? []), record]);
    }
    for (const finding of findings.filter((each) => !known.has(each))) {
      const records = [...new Set(finding.traces[kind].flatMap((trace) => byTrace.get(trace) ?? []))];
      const own = kind === "exact" ? records : records.filter((record) => !claimed.has(record)).slice(0, 1);
      if (own.length > 0) known.set(finding, own);
      for (const record of own) claimed.add(record);
    }
  }
  return known;
}

type Extent = Pick<CheckFinding, "facets" | "conditions">;

/** Whether a fault has spread: to another rule, element, width or theme, or from mocked data to the real. */
function hasSpread({ facets, conditions }: Extent, records: Extent[]): boolean {
  const before = records.flatMap((record) => record.conditions);
  const hasReal = (all: CheckCondition[]) => all.some(({ data }) => data === "real");
  if (hasReal(conditions) && !hasReal(before)) return true;
  if (facets.some((facet) => records.every((record) => !record.facets.includes(facet)))) return true;
  // An error may come late, and then belongs to whichever look was next.
  if (facets.includes("uncaught-error")) return false;
  const isNew = (now: CheckCondition, part: "width" | "theme") => before.every((each) => each[part] !== now[part]);
  return conditions.some((now) => isNew(now, "width") || isNew(now, "theme"));
}

/** The findings that an earlier check of the page did not have, or had to a lesser extent. */
export function newSince<Found extends CheckFinding>(
  findings: Found[],
  earlier: readonly (Traced & Extent)[],
): Found[] {
  const known = recognise(findings, earlier);
  return findings.filter((finding) => {
    const records = known.get(finding);
    return !records || hasSpread(finding, records);
  });
}
