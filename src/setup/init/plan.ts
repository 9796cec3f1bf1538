import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { MapleError, messageOf } from "../../review/error.ts";
import { BOM, CannotEdit, Damaged, readText, withoutBom } from "../edit/text.ts";

export interface FileChange {
  file: string;
  purposes: string[];
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

/** An edit that is left to the user. */
export interface ByHand {
  file: string;
  /** Completes a sentence that begins with the file's name. */
  reason: string;
  lines: string;
  /** Whether the file is broken, rather than just too unusual to edit safely. */
  damaged: boolean;
}

/** What `init` would do. Nothing is written until `applyPlan`. */
export interface InitPlan {
  changes: Map<string, FileChange>;
  byHand: ByHand[];
  /** Sentences for the user: what was skipped, and what is left to do. */
  notes: string[];
}

export const emptyPlan = (): InitPlan => ({ changes: new Map(), byHand: [], notes: [] });

interface Edit {
  file: string;
  purpose: string;
  /** Takes the text so far, which is empty for a new file. */
  edit(text: string): string;
  /** What the user should add by hand if `edit` fails. The default is the result of editing an empty file. */
  lines?: string;
}

export function planEdit(plan: InitPlan, { file, purpose, edit, lines }: Edit): void {
  try {
    const earlier = plan.changes.get(file);
    const before = earlier ? earlier.before : readText(file);
    const text = earlier?.after ?? before ?? "";
    const after = (text.startsWith(BOM) ? BOM : "") + edit(withoutBom(text));
    if (after === text) return;
    plan.changes.set(file, { file, purposes: [...(earlier?.purposes ?? []), purpose], before, after });
  } catch (error) {
    if (!(error instanceof CannotEdit)) throw error;
    plan.byHand.push({ file, reason: error.message, lines: lines ?? edit(""), damaged: error instanceof Damaged });
  }
}

/** Plans a new file. A file that already exists belongs to the user, and is never overwritten. */
export function planFile(plan: InitPlan, file: string, purpose: string, text: string): void {
  planEdit(plan, { file, purpose, edit: (existing) => existing || text });
}

export function applyPlan({ changes }: InitPlan): void {
  for (const { file, before, after } of changes.values()) {
    try {
      const now = readText(file);
      // One agent's folder may be a link to another's, so that this very file has just been written.
      if (now === after) continue;
      // The plan may have waited at a prompt while its files were open in an editor.
      if (now !== before) throw new Error("it has changed in the meantime");
      mkdirSync(dirname(file), { recursive: true });
      writeFileAtomic.sync(file, after);
    } catch (cause) {
      throw new MapleError("cannot_write", {
        problem: `${file} was not written (${messageOf(cause)}).`,
        fix: "Put that right and run `maple init` again: it goes on from where it stopped.",
        cause,
      });
    }
  }
}
