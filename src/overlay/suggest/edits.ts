import { signal } from "@preact/signals";
import { isChange } from "../../review/suggestion/changes.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import { partId } from "../pins/parts.ts";
import { type CommentDraft, draftOf, latestDraft, updateDraft } from "../state/drafts.ts";
import { withdrawUploads } from "../state/uploads.ts";
import { announce } from "../state/view.ts";
import { type CommentPart, partsOf } from "./parts.ts";

type Suggestions = Suggestion[] | undefined;

interface History {
  past: Suggestions[];
  undone: Suggestions[];
  /** Names the last edit, where more of the same belong to one step, as the letters of a word do. */
  gesture?: string | undefined;
}

const histories = signal<Record<string, History>>({});
/** The part that Retype and Adjust work on. */
export const chosenId = signal<string>();

export function chosenPart(draft: CommentDraft): CommentPart | undefined {
  const parts = partsOf(draft);
  return parts.find(({ id }) => id === chosenId.value) ?? parts[0];
}

/** A draft that has been widened to another element has no suggestions, and its earlier steps were not about that one. */
export const historyOf = (id: string): History =>
  (draftOf(id)?.suggestions && histories.value[id]) || { past: [], undone: [] };

/** Each draft's suggestions as this tab last wrote or first saw them. */
export const writtenHere = new Map<string, string>();

const changesIn = (suggestions: Suggestions) => JSON.stringify(suggestions?.filter(isChange) ?? []);

function store(draft: CommentDraft, suggestions: Suggestions, history: History) {
  histories.value = { ...histories.peek(), [draft.id]: history };
  writtenHere.set(draft.id, JSON.stringify(suggestions));
  const looksTheSame = changesIn(suggestions) === changesIn(draft.suggestions);
  const pictures = draft.pictures.filter(({ suggested }) => looksTheSame || !suggested);
  updateDraft(draft.id, { suggestions, pictures });
  withdrawUploads({ ...draft, pictures });
}

export function changeSuggestions(
  id: string,
  next: (suggestions: Suggestion[]) => Suggestion[],
  gesture?: string,
): void {
  const draft = latestDraft(id);
  if (!draft) return;
  const before = draft.suggestions ?? [];
  const suggestions = next(before).filter((each) => each.anchor || isChange(each));
  if (JSON.stringify(suggestions) === JSON.stringify(before)) return;
  const { past, gesture: last } = historyOf(id);
  store(draft, suggestions, {
    past: gesture && gesture === last ? past : [...past, before],
    undone: [],
    gesture,
  });
}

/** The next edit is a step of its own. */
export function endGesture(id: string): void {
  historyOf(id).gesture = undefined;
}

/** Goes back to before a gesture, if that made the last step. */
export function abandonGesture(id: string, part: CommentPart, gesture: string): void {
  const draft = latestDraft(id);
  const { past, gesture: last } = historyOf(id);
  if (draft && last === `${part.id} ${gesture}`) store(draft, past.at(-1), { past: past.slice(0, -1), undone: [] });
}

export function undo(id: string): void {
  const draft = latestDraft(id);
  const { past, undone } = historyOf(id);
  if (!draft || past.length === 0) return;
  store(draft, past.at(-1), { past: past.slice(0, -1), undone: [...undone, draft.suggestions] });
  announce("Undone");
}

export function redo(id: string): void {
  const draft = latestDraft(id);
  const { past, undone } = historyOf(id);
  if (draft && undone.length > 0)
    store(draft, undone.at(-1), { past: [...past, draft.suggestions], undone: undone.slice(0, -1) });
}

/** Changes what is suggested for one element. */
export function editPart(id: string, part: CommentPart, edit: (old: Suggestion) => Suggestion, gesture?: string): void {
  function edited(old: Suggestion): Suggestion {
    const { styles = {}, ...rest } = edit(old);
    return Object.keys(styles).length > 0 ? { ...rest, styles } : rest;
  }
  changeSuggestions(
    id,
    (all) => {
      const at = all.findIndex((each, index) => partId(id, each, index) === part.id);
      if (at >= 0) return all.with(at, edited(all[at] as Suggestion));
      return part.id === id ? [edited({}), ...all] : all;
    },
    gesture && `${part.id} ${gesture}`,
  );
}

export function removePart(id: string, part: Pick<CommentPart, "id">): void {
  changeSuggestions(id, (all) => all.filter((each, index) => partId(id, each, index) !== part.id));
}
