import { DOUBTFUL_BELOW } from "../anchor/locate.ts";
import { redactionIn } from "../replay/address.ts";
import type { FaithfulReplay } from "../replay/faithful.ts";
import { BLOCKED_HINT } from "../replay/guards.ts";
import { shortAddress } from "../replay/open.ts";
import type { Replayed } from "../replay/replay.ts";
import type { Box } from "../review/anchor.ts";
import type { Comment } from "../review/comment.ts";
import type { CommentContext } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";
import { replayLink } from "../review/recipe.ts";
import { scrubUrl } from "../review/secrets/scrub.ts";
import { isSignInAddress } from "../review/sign-in.ts";
import type { SuggestionMiss } from "../review/suggestion/schema.ts";
import type { Answer } from "./answer.ts";
import { missHints } from "./suggested.ts";
import { compareConditions, type ViewConditions } from "./view-conditions.ts";

interface Change<T> {
  before: T | undefined;
  now: T | undefined;
}

export interface View {
  found: boolean;
  /** For a comment with a suggestion: whether the page has all of it, and otherwise what differs. */
  met?: boolean | undefined;
  misses?: SuggestionMiss[] | undefined;
  url: string;
  /** The commit that the picture shows, or null if the page does not say. */
  commit: string | null;
  /** Set when a dev server showed edits beyond that commit. */
  uncommitted?: true | undefined;
  /** The theme, language and direction that the page showed. */
  conditions: ViewConditions;
  source?: string | undefined;
  text?: string | undefined;
  box?: Change<Box> | undefined;
  overflow?: { x: number; y: number } | undefined;
  /** Only those that changed. */
  styles?: Record<string, Change<string>> | undefined;
  failedStep?: Replayed["failedStep"];
  blocked?: string[] | undefined;
  newErrors?: string[] | undefined;
}

const MAX_LISTED = 20;

const some = (items: string[]) => (items.length ? items.slice(0, MAX_LISTED) : undefined);

function changedStyles(
  before: Record<string, string>,
  now: Record<string, string>,
  isComparable: (name: string) => boolean,
): View["styles"] {
  const names = [...new Set([...Object.keys(now), ...Object.keys(before)])].slice(0, 60);
  const changes = names
    .filter((name) => before[name] !== now[name] && isComparable(name))
    .map((name) => [
      oneLine(name, 40),
      { before: oneLine(before[name] ?? "default", 120), now: now[name] ?? "default" },
    ]);
  return Object.fromEntries(changes);
}

/** The start of an error without addresses and numbers, which differ when another server shows the same error. */
const gist = (error: string) => error.replace(/https?:\S+|[\d\s]+/g, "").slice(0, 60);

function hintsAbout(context: CommentContext, replayed: FaithfulReplay, found: boolean) {
  const { status, seen, absence, asksPassword, showsSignIn, failedStep, skippedSteps, unanswered, blocked } = replayed;
  const redaction = redactionIn(context);
  const hints = [...skippedSteps];
  if (redaction) hints.push(redaction);
  else if (status >= 400)
    hints.push(`The page answered ${status}. Check that baseUrl serves this app, and that it builds.`);
  if (failedStep) {
    const { number, step, problem } = failedStep;
    hints.push(`Step ${number} (${step}) failed: ${problem}. The picture shows the page at that point.`);
  }
  if (!found && !redaction) {
    const problem = absence?.problem ?? "is not on the page, or cannot be told from another";
    hints.push(`The element ${problem}. The picture shows what is there.`);
  }
  if (!found && asksPassword && !redaction)
    hints.push("It asks for a password. If that is a login, set MAPLE_STORAGE_STATE.");
  if (found && !seen && showsSignIn && !isSignInAddress(context.url)) {
    hints.push("The page shows a sign-in. If the reviewer was past that login, set MAPLE_STORAGE_STATE.");
  }
  if (replayed.renewedSharedSession) {
    hints.push(
      "The app had to renew the developer's session. If its tokens work only once, their tab must sign in again.",
    );
  }
  if (seen && seen.confidence < DOUBTFUL_BELOW)
    hints.push("The element marked is a best guess: check it against the screenshot.");
  if (unanswered[0]) {
    const what = `${shortAddress(unanswered[0])} had not answered`;
    hints.push(`The page never settled: ${what}. If it looks unfinished, check that request and view again.`);
  }
  if (blocked.length) hints.push(BLOCKED_HINT);
  return hints;
}

/** The element now, against what the reviewer saw. */
export function reportView(
  comment: Comment,
  replayed: FaithfulReplay,
  shown: Pick<View, "found" | "commit" | "uncommitted">,
): Answer<View> {
  const { context = {} } = comment;
  const { seen, failedStep, picture, check } = replayed;
  const known = (context.consoleErrors ?? []).map(gist).filter(Boolean);
  const isNew = (error: string) => !known.some((old) => old.startsWith(gist(error)) || gist(error).startsWith(old));
  const { conditions, hints, isComparable } = compareConditions(context, replayed.shown);
  // A page that is still loading has no theme yet, and a hint of its own.
  const isUnfinished = !shown.found && replayed.unanswered.length > 0;
  const json = {
    ...shown,
    met: check?.met,
    misses: check?.met ? undefined : check?.misses,
    url: oneLine(scrubUrl(replayLink(replayed.url)), 2_000),
    conditions,
    source: seen?.source && oneLine(seen.source, 300),
    text: seen?.text || undefined,
    box: seen && { before: context.box, now: seen.box },
    overflow: seen?.overflow,
    styles: seen && context.styles && changedStyles(context.styles, seen.styles, isComparable),
    failedStep,
    blocked: some(replayed.blocked),
    newErrors: some(replayed.errors.filter(isNew)),
  };
  return {
    json,
    hints: [
      ...hintsAbout(context, replayed, shown.found),
      ...(isUnfinished ? [] : hints),
      ...missHints(comment, check),
    ],
    images: [picture],
  };
}
