import { batch, computed, signal } from "@preact/signals";
import type { Anchor } from "../../review/anchor.ts";
import type { Attachment } from "../../review/comment.ts";
import type { CommentContext } from "../../review/context.ts";
import { load, save } from "../launcher/storage.ts";
import { dropPicture, keepPicture, keptPicture } from "./kept-pictures.ts";
import { newId } from "./new-id.ts";
import { deployment } from "./session.ts";
import { shell } from "./shell.ts";

export interface DraftPicture {
  id: string;
  source: "capture" | "offered";
  drawnOn?: boolean;
  /** Set once uploaded, so that a retry does not upload it again. */
  attachment?: Attachment;
}

export interface CommentDraft {
  /** Also the `draftId`, by which the route knows a retry. */
  id: string;
  /** Drafts for several branches can meet in one origin's storage, on localhost above all. */
  branch?: string | undefined;
  /** The build that it was written on, where the page says which that is. */
  commit?: string | undefined;
  body: string;
  anchor: Anchor;
  context: CommentContext;
  pictures: DraftPicture[];
  capturing?: boolean;
  /** Why it has no screenshot. */
  noPicture?: string | undefined;
  /** Whether the composer shows it. */
  open?: boolean;
}

export const drafts = signal<CommentDraft[]>([]);
export const composing = computed(() => drafts.value.find(({ open }) => open));
export const held = computed(() => drafts.value.filter(({ open }) => !open));
export const storageBlocked = signal(false);
export const blobs = new Map<string, Blob>();

export const draftOf = (id: string) => drafts.peek().find((draft) => draft.id === id);

function stored(): CommentDraft[] {
  const list = load<CommentDraft[]>("drafts");
  return Array.isArray(list) ? list.filter((draft) => draft?.body && draft.anchor && draft.pictures) : [];
}

// Only this draft is written into the stored list, since another tab may have stored its own there.
function persist(id: string) {
  const draft = draftOf(id);
  const list = stored().filter((other) => other.id !== id);
  if (draft?.body.trim()) list.push(draft);
  storageBlocked.value = !save("drafts", list.length ? list : undefined);
}

export function addDraft(draft: CommentDraft): void {
  drafts.value = [...drafts.peek(), draft];
}

export function updateDraft(id: string, changes: Partial<CommentDraft>): void {
  const before = draftOf(id);
  if (!before) return;
  const after = { ...before, ...changes };
  drafts.value = drafts.peek().map((draft) => (draft === before ? after : draft));
  persist(id);
  // Pictures are stored for as long as the draft is, which is while it has words.
  const kept = ({ body, pictures }: CommentDraft) => (body.trim() ? pictures.map((picture) => picture.id) : []);
  const keptBefore = kept(before);
  const keptAfter = kept(after);
  for (const key of keptBefore) if (!keptAfter.includes(key)) dropPicture(key);
  for (const key of keptAfter) if (!keptBefore.includes(key)) keepPicture(key, blobs.get(key) as Blob);
}

export function newPicture(blob: Blob, source: DraftPicture["source"]): DraftPicture {
  const id = newId();
  blobs.set(id, blob);
  return { id, source };
}

export function removeDraft(id: string): void {
  for (const picture of draftOf(id)?.pictures ?? []) {
    blobs.delete(picture.id);
    dropPicture(picture.id);
  }
  drafts.value = drafts.peek().filter((draft) => draft.id !== id);
  persist(id);
}

/** Closes the composer. A draft with words in it is held, never thrown away. */
export function closeComposer(): void {
  const draft = composing.peek();
  if (draft?.body.trim()) updateDraft(draft.id, { open: false });
  else if (draft) removeDraft(draft.id);
}

export function openDraft(id: string): void {
  if (composing.peek()?.id === id) return;
  batch(() => {
    closeComposer();
    updateDraft(id, { open: true });
  });
}

export async function restoreDrafts(isHere: (url?: string) => boolean): Promise<void> {
  const branch = shell.branch ?? deployment.peek()?.branch;
  for (const draft of stored()) {
    if (draftOf(draft.id) || (branch && draft.branch && draft.branch !== branch)) continue;
    const pictures = [];
    for (const picture of draft.pictures) {
      const blob = await keptPicture(picture.id);
      if (!blob) continue;
      blobs.set(picture.id, blob);
      pictures.push(picture);
    }
    const lost = draft.capturing || pictures.length < draft.pictures.length;
    addDraft({
      ...draft,
      pictures,
      capturing: false,
      noPicture: lost ? "The page reloaded before its picture was kept." : draft.noPicture,
      open: !!draft.open && isHere(draft.context.url) && !composing.peek(),
    });
  }
}

/** Follows what other tabs send, discard or rewrite, so that no stale copy is left here to be sent. */
export function followOtherTabs({ key, oldValue }: StorageEvent): void {
  if (key !== "maple:drafts") return;
  const now = stored();
  drafts.value = drafts.peek().flatMap((draft) => {
    const wasStored = oldValue?.includes(draft.id);
    if (draft.open || !wasStored) return [draft];
    const latest = now.find(({ id }) => id === draft.id);
    return latest ? [{ ...draft, body: latest.body }] : [];
  });
}
