import type { NamedFinding } from "../../check/finding.ts";
import { recognise } from "../../check/recognise.ts";
import { expandCommit } from "../../git/repository.ts";
import type { Action } from "../../review/change.ts";
import type { Author, Comment } from "../../review/comment.ts";
import { DISMISSED, isAdvice, LINT_ID } from "../../review/filters.ts";
import { statusChangesOf } from "../../review/history.ts";
import { seedFrom } from "../../review/seed.ts";
import { act } from "../../stores/store.ts";
import { checkFixCommit } from "../fix-commit.ts";
import type { ToolSession } from "../session.ts";
import { draftOf, isWithheld } from "./pin-draft.ts";
import { type FindingPin, hasLookedFor, isOnPage, pinsAmong, wasResolvedByLint } from "./pinned.ts";
import { showsBranch, showsFix } from "./served-code.ts";
import type { SitePage } from "./site.ts";

export interface PinChanges {
  added: number;
  reopened: number;
  resolved: number;
}

export interface CheckOutcome {
  pages: SitePage[];
  /** All that was found, also what is not reported. */
  found: NamedFinding[];
  reported: NamedFinding[];
  dismissed: NamedFinding[];
  /** The ids of the comments whose suggestions were viewed, and match. */
  stillMet: string[];
}

const LINT: Author = { id: LINT_ID, name: LINT_ID, provenance: "server" };
/** More pins than this are no help to a reviewer. The next run posts the next ones. */
const MAX_NEW_PINS = 100;
/** This many fit in one request to a team server. */
const BATCH = 25;
const GONE = "A check no longer finds this.";

/** A person who says "Not fixed" knows better than the rule. */
function wasReopenedByPerson(comment: Comment): boolean {
  const last = statusChangesOf(comment)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .at(-1);
  return last?.status === "needs_reverify" && last.by?.id !== LINT_ID;
}

/** Posts a pin for each finding that has none, reopens those that are back, and resolves those that have gone. */
export async function updatePins(
  session: ToolSession,
  branch: string,
  outcome: CheckOutcome,
): Promise<PinChanges & { hints: string[] }> {
  const { store, checkout } = session;
  const { pages, found, reported, dismissed, stillMet } = outcome;
  const [snapshot, root, isPublic] = await Promise.all([
    store.read(branch),
    checkout?.worktreeOf(branch),
    store.isPublic(),
  ]);
  const head = root && (await expandCommit(root, "HEAD"));
  const pins = pinsAmong(snapshot.comments);
  const pinsOf = recognise(found, pins, ["exact", "alike", "spot"]);
  const hints = new Set<string>();
  const pageOf = ({ pages: [url] }: NamedFinding) => pages.find((page) => page.url === url) ?? pages[0];
  const commitOf = (page: SitePage | undefined) => page?.build?.commit ?? (page?.isLocal ? head : undefined);

  /** A pin that holds the gate is resolved as an agent's fix is, so the gate still waits for the fix to be pushed. */
  async function resolving({ comment }: FindingPin, commit: string | undefined, note: string): Promise<Action> {
    const sha = commit ?? head ?? "";
    const isFix = !isAdvice(comment) && note === GONE && sha;
    const setting = { root, snapshot, mayBeGated: !!store.pullRequests, isQuestioned: false, editsACopy: false };
    const attempt = isFix ? (await checkFixCommit(sha, comment, setting)).attempt : { sha };
    return { type: "resolve", id: comment.id, resolution: { ...attempt, note } };
  }

  const resolves: Action[] = [];
  const reopenings: Action[] = [];
  const stillThere = new Set([...pinsOf.values()].flat());
  const dismissedPins = new Set(dismissed.flatMap((finding) => pinsOf.get(finding) ?? []));
  for (const pin of pins.filter(({ comment }) => comment.status !== "resolved" && !wasReopenedByPerson(comment))) {
    const clearing =
      pin.rule === "suggestion-undone"
        ? stillMet.includes(pin.traces.exact[0] ?? "") && pages[0]
        : pages.find((page) => hasLookedFor(pin, page));
    if (dismissedPins.has(pin) && isAdvice(pin.comment)) resolves.push(await resolving(pin, head, DISMISSED));
    else if (clearing && !stillThere.has(pin) && (await showsBranch(root, head, pin.comment, clearing)))
      resolves.push(await resolving(pin, commitOf(clearing), GONE));
    else if (!stillThere.has(pin) && pin.rule !== "suggestion-undone" && pages.some((page) => isOnPage(pin, page))) {
      hints.add(
        `Pin ${pin.comment.number} stays open: its fault was not found, but nor was its part of the page as it had been.`,
      );
    }
  }
  for (const finding of reported) {
    const own = pinsOf.get(finding)?.map(({ comment }) => comment) ?? [];
    const [comment] = own;
    const commit = commitOf(pageOf(finding));
    if (!comment || own.some(({ status }) => status !== "resolved") || !(await showsFix(root, comment, commit)))
      continue;
    reopenings.push({
      type: "mark",
      id: comment.id,
      status: wasResolvedByLint(comment) ? "open" : "needs_reverify",
      sha: commit,
    });
  }

  const unpinned = reported.filter((finding) => !pinsOf.has(finding));
  if (unpinned.length > MAX_NEW_PINS)
    hints.add(`One run posts ${MAX_NEW_PINS} pins at most. Run it again for the others.`);
  const posts: Action[] = [];
  for (const finding of unpinned.slice(0, MAX_NEW_PINS)) {
    // Two runs at once make the same seed, and so one pin.
    const seed = await seedFrom(LINT_ID, branch, finding.id, `${pins.filter(({ id }) => id === finding.id).length}`);
    const page = pageOf(finding);
    if (isWithheld(store, page)) hints.add("The pages were opened with a login, so their pins have no pictures.");
    const draft = await draftOf(finding, page, { store, branch, root, isPublic, hints });
    posts.push({ type: "post", seed, draft: { ...draft, commit: commitOf(page) } });
  }

  const actions = [...resolves, ...reopenings, ...posts];
  for (let at = 0; at < actions.length; at += BATCH) {
    const { warnings = [] } = await act(store, branch, LINT, actions.slice(at, at + BATCH));
    for (const warning of warnings) hints.add(warning);
  }
  return { added: posts.length, reopened: reopenings.length, resolved: resolves.length, hints: [...hints] };
}
