import { batch, computed, signal } from "@preact/signals";
import type { Typed } from "../../capture/typed.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import type { Attachment } from "../../review/comment.ts";
import type { CommentContext } from "../../review/context.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import type { DrawingMark } from "../composer/marks.ts";
import { load, save } from "../launcher/storage.ts";
import { dropPicture, keepPicture, keptPicture } from "./kept-pictures.ts";
import { newId } from "./new-id.ts";
import { isHere } from "./page.ts";
import { isForOtherBranch, me, reviewedProject } from "./session.ts";
import { shell } from "./shell.ts";

export interface DraftPicture {
  id: string;
  source: "capture" | "offered";
  drawnOn?: boolean;
  /** Set on the picture of the page as suggested. */
  suggested?: Attachment["suggested"];
  /** A drawing that is not part of the picture yet. It may hold a blur, so the picture is not sent while it has one. */
  marks?: DrawingMark[] | undefined;
  /** Set once the reviewer is done with the marks. `linePx` is the width of their lines, in the picture's pixels. */
  finished?: { linePx: number } | undefined;
  /** Set once uploaded, so that a retry does not upload it again. */
  attachment?: Attachment;
  uploadedAtMs?: number;
  /** Why the server had no room for it at the last try. The words then go without it. */
  refused?: string | undefined;
}

/** The latest send of a draft, which may have arrived although its answer has not. */
export interface SendAttempt {
  body: string;
  /** Differs once a picture, a step or a suggestion has been added, changed or removed. */
  included: string;
  /** See `DraftMark`. */
  version?: number;
}

export interface CommentDraft {
  /** Also the `draftId`, by which the route knows a retry. */
  id: string;
  /** On a team server, once the page knows which that is. */
  project?: string | undefined;
  /** Drafts for several branches can meet in one origin's storage, on localhost above all. */
  branch?: string | undefined;
  /** The build that it was written on, where the page says which that is. */
  commit?: string | undefined;
  /** The id of a comment whose pin it is the new place for. It then has no words, and is never stored. */
  moves?: string;
  body: string;
  anchor: Anchor;
  context: CommentContext;
  /** As the page has them. What was blurred or typed is taken out when they are sent. */
  suggestions?: Suggestion[] | undefined;
  pictures: DraftPicture[];
  /** Set once the reviewer has removed the picture of the page as suggested. */
  withoutSuggestedPicture?: boolean | undefined;
  /** The areas of the screenshot that are blurred, in the viewport's pixels. */
  blurred?: Box[];
  /** What the reviewer had typed. It is never sent, and is kept out of a public repository. */
  typed?: Typed;
  /** The keys of all pictures that have been uploaded for it. */
  uploaded?: string[];
  attempt?: SendAttempt | undefined;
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

/** The drafts that were sent or discarded here. A tab that has not heard of that yet may store one of them again. */
const ended = new Set<string>();

/** Pictures that are on their way into a draft, by draft. It is neither sent nor dropped before they are in. */
export const attaching = new Map<string, Promise<void>>();

export const isBeingDrawnOn = ({ marks }: DraftPicture) => !!marks?.length;

/** Whether the reviewer has attached a picture, or drawn on it. */
export const isOwnWork = (picture: DraftPicture) =>
  picture.source === "offered" || picture.drawnOn || isBeingDrawnOn(picture);

/** Whether the reviewer has written, suggested, drawn or attached anything, or tried to send it. */
export const hasWork = ({ id, body, suggestions, pictures, attempt }: CommentDraft) =>
  !!(body.trim() || suggestions?.length || attempt) || attaching.has(id) || pictures.some(isOwnWork);

const isKept = (draft: CommentDraft) => shared.has(draft.id) || (hasWork(draft) && !draft.moves);

/** The keys of a draft's blobs: its pictures, and under its own id the words that its screenshot shows. */
export const blobKeys = ({ id, pictures }: CommentDraft) => [id, ...pictures.map((picture) => picture.id)];

/** Another tab stores its draft at once, and the draft's new picture a moment later. */
export const OTHER_TAB_LAG_MS = 300;

export async function blobOf(key: string): Promise<Blob | undefined> {
  let blob = blobs.get(key) ?? (await keptPicture(key));
  blob ??= await new Promise((later) => setTimeout(later, OTHER_TAB_LAG_MS)).then(() => keptPicture(key));
  if (blob) blobs.set(key, blob);
  return blob;
}

const keepBlobs = (keys: string[]) =>
  Promise.all(keys.filter((key) => blobs.has(key)).map((key) => keepPicture(key, blobs.get(key) as Blob)));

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
  const after = { ...before, project: before.project ?? reviewedProject(), ...changes };
  const keptBefore = shared.has(id) ? blobKeys(before) : [];
  // Whatever reacts to the change reads the stored draft.
  batch(() => {
    replace(after);
    persist(id);
  });
  const keys = blobKeys(after);
  for (const key of blobKeys(before)) if (!keys.includes(key)) dropPicture(key);
  if (shared.has(id)) keepBlobs(keys.filter((key) => !keptBefore.includes(key)));
}

