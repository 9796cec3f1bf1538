import { batch, computed, signal } from "@preact/signals";
import type { Typed } from "../../capture/typed.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import type { Attachment } from "../../review/comment.ts";
import type { CommentContext } from "../../review/context.ts";
import { load, save } from "../launcher/storage.ts";
import { dropPicture, keepPicture, keptPicture } from "./kept-pictures.ts";
import { newId } from "./new-id.ts";
import { isHere } from "./page.ts";
import { isForOtherBranch } from "./session.ts";
import { shell } from "./shell.ts";

export interface DraftPicture {
  id: string;
  source: "capture" | "offered";
  drawnOn?: boolean;
  /** Set once uploaded, so that a retry does not upload it again. */
  attachment?: Attachment;
  uploadedAtMs?: number;
}

/** The first send of a draft, by which its comment is known if the answer was lost. */
export interface SendAttempt {
  body: string;
  /** The ids of the reviewer's earlier comments with the same words. */
  earlier: string[];
  /** Differs once a picture or a step has been added, changed or removed. */
  included: string;
}

export interface CommentDraft {
  /** Also the `draftId`, by which the route knows a retry. */
  id: string;
  /** Drafts for several branches can meet in one origin's storage, on localhost above all. */
  branch?: string | undefined;
  /** The build that it was written on, where the page says which that is. */
  commit?: string | undefined;
  /** The id of a comment whose pin it is the new place for. It then has no words, and so is never stored. */
  moves?: string;
  body: string;
  anchor: Anchor;
  context: CommentContext;
  pictures: DraftPicture[];
  /** The areas of the screenshot that are blurred, in the viewport's pixels. */
  blurred?: Box[];
  /** What the reviewer had typed. It is never sent, and is kept out of a public repository. */
  typed?: Typed;
  /** The keys of all pictures that have been uploaded for it. */
  uploaded?: string[];
  attempt?: SendAttempt;
  capturing?: boolean | undefined;
  /** Why it has no screenshot. */
  noPicture?: string | undefined;
  /** Whether the composer shows it. */
  open?: boolean | undefined;
}

export const PICTURE_LOST = "The page reloaded before its picture was kept.";

export const drafts = signal<CommentDraft[]>([]);
export const composing = computed(() => drafts.value.find(({ open }) => open));
/** Those of other branches wait in the panel, unless the composer shows one. */
export const draftsInView = computed(() => drafts.value.filter((draft) => draft.open || !isForOtherBranch(draft)));
export const held = computed(() => draftsInView.value.filter(({ open }) => !open));
export const storageBlocked = signal(false);
export const blobs = new Map<string, Blob>();

export const draftOf = (id: string) => drafts.peek().find((draft) => draft.id === id);

/** The drafts that have been stored, which another tab may therefore have too. */
const shared = new Set<string>();

/** A draft is stored from its first word on. */
const isKept = ({ id, body }: CommentDraft) => shared.has(id) || body.trim() !== "";

/** The keys of a draft's blobs: its pictures, and under its own id the words that its screenshot shows. */
const blobKeys = ({ id, pictures }: CommentDraft) => [id, ...pictures.map((picture) => picture.id)];

/** Another tab stores its draft at once, and the draft's new picture a moment later. */
const OTHER_TAB_LAG_MS = 300;

export async function blobOf(key: string): Promise<Blob | undefined> {
  let blob = blobs.get(key) ?? (await keptPicture(key));
  blob ??= await new Promise((later) => setTimeout(later, OTHER_TAB_LAG_MS)).then(() => keptPicture(key));
  if (blob) blobs.set(key, blob);
  return blob;
}

function stored(): CommentDraft[] {
  const list = load<CommentDraft[]>("drafts");
  return Array.isArray(list)
    ? list.filter((draft) => typeof draft?.body === "string" && draft.anchor && draft.pictures)
    : [];
}

// Only this draft is written into the stored list, since another tab may have stored its own there.
function persist(id: string) {
  const draft = draftOf(id);
  const list = stored().filter((other) => other.id !== id);
  if (draft && isKept(draft)) list.push(draft);
  storageBlocked.value = !save("drafts", list.length ? list : undefined);
  // Where storage is full, the stored copy is older than this one, and must not replace it.
  if (draft && isKept(draft) && !storageBlocked.peek()) shared.add(id);
  else shared.delete(id);
}

const replace = (next: CommentDraft) => {
  drafts.value = drafts.peek().map((draft) => (draft.id === next.id ? next : draft));
};

/** A draft with whatever another tab has done to it. The event that reports such a change can be late. */
export function latestDraft(id: string): CommentDraft | undefined {
  const own = draftOf(id);
  const latest = shared.has(id) && stored().find((draft) => draft.id === id);
  return own && latest ? { ...latest, open: own.open, capturing: own.capturing } : own;
}

export function addDraft(draft: CommentDraft): void {
  drafts.value = [...drafts.peek(), draft];
}

export function updateDraft(id: string, changes: Partial<CommentDraft>): void {
  const before = latestDraft(id);
  if (!before) return;
  const after = { ...before, ...changes };
  const keptBefore = shared.has(id) ? blobKeys(before) : [];
  // Whatever reacts to the change reads the stored draft.
  batch(() => {
    replace(after);
    persist(id);
  });
  const keptAfter = shared.has(id) ? blobKeys(after) : [];
  for (const key of keptBefore) if (!keptAfter.includes(key)) dropPicture(key);
  for (const key of keptAfter)
    if (!keptBefore.includes(key) && blobs.has(key)) keepPicture(key, blobs.get(key) as Blob);
}

export function newPicture(blob: Blob, source: DraftPicture["source"]): DraftPicture {
  const id = newId();
  blobs.set(id, blob);
  return { id, source };
}

export function removeDraft(id: string): void {
  const draft = latestDraft(id);
  for (const key of draft ? blobKeys(draft) : []) {
    blobs.delete(key);
    dropPicture(key);
  }
  drafts.value = drafts.peek().filter((other) => other.id !== id);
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

export async function restoreDrafts(): Promise<void> {
  for (const draft of stored()) {
    const { id, body } = draft;
    // A page that names its branch can reach no other.
    if (draftOf(id) || (shell.branch && isForOtherBranch(draft))) continue;
    const kept = await Promise.all(draft.pictures.map((picture) => blobOf(picture.id)));
    const pictures = draft.pictures.filter((_, index) => kept[index]);
    const open = !!draft.open && isHere(draft) && !composing.peek();
    shared.add(id);
    addDraft({ ...draft, capturing: false, open });
    if (draft.capturing || kept.includes(undefined)) updateDraft(id, { pictures, noPicture: PICTURE_LOST });
    if (!open && !body.trim()) removeDraft(id);
  }
}

/**
 * Follows what other tabs send, discard, rewrite or blur, so that no stale copy is left here to be sent. A draft that
 * was already missing from the `earlier` list went when the app cleared its storage, and is kept.
 */
export function followOtherTabs(earlier?: string): void {
  const ids = stored().map(({ id }) => id);
  const isGone = (id: string) => shared.has(id) && !ids.includes(id) && (earlier?.includes(id) ?? true);
  drafts.value = drafts.peek().flatMap(({ id }) => (isGone(id) ? [] : (latestDraft(id) ?? [])));
}
