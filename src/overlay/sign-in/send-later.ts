// Signing in to a team server leaves the page, and an invitation is often opened in another tab, so this is stored.
import { load, save } from "../launcher/storage.ts";
import { drafts } from "../state/drafts.ts";

const KEY = "send-after-sign-in";
/** After that, nobody expects a comment to go out by itself. */
const WAIT_MS = 3_600_000;

/** By a draft's id: its words when Send was pressed, and the time. */
type Waiting = Record<string, { body: string; atMs: number }>;

/** Notes which of this page's drafts wait for a sign-in. Those of other projects' pages stay as they are. */
export function sendAfterSignIn(ids: string[]): void {
  const waiting = new Map(
    Object.entries(load<Waiting>(KEY) ?? {}).filter(([, { atMs }]) => Date.now() - atMs < WAIT_MS),
  );
  for (const { id, body } of drafts.peek()) {
    if (ids.includes(id)) waiting.set(id, { body, atMs: Date.now() });
    else waiting.delete(id);
  }
  save(KEY, waiting.size > 0 && Object.fromEntries(waiting));
}

/** The drafts that have waited, less any that were reworded since. They wait no longer. */
export function takeWaitingDrafts(): string[] {
  const waiting = load<Waiting>(KEY) ?? {};
  sendAfterSignIn([]);
  const hasWaited = (id: string, body: string) => waiting[id]?.body === body && Date.now() - waiting[id].atMs < WAIT_MS;
  return drafts.peek().flatMap(({ id, body }) => (hasWaited(id, body) ? id : []));
}
