import { readFileSync } from "node:fs";
import { messageOf } from "../../review/error.ts";

/** Why a file has to be edited by hand. The message completes a sentence that begins with the file's name. */
export class CannotEdit extends Error {}

/** A file that its own program cannot read either. */
export class Damaged extends CannotEdit {}

const MAX_FILE_BYTES = 32 * 1024 * 1024;

export const BOM = "\uFEFF";

/** A file's text with its byte-order mark, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new Damaged(`cannot be read (${messageOf(error)})`);
  }
  if (bytes.length > MAX_FILE_BYTES) throw new Damaged("is larger than 32 MiB");
  try {
    // Fatal, because writing back what was decoded loosely would destroy the characters that were not understood.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Damaged("is not saved as UTF-8");
  }
}

export const withoutBom = (text: string) => (text.startsWith(BOM) ? text.slice(1) : text);

export const lineEnding = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

/** One step of the file's indentation. Lines that start with `*` are skipped, since a block comment adds a space. */
export const indentUnit = (text: string) => /^[ \t]+(?=[^\s*])/m.exec(text)?.[0] ?? "  ";

export function indentAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? "";
}

export const lineAt = (text: string, offset: number) => text.slice(0, offset).split(/\r\n?|\n/).length;

export interface TextSpan {
  start: number;
  end: number;
}

export interface TextSplice extends TextSpan {
  text: string;
}

export const insertAt = (offset: number, text: string): TextSplice => ({ start: offset, end: offset, text });

/** Applies splices that do not overlap, writing their newlines as the file does. */
export function splice(text: string, splices: readonly TextSplice[]): string {
  const eol = lineEnding(text);
  let result = text;
  // Working from the end keeps the offsets of the remaining splices right.
  for (const edit of splices.toSorted((a, b) => a.start - b.start).reverse()) {
    result = result.slice(0, edit.start) + edit.text.replaceAll("\n", eol) + result.slice(edit.end);
  }
  return result;
}
