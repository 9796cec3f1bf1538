import { scrubUrl } from "../../capture/scrub.ts";
import { ALL_CONDITIONS, describeConditionSet } from "../../check/conditions.ts";
import { isFault, type NamedFinding, withIds } from "../../check/finding.ts";
import { PARTLY_SEEN } from "../../check/missed-data.ts";
import { newSince, recognise } from "../../check/recognise.ts";
import { hasUncommittedCode } from "../../git/not-code.ts";
import type { Comment } from "../../review/comment.ts";
import type { CheckCondition } from "../../review/finding.ts";
import type { Answer } from "../answer.ts";
import { findComment } from "../find.ts";
import { fitPictures } from "../pictures.ts";
import { placesIn } from "../places/places.ts";
import { wrongApp } from "../right-app.ts";
import { branchOfCall, type Checkout, type ToolSession } from "../session.ts";
import { firstThatFit, roomBeside } from "../tokens.ts";
import type { ReplaySettings } from "../view.ts";
import { addressOf, destinationOf } from "./destination.ts";
import { dismissedAmong, readDismissals } from "./dismissed.ts";
import { hintsOfPage } from "./hints.ts";
import { type Baseline, keepForDismissal, openChecksFolder, readBaseline, writeBaseline } from "./kept.ts";
import { hasLookedFor, pinsAmong } from "./pinned.ts";
import { reportOf, whereOf } from "./report.ts";
import { isSamePage, pageName } from "./same-page.ts";
import { openSite, type PageRequest, type SitePage } from "./site.ts";
import { findUndone, resolvedSuggestions } from "./undone.ts";

interface Request {
  id?: string | undefined;
  url?: string | undefined;
  baseUrl?: string | undefined;
  branch?: string | undefined;
}

type Session = ToolSession & { checkout: Checkout };
type Call = Pick<PageRequest, "signal" | "progress">;

/** Clients give up on a tool after 60 s. These leave time to close the page, and to look up the code. */
const PAGE_MS = 45_000;
const SUGGESTIONS_MS = 52_000;
const MAX_WITH_CODE = 5;
const MAX_PICTURES = 3;
const MAX_EARLIER = 20;

/** What is new since the page's first check. A new finding stays new until it is fixed, so a second call cannot hide it. */
async function sortOut(
  checkout: Checkout,
  { name, baseline }: { name: string; baseline: Baseline | undefined },
  found: NamedFinding[],
  isWhole: boolean,
) {
  const fresh = baseline ? newSince(found, baseline) : found;
  const still = new Set([...recognise(found, baseline ?? []).values()].flat());
  // What has been fixed is new again if it comes back. What a new crash hides has not been fixed.
  const hasCrashed = baseline && fresh.some(({ rule }) => rule === "uncaught-error" || rule === "blank-page");
  if (isWhole && !hasCrashed) await writeBaseline(checkout, name, baseline?.filter((each) => still.has(each)) ?? found);
  return { fresh, earlier: found.filter((finding) => !fresh.includes(finding)), isFirst: !baseline };
}

async function detailOf(root: string | undefined, branch: string, finding: NamedFinding, at: number) {
  const { id, rule, severity, message, link, source, anchor } = reportOf(finding);
  const asComment: Comment = { id, branch, body: message, status: "open", anchor, context: finding.context };
  const places = root && at < MAX_WITH_CODE ? (await placesIn(root, asComment)).json : {};
  const { code, definedAt, stylesFrom, guesses } = places;
  const when = describeConditionSet(finding.conditions);
  const text = anchor.quote?.exact.slice(0, 80);
  return {
    id,
    rule,
    severity,
    message,
    when,
    link,
    source,
    selector: anchor.selector,
    text,
    code,
    definedAt,
    stylesFrom,
    guesses,
  };
}

const describeUnseen = (unseen: CheckCondition[]) =>
  [...new Set(unseen.map(({ width, data }) => `${width} with ${data} data`))].join(", ");

/** For a comment that is a check's own pin: whether its fault is still on the page. */
function fateOfPin(
  id: string | undefined,
  comments: Comment[],
  found: NamedFinding[],
  page: SitePage,
  stillMet: string[],
) {
  const pins = pinsAmong(comments);
  const pin = pins.find(({ comment }) => comment.id === id);
  if (!pin) return undefined;
  if ([...recognise(found, pins, ["exact", "alike", "spot"]).values()].flat().includes(pin)) return "still there";
  const isGone =
    pin.rule === "suggestion-undone" ? stillMet.includes(pin.traces.exact[0] ?? "") : hasLookedFor(pin, page);
  return isGone ? "gone" : "not checked";
}

