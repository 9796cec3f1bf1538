import { suggestsChange } from "../../review/suggestion/changes.ts";
import { latestDraft } from "../state/drafts.ts";
import { send } from "../state/send.ts";
import { takeTool } from "../state/view.ts";

/** Ctrl+Enter sends from the editor as it does from the composer. Says whether the key was that. */
export function closeAndSend(event: KeyboardEvent, id: string): boolean {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return false;
  event.preventDefault();
  takeTool(undefined);
  const draft = latestDraft(id);
  if (draft && (draft.body.trim() || suggestsChange(draft))) send([id]);
  return true;
}
