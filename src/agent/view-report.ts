import { DOUBTFUL_BELOW } from "../anchor/locate.ts";
import { shortAddress } from "../replay/open.ts";
import type { Replayed } from "../replay/replay.ts";
import type { Box } from "../review/anchor.ts";
import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { replayLink } from "../review/recipe.ts";
import { REDACTED } from "../review/secrets/mask.ts";
import { scrubUrl } from "../review/secrets/scrub.ts";
import type { Answer } from "./answer.ts";

interface Change<T> {
  before: T | undefined;
  now: T | undefined;
}

export interface View {
  found: boolean;
  url: string;
  /** The commit that the picture shows, or null if the page does not say. */
  commit: string | null;
  /** Set when a dev server showed edits beyond that commit. */
  uncommitted?: true | undefined;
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

function changedStyles(before: Record<string, string>, now: Record<string, string>): View["styles"] {
  const names = [...new Set([...Object.keys(now), ...Object.keys(before)])].slice(0, 60);
  const changes = names
    .filter((name) => before[name] !== now[name])
    .map((name) => [
      oneLine(name, 40),
      { before: oneLine(before[name] ?? "default", 120), now: now[name] ?? "default" },
    ]);
  return Object.fromEntries(changes);
}

/** The start of an error without addresses and numbers, which differ when another server shows the same error. */
const gist = (error: string) => error.replace(/https?:\S+|[\d\s]+/g, "").slice(0, 60);

function hintsAbout(
  { status, seen, asksPassword, failedStep, skippedSteps, unanswered, blocked }: Replayed,
  found: boolean,
) {
  const hints = [...skippedSteps];
  if (status >= 400) hints.push(`The page answered ${status}. Check that baseUrl serves this app, and that it builds.`);
  if (failedStep) {
    const { number, step, problem } = failedStep;
    hints.push(`Step ${number} (${step}) failed: ${problem}. The picture shows the page at that point.`);
  }
  if (!found) hints.push("The element is not on the page, or cannot be told from another. The picture shows what is.");
  if (!found && asksPassword) hints.push("It asks for a password. If that is a login, set MAPLE_STORAGE_STATE.");
  if (seen && seen.confidence < DOUBTFUL_BELOW)
    hints.push("The element marked is a best guess: check it against the screenshot.");
  if (unanswered[0]) {
    const what = `${shortAddress(unanswered[0])} had not answered`;
    hints.push(`The page never settled: ${what}. If it looks unfinished, check that request and view again.`);
  }
  if (blocked.length) hints.push("A replay changes no data, so the page may show the blocked requests as failures.");
  return hints;
}

/** The element now, against what the reviewer saw. */
export function reportView(
  { context = {} }: Comment,
  replayed: Replayed,
  shown: Pick<View, "found" | "commit" | "uncommitted">,
): Answer<View> {
  const { seen, failedStep, picture } = replayed;
  const known = (context.consoleErrors ?? []).map(gist).filter(Boolean);
  const isNew = (error: string) => !known.some((old) => old.startsWith(gist(error)) || gist(error).startsWith(old));
  const json = {
    ...shown,
    url: oneLine(scrubUrl(replayLink(replayed.url)), 2_000),
    source: seen?.source && oneLine(seen.source, 300),
    text: seen?.text || undefined,
    box: seen && { before: context.box, now: seen.box },
    overflow: seen?.overflow,
    styles: seen && context.styles && changedStyles(context.styles, seen.styles),
    failedStep,
    blocked: some(replayed.blocked),
    newErrors: some(replayed.errors.filter(isNew)),
  };
  const hints = hintsAbout(replayed, shown.found);
  if (`${context.startUrl} ${context.url}`.includes(REDACTED)) {
    hints.push(
      "The reviewer's address held a secret, which was not stored. Without it the page may show another state.",
    );
  }
  return { json, hints, images: [picture] };
}
