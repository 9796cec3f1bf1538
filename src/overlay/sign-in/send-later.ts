// Signing in to a team server leaves the page, and an invitation is often opened in another tab, so this is stored.
import { load, save } from "../launcher/storage.ts";
import { type CommentDraft, drafts } from "../state/drafts.ts";
import { page } from "../state/page.ts";
import { reviewedProject } from "../state/session.ts";

const KEY = "send-after-sign-in";
/** After that, nobody expects a comment to go out by itself. */
const WAIT_MS = 3_600_000;

/** How things stood when Send was pressed. */
interface WaitingSend {
  body: string;
  page: string;
  project: string | undefined;
  atMs: number;
}

/** By the draft's id. */
function waitingSends(): Map<string, WaitingSend> {
  const stored = Object.entries(load<Record<string, WaitingSend>>(KEY) ?? {});
  return new Map(stored.filter(([, { atMs }]) => Date.now() - atMs < WAIT_MS));
}

/** Notes which of this page's drafts wait for a sign-in. Those that it does not show stay as they are. */
export function sendAfterSignIn(ids: string[]): void {
  const waiting = waitingSends();
  for (const { id, body } of drafts.peek()) {
    if (ids.includes(id)) waiting.set(id, { body, page: page.peek(), project: reviewedProject(), atMs: Date.now() });
    else waiting.delete(id);
  }
  save(KEY, waiting.size > 0 && Object.fromEntries(waiting));
}

/** The drafts that have waited to be sent here, less any that were reworded since. They wait no longer. */
export function takeWaitingDrafts(): string[] {
  const waiting = waitingSends();
  sendAfterSignIn([]);
  function hasWaited({ id, body }: CommentDraft): boolean {
    const send = waiting.get(id);
    if (send?.body !== body) return false;
    // An invitation may have led to another project's page at this origin.
    return send.project ? send.project === reviewedProject() : send.page === page.peek();
  }
  return drafts.peek().flatMap((draft) => (hasWaited(draft) ? draft.id : []));
}
