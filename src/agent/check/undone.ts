import type { CheckFinding } from "../../check/finding.ts";
import type { Comment } from "../../review/comment.ts";
import { labelOf, oneLine, sourceOf } from "../../review/describe.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import { parseRecipe } from "../../review/recipe.ts";
import { suggestsChange } from "../../review/suggestion/changes.ts";
import type { SuggestionMiss } from "../../review/suggestion/schema.ts";
import { describeMisses } from "../../review/suggestion/wording.ts";
import type { ToolSession } from "../session.ts";
import { type ReplaySettings, sight } from "../view.ts";

export interface Reviewed {
  findings: CheckFinding[];
  /** The ids of the comments that still match. */
  stillMet: string[];
  hints: string[];
  errors: MapleError[];
}

interface Viewing {
  /** The deployments to try. A comment is viewed on the first that serves its app. */
  origins: string[];
  signal: AbortSignal;
  progress(message: string): void;
}

const MAX_PHONE_PX = 600;

export const resolvedSuggestions = (comments: readonly Comment[]) =>
  comments.filter((comment) => comment.status === "resolved" && !comment.withdrawn && suggestsChange(comment));

/** Whether a later comment asks for something else of the same element, and so has the last word. */
function isOverruled(comment: Comment, { suggestion, property }: SuggestionMiss, all: readonly Comment[]): boolean {
  const anchor = comment.suggestions?.[suggestion]?.anchor ?? comment.anchor;
  const later = all.filter(({ withdrawn, createdAt = "" }) => !withdrawn && createdAt > (comment.createdAt ?? ""));
  return later.some((other) =>
    other.suggestions?.some(({ anchor: its = other.anchor, text, styles = {} }) => {
      const isSame = its?.selector === anchor?.selector || (!!sourceOf(its) && sourceOf(its) === sourceOf(anchor));
      return (
        isSame && (property in styles || "display" in styles || (!!text && ["text", "element"].includes(property)))
      );
    }),
  );
}

/** A difference that the resolve already showed to the reviewer was kept on purpose. */
const wasKept = ({ resolution }: Comment, miss: SuggestionMiss) =>
  !!resolution?.check?.misses.some(
    (kept) => kept.suggestion === miss.suggestion && kept.property === miss.property && kept.now === miss.now,
  );

function conditionOf({ context = {} }: Comment) {
  const { viewportWidth = Number.POSITIVE_INFINITY, shown, colorScheme = "light", mock } = context;
  const recipe = parseRecipe(mock);
  const data = (recipe.ok && recipe.value.calls[0]?.state) || "real";
  return { width: viewportWidth <= MAX_PHONE_PX ? "phone" : "desktop", theme: shown?.theme ?? colorScheme, data };
}

async function viewOnAny(
  session: ToolSession,
  settings: ReplaySettings,
  comment: Comment,
  { origins, signal }: Viewing,
) {
  for (const baseUrl of origins) {
    try {
      return (await sight(session, settings, { comment, baseUrl }, { signal, progress() {} })).replayed;
    } catch (error) {
      if (signal.aborted) return new MapleError("view_timeout", { problem: "Time ran out.", fix: "Check it again." });
      if (!isMapleError(error)) throw error;
      if (error.code !== "other_app") return error;
    }
  }
  return undefined;
}

/** Views resolved suggestions again, and finds those that the page no longer has. `all` is their whole review. */
export async function findUndone(
  session: ToolSession,
  settings: ReplaySettings,
  { wanted, all }: { wanted: Comment[]; all: readonly Comment[] },
  viewing: Viewing,
): Promise<Reviewed> {
  const reviewed: Reviewed = { findings: [], stillMet: [], hints: [], errors: [] };
  for (const comment of wanted) {
    const label = labelOf(comment);
    viewing.progress(`the suggestion of ${label}`);
    const replayed = await viewOnAny(session, settings, comment, viewing);
    if (!replayed) continue;
    if (isMapleError(replayed)) {
      const problem = `The suggestion of ${label} was not checked. ${replayed.problem}`;
      // Maple never opens such a page, so no run could do better.
      if (replayed.code === "page_is_action") reviewed.hints.push(problem);
      else reviewed.errors.push(new MapleError(replayed.code, { problem, fix: replayed.fix }));
      continue;
    }
    const open =
      replayed.check?.misses.filter((miss) => !wasKept(comment, miss) && !isOverruled(comment, miss, all)) ?? [];
    const misses = open.filter(({ property }) => property !== "page");
    if (misses.length < open.length)
      reviewed.hints.push(`Not all of the suggestion of ${label} could be checked, since its view was not reached.`);
    if (open.length === 0) reviewed.stillMet.push(comment.id);
    if (misses.length === 0) continue;

    const differences = oneLine(describeMisses(comment, { met: false, misses }).join(" "), 400);
    const { anchor = {}, context: { draft, screenshot, hatched, ...context } = {} } = comment;
    const { source } = replayed.seen ?? {};
    const { blob, commit, place, definedAt, usedAt, ...rungs } = anchor;
    reviewed.findings.push({
      rule: "suggestion-undone",
      message: `The suggestion of comment ${comment.number} no longer matches. ${differences}`,
      anchor: source ? { ...rungs, place: { source } } : { ...anchor, commit: commit ?? comment.commit },
      context: { ...context, url: replayed.url, box: replayed.seen?.box },
      // A replay keeps its picture from a reviewer who blurred their own.
      picture: screenshot && screenshot !== "whole" ? undefined : replayed.picture,
      facets: ["suggestion-undone"],
      conditions: [conditionOf(comment)],
      pages: [replayed.url],
      selectors: anchor.selector ? [anchor.selector] : [],
      landmarks: [],
      causes: [comment.id],
      traces: { exact: [comment.id], alike: [], spot: [] },
    });
  }
  return reviewed;
}
