import { isSameCondition } from "../../check/conditions.ts";
import type { NamedFinding } from "../../check/finding.ts";
import type { Comment } from "../../review/comment.ts";
import { isByLint, LINT_ID } from "../../review/filters.ts";
import { type CheckCondition, type PinnedFinding, pinnedFindingSchema } from "../../review/finding.ts";
import { quickHash } from "../../review/quick-hash.ts";
import { isSamePage, pageName } from "./same-page.ts";
import type { SitePage } from "./site.ts";

const MAX_TRACES_KEPT = 8;
const MAX_HASHES_KEPT = 30;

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

const errorsOf = (page: SitePage | undefined) => page?.findings.filter(({ rule }) => rule === "uncaught-error") ?? [];

/** A saved login may have expired. */
const sawSignedIn = (page: SitePage) => page.wasSignedIn && !page.isSignedOut;

export function pinnedOf(finding: NamedFinding, page: SitePage | undefined): PinnedFinding {
  const { id, rule, traces, conditions, landmarks } = finding;
  const few = (hashes: string[]) => hashes.slice(0, MAX_TRACES_KEPT);
  const lists = Object.entries(page?.hasRows ?? {}).flatMap(([key, hasRows]) => (hasRows ? quickHash(key) : []));
  return {
    id,
    rule,
    conditions,
    traces: { exact: few(traces.exact), alike: few(traces.alike), spot: few(traces.spot) },
    page: quickHash(pageName(page?.url ?? "")),
    lists: lists.slice(0, MAX_HASHES_KEPT),
    errors: errorsOf(page)
      .flatMap((error) => error.traces.alike)
      .slice(0, MAX_HASHES_KEPT),
    landmarks,
    wasSignedIn: !!page && sawSignedIn(page),
  };
}

export function isOnPage({ comment, page }: FindingPin, checked: SitePage): boolean {
  const { url = "", app } = comment.context ?? {};
  // The comment has the address that the check was redirected to, and without its secrets.
  const isItsPage = page === quickHash(pageName(checked.url)) || isSamePage(checked.url, url);
  return isItsPage && (!app || !checked.app || app === checked.app);
}

/** Whether the page may be hiding a pin's fault: by a crash that is new, by rows that are gone, or for want of a login. */
function mayHide({ conditions, lists, errors, landmarks, wasSignedIn }: FindingPin, checked: SitePage): boolean {
  const isItsCondition = (other: CheckCondition) => conditions.some((each) => isSameCondition(each, other));
  const hasCrashed = errorsOf(checked).some(
    (error) => !error.traces.alike.some((trace) => errors.includes(trace)) && error.conditions.some(isItsCondition),
  );
  const needsRows = !conditions.some(({ data }) => data === "empty");
  const lostRows = Object.entries(checked.hasRows).some(([key, hasRows]) => !hasRows && lists.includes(quickHash(key)));
  const isOutOfSight = landmarks.length > 0 && !landmarks.some((each) => checked.landmarks.has(each));
  return (
    checked.unseen.some(isItsCondition) ||
    hasCrashed ||
    (needsRows && lostRows) ||
    isOutOfSight ||
    (wasSignedIn && !sawSignedIn(checked))
  );
}

/** Whether a check has looked where a pin's fault was, so that not finding it means that it has gone. */
export const hasLookedFor = (pin: FindingPin, checked: SitePage) =>
  isOnPage(pin, checked) && !checked.error && !mayHide(pin, checked);
