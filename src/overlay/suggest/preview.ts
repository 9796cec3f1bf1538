import { computed, effect, signal, untracked } from "@preact/signals";
import { type Borrowed, borrow } from "../../suggestion/borrow.ts";
import { picking } from "../pick/state.ts";
import type { Pinned } from "../pins/parts.ts";
import { found, layouts, type PinnedElement, wordsAround } from "../pins/places.ts";
import { commentsById } from "../state/comments.ts";
import { composing, drafts } from "../state/drafts.ts";
import { shell } from "../state/shell.ts";
import { threadId } from "../state/view.ts";
import { type CommentPart, elementOf, partsOf } from "./parts.ts";

/** The comment whose suggestion was switched on in its thread. */
export const switchedOn = signal<string>();
/** The draft whose suggested picture is being taken, which may end a moment after its composer has closed. */
export const photographed = signal<string>();
/** The ids of the parts that the page cannot show now. */
export const unshown = signal<string[]>([]);

/** The one comment or draft whose suggestion the page shows. */
export const previewed = computed((): Pinned | undefined => {
  const draft = composing.value;
  // The first screenshot is of the page as it is.
  if (draft) return draft.capturing ? undefined : draft;
  if (threadId.value) return threadId.value === switchedOn.value ? commentsById.value.get(threadId.value) : undefined;
  return picking.value ? undefined : drafts.value.find(({ id }) => id === photographed.value);
});

interface Loan extends Borrowed {
  id: string;
  subject: PinnedElement;
  suggested: string;
  /** The element's text as Maple left it, where it was retyped. */
  text?: string;
}

/** In the order in which they were made, and they are undone from the last. */
let loans: Loan[] = [];

const suggestedIn = ({ suggestion: { text, styles } }: CommentPart) => JSON.stringify([text, styles]);

function isCurrent(loan: Loan, parts: CommentPart[]): boolean {
  const part = parts.find(({ id }) => id === loan.id);
  const { element } = loan.subject;
  if (!part || elementOf(part) !== element || suggestedIn(part) !== loan.suggested) return false;
  return !loan.isDisturbed() && (!part.suggestion.text || loan.text === element.textContent);
}

/** Makes the page show these parts, and nothing else of Maple's. */
function show(parts: CommentPart[]): void {
  const firstStale = loans.findIndex((loan) => !isCurrent(loan, parts));
  const kept = firstStale < 0 ? loans : loans.slice(0, firstStale);
  const stale = loans.slice(kept.length);
  const added = parts.filter((part) => elementOf(part) && !kept.some(({ id }) => id === part.id));
  if (stale.length + added.length === 0) return;

  const subjects = new Set([...loans.map(({ subject }) => subject), ...parts.flatMap(({ id }) => found.get(id) ?? [])]);
  const picked = [...subjects].filter(({ element, pickedText }) => pickedText === element.textContent);
  for (const loan of stale.reverse()) loan.giveBack();
  // What has just changed goes last, so that its next change need not undo the others.
  const changedId = stale.at(-1)?.id;
  added.sort((a, b) => Number(a.id === changedId) - Number(b.id === changedId));
  const made = added.map((part) => {
    const subject = found.get(part.id) as PinnedElement;
    return { ...borrow(subject.element, part.suggestion), id: part.id, subject, suggested: suggestedIn(part) };
  });
  loans = [...kept, ...made].map((loan) => ({ ...loan, text: loan.subject.element.textContent }));

  // The pins would otherwise take Maple's own words for a sign that their elements have become other things.
  const isRetyped = loans.some(({ id, showsAll }) => showsAll && parts.find((part) => part.id === id)?.suggestion.text);
  for (const subject of picked) subject.pickedText = subject.element.textContent;
  for (const subject of subjects) subject.retypedAmong = isRetyped ? wordsAround(subject.element) : undefined;
  shell.signal.addEventListener("abort", giveAllBack);
}

const giveAllBack = () => show([]);

function showPreviewed() {
  const subject = previewed.peek();
  const parts = subject?.suggestions && !shell.signal.aborted ? partsOf(subject) : [];
  show(parts);
  const lacking = parts.flatMap(({ id }) => (loans.some((loan) => loan.id === id && loan.showsAll) ? [] : id));
  if (`${lacking}` !== `${unshown.peek()}`) unshown.value = lacking;
}

/** Reads the page as the app has it. No frame is drawn in between. */
export function withoutPreview<T>(read: () => T): T {
  giveAllBack();
  try {
    return read();
  } finally {
    showPreviewed();
  }
}

// `layouts` rises before the frame that follows any change to the page, so what the app undoes is put back unseen.
effect(() => {
  previewed.value;
  layouts.value;
  untracked(showPreviewed);
});