/** Checks a comment's page or an address, and reports what the page did not have at its first check. */
export async function checkForAgent(
  session: Session,
  settings: ReplaySettings,
  request: Request,
  call: Call,
): Promise<Answer> {
  const startedMs = Date.now();
  const { checkout, store } = session;
  const asked = request.id ? await findComment(session, request.id, request.branch) : undefined;
  const branch = asked?.comment.branch ?? branchOfCall(session, request.branch);
  const destination = asked
    ? destinationOf(session, settings, asked.comment, request.baseUrl ?? request.url)
    : { url: addressOf(request), steps: undefined };
  const { url, steps } = destination;
  const { origin } = new URL(url);
  const [dismissals, root, check] = await Promise.all([
    readDismissals(checkout),
    checkout.worktreeOf(branch),
    openSite(session, settings, origin, branch),
  ]);

  const name = JSON.stringify([branch, origin, pageName(url), steps?.map(({ label }) => label)]);
  const baseline = await readBaseline(checkout, name);
  const knownFacets = baseline && new Set(baseline.flatMap(({ facets }) => facets));
  const page = await check({ ...destination, ...call, takesPictures: true, knownFacets, untilMs: startedMs + PAGE_MS });
  const refusal = asked && (await wrongApp(root, asked.comment, origin, page.app));
  if (refusal) throw refusal;
  const hasSeenSome = page.unseen.length < ALL_CONDITIONS.length || page.findings.length > 0;
  const ranOutOfTime = page.error?.code === "check_timeout" && hasSeenSome;
  const lack = PARTLY_SEEN.includes(page.error?.code ?? "") ? page.error : undefined;
  const isPartial = ranOutOfTime || !!lack;
  if (page.error && !isPartial) throw page.error;

  const { comments } = asked?.snapshot ?? (await store.read(branch));
  const pageUrl = asked?.comment.context?.url ?? url;
  const wanted = resolvedSuggestions(comments).filter(({ context }) => isSamePage(context?.url ?? "", pageUrl));
  const signal = AbortSignal.any([
    call.signal,
    AbortSignal.timeout(Math.max(0, startedMs + SUGGESTIONS_MS - Date.now())),
  ]);
  const undone = await findUndone(
    session,
    settings,
    { wanted, all: comments },
    { origins: [origin], signal, progress: call.progress },
  );

  const found = withIds([...page.findings, ...undone.findings]);
  const isDismissed = dismissedAmong(found, dismissals, comments);
  const standing = found.filter((finding) => !isDismissed.has(finding));
  await keepForDismissal(await openChecksFolder(checkout), standing);
  const { fresh, earlier, isFirst } = await sortOut(checkout, { name, baseline }, standing, !isPartial);

  const hints = [...hintsOfPage(page), ...undone.hints, ...undone.errors.map(({ message }) => message)];
  if (lack) hints.push(lack.message);
  if (ranOutOfTime) hints.push("Time ran out. The command `maple check` has no such limit.");
  if (page.unseen.length > 0) hints.push(`This is no pass for: ${describeUnseen(page.unseen)}.`);
  if (isFirst && fresh.length > 0) {
    const doubt = root && hasUncommittedCode(root) ? " It has your uncommitted edits, so some may be yours." : "";
    hints.push(`This is the page's first check, so every finding is listed.${doubt} From now on these are "earlier".`);
  }
  const pictures = await fitPictures(
    fresh
      .filter(isFault)
      .slice(0, MAX_PICTURES)
      .flatMap(({ picture }) => picture ?? []),
  );
  if (pictures.images.length > 0) hints.push("The pictures show the first findings, in order.");

  const about = {
    url: scrubUrl(url),
    complete: page.unseen.length === 0 && undone.errors.length === 0,
    commentsFault: fateOfPin(asked?.comment.id, comments, found, page, undone.stillMet),
    earlier: earlier
      .slice(0, MAX_EARLIER)
      .map((finding) => `${finding.rule} at ${whereOf(finding)} (${describeConditionSet(finding.conditions)})`),
  };
  const details = await Promise.all(fresh.map((finding, at) => detailOf(root, branch, finding, at)));
  const findings = firstThatFit(
    details,
    roomBeside({ hints: [...hints, JSON.stringify(about)], images: pictures.images }) - 100,
  );
  const leftOut = details.length - findings.length + earlier.length - about.earlier.length;
  if (leftOut > 0) hints.push(`${leftOut} more are left out for length. \`maple check --json\` lists them all.`);
  return { json: { findings, ...about }, hints: [...hints, ...pictures.hints], images: pictures.images };
}