export function newPicture(blob: Blob, source: DraftPicture["source"]): DraftPicture {
  const id = newId();
  blobs.set(id, blob);
  return { id, source };
}

/**
 * A picture that the reviewer made is stored before it shows, so that no reload can lose one that was seen. If it is the
 * first work in its draft, the screenshot is stored with it.
 */
export async function keepNewPicture(id: string, blob: Blob, source: DraftPicture["source"]): Promise<DraftPicture> {
  const picture = newPicture(blob, source);
  const draft = draftOf(id);
  if (draft?.moves) return picture;
  await keepBlobs([picture.id, ...(draft && !shared.has(id) ? blobKeys(draft) : [])]);
  return picture;
}

export function removeDraft(id: string): void {
  const draft = latestDraft(id);
  for (const key of draft ? blobKeys(draft) : []) {
    blobs.delete(key);
    dropPicture(key);
  }
  ended.add(id);
  drafts.value = drafts.peek().filter((other) => other.id !== id);
  persist(id);
}

/** Closes the composer. A draft with work in it is held, never thrown away. */
export function closeComposer(): void {
  const draft = composing.peek();
  if (draft && hasWork(draft) && !draft.moves) updateDraft(draft.id, { open: false });
  else if (draft) removeDraft(draft.id);
}

export function openDraft(id: string): void {
  if (composing.peek()?.id === id) return;
  batch(() => {
    closeComposer();
    updateDraft(id, { open: true });
  });
}

/** Projects can share an origin, and so its storage. Where either is unknown, a draft goes by the page it was made on. */
function isOfThisProject(draft: CommentDraft): boolean {
  const project = reviewedProject();
  if (draft.project && project) return draft.project === project;
  const mayBeAnothers = draft.project ?? shell.project ?? me.peek()?.team?.restsOnChoice;
  return !mayBeAnothers || isHere(draft);
}

/**
 * Follows what other tabs begin, send, discard, rewrite or blur, so that no stale copy is left here to be sent. A draft
 * that was already missing from the `earlier` list went when the app cleared its storage, and is kept.
 */
export function followOtherTabs(earlier?: string): void {
  for (const { id } of stored()) if (ended.has(id)) persist(id);
  const all = stored();
  const isGone = (id: string) =>
    shared.has(id) && !all.some((each) => each.id === id) && (earlier?.includes(id) ?? true);
  // A page that names its branch can reach no other.
  const added = all.filter(
    (draft) => !draftOf(draft.id) && isOfThisProject(draft) && !(shell.branch && isForOtherBranch(draft)),
  );
  for (const { id } of added) shared.add(id);
  drafts.value = [
    ...drafts.peek().flatMap(({ id }) => (isGone(id) ? [] : (latestDraft(id) ?? []))),
    ...added.map((draft) => ({ ...draft, open: false, capturing: false })),
  ];
}

/** Takes up the stored drafts after a page load, and returns to the one that was being written here. */
export function restoreDrafts(): void {
  followOtherTabs("");
  for (const draft of stored().filter(isOfThisProject)) {
    const { id } = draft;
    if (draft.capturing && !draftOf(id)?.capturing) updateDraft(id, { noPicture: PICTURE_LOST });
    // This is not stored, since a write could cross one from a tab that is sending the draft.
    if (shell.hadDrafts && draft.open && isHere(draft) && !composing.peek())
      replace({ ...(draftOf(id) ?? draft), open: true });
  }
}
