import { composing, updateDraft } from "../../state/drafts.ts";
import { isInField } from "../../ui/focus.ts";
import { type ActivePick, candidate } from "../state.ts";
import { elementTarget } from "../target.ts";

const LETTER_OR_DIGIT = /^[\p{L}\p{N}]$/u;

/** The letters pressed in a row so far, each of which chose a mode, and what was highlighted before the first. */
let run: { picking: ActivePick; letters: string; element: Element | undefined } | undefined;

/**
 * Somebody who presses the shortcut in a field may go straight on to write. A letter that chooses no mode then picks what
 * is highlighted, and begins the comment together with the letters before it. Says whether it did.
 */
export function takeFirstWords({ key }: KeyboardEvent, picking: ActivePick, choosesMode: boolean): boolean {
  if (!LETTER_OR_DIGIT.test(key) || !isInField()) {
    run = undefined;
    return false;
  }
  if (run?.picking !== picking) run = { picking, letters: "", element: candidate.peek() };
  run.letters += key;
  const { letters, element } = run;
  if (choosesMode || !element) return false;
  run = undefined;
  picking.finish(elementTarget(element));
  const draft = composing.peek();
  if (draft && !draft.moves) updateDraft(draft.id, { body: letters });
  return true;
}
