import { isSameCondition } from "../../check/conditions.ts";
import type { NamedFinding } from "../../check/finding.ts";
import type { Comment } from "../../review/comment.ts";
import { isByLint, LINT_ID } from "../../review/filters.ts";
import { type PinnedFinding, pinnedFindingSchema } from "../../review/finding.ts";
import { quickHash } from "../../review/quick-hash.ts";
import { isSamePage, pageName } from "./same-page.ts";
import type { SitePage } from "./site.ts";

const MAX_TRACES_KEPT = 8;
const MAX_LISTS_KEPT = 30;

/** A comment that a check has posted, with what it keeps of its finding. */
export interface FindingPin extends PinnedFinding {
  comment: Comment;
}

export function pinsAmong(comments: readonly Comment[]): FindingPin[] {
  return comments.flatMap((comment) => {
    const finding =
      isByLint(comment) && !comment.withdrawn && pinnedFindingSchema.safeParse(comment.context?.finding).data;
    return finding ? [{ ...finding, comment }] : [];
  });
}

export const wasResolvedByLint = ({ resolution }: Comment) => resolution?.by?.id === LINT_ID;

export function pinnedOf({ id, rule, traces, conditions }: NamedFinding, page: SitePage | undefined): PinnedFinding {
  const few = (hashes: string[]) => hashes.slice(0, MAX_TRACES_KEPT);
  const lists = Object.entries(page?.hasRows ?? {}).flatMap(([key, hasRows]) => (hasRows ? quickHash(key) : []));
  return {
    id,
    rule,
    conditions,
    traces: { exact: few(traces.exact), alike: few(traces.alike), spot: few(traces.spot) },
    page: quickHash(pageName(page?.url ?? "")),
    lists: lists.slice(0, MAX_LISTS_KEPT),
  };
}

/** Whether a check has looked where a pin's fault was, so that not finding it means that it has gone. */
export function hasLookedFor({ comment, conditions, page, lists }: FindingPin, checked: SitePage): boolean {
  const { url = "", app } = comment.context ?? {};
  // The comment has the address that the check was redirected to, and without its secrets.
  const isItsPage = page === quickHash(pageName(checked.url)) || isSamePage(checked.url, url);
  const wasUnseen = conditions.some((each) => checked.unseen.some((other) => isSameCondition(each, other)));
  const needsRows = !conditions.some(({ data }) => data === "empty");
  const lostRows = Object.entries(checked.hasRows).some(([key, hasRows]) => !hasRows && lists.includes(quickHash(key)));
  return (
    isItsPage &&
    (!app || !checked.app || app === checked.app) &&
    !checked.error &&
    !wasUnseen &&
    !(needsRows && lostRows)
  );
}
