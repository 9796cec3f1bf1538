import { signal } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { load, save } from "../launcher/storage.ts";
import { reviewedBranch, reviewedProject } from "./session.ts";
import { shell } from "./shell.ts";

export type UnsentKind = "reply" | "edit";

/** A reply or an edit that is being written. Only `body` and a reply's `draftId` were stored from the start. */
export interface UnsentWords {
  body: string;
  /** The route ignores a reply whose `draftId` it has seen. */
  draftId?: string | undefined;
  /** Each wording that was sent under `draftId` with no answer. One of them may have arrived. */
  tried?: string[] | undefined;
  /** The ids of the replies that the thread had before the first of those. */
  earlierReplies?: string[] | undefined;
  /** These say what the words were for, once their comment is gone. */
  number?: number | undefined;
  project?: string | undefined;
  branch?: string | undefined;
}

const STORED_KEY = /^maple:(?<kind>reply|edit):(?<id>.+)/;

/** What storage would not take, so that closing a thread loses nothing there either. */
const unstored = new Map<string, UnsentWords | undefined>();
/** Rises whenever any of the words change, in this tab or another. */
const changes = signal(0);
let followedUntil: AbortSignal | undefined;

/** Has a view drawn again when the words change. */
function follow(): number {
  if (followedUntil !== shell.signal) {
    followedUntil = shell.signal;
    const options = { signal: shell.signal };
    addEventListener("storage", ({ key }) => STORED_KEY.test(key ?? "") && changes.value++, options);
    addEventListener("pageshow", () => changes.value++, options);
  }
  return changes.value;
}

export function unsentWords(kind: UnsentKind, id: string): UnsentWords | undefined {
  follow();
  const key = `${kind}:${id}`;
  const words = unstored.has(key) ? unstored.get(key) : load<UnsentWords>(key);
  return typeof words?.body === "string" ? words : undefined;
}

/** Keeps words for a comment. With none, it drops those that were kept. */
export function keepWords(kind: UnsentKind, { id, number }: Pick<Comment, "id" | "number">, words?: UnsentWords): void {
  const key = `${kind}:${id}`;
  const kept = words && { number, project: reviewedProject(), branch: reviewedBranch(), ...words };
  if (save(key, kept)) unstored.delete(key);
  else unstored.set(key, kept);
  changes.value++;
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function allUnsentWords(): (UnsentWords & { kind: UnsentKind; id: string })[] {
  follow();
  const keys = new Set([...storedKeys(), ...[...unstored.keys()].map((key) => `maple:${key}`)]);
  return [...keys].sort().flatMap((key) => {
    const { kind, id } = (STORED_KEY.exec(key)?.groups ?? {}) as { kind?: UnsentKind; id?: string };
    if (!kind || !id) return [];
    const words = unsentWords(kind, id);
    return words?.body.trim() ? [{ ...words, kind, id }] : [];
  });
}
