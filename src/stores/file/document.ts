import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { approvalSchema, commentSchema, type Review } from "../../review/comment.ts";
import { MapleError, messageOf } from "../../review/error.ts";
import { check } from "../../review/parse.ts";
import { conforms } from "./conforms.ts";
import { branchFolders, COMMENTS_FILE } from "./folder.ts";

const documentSchema = z.looseObject({
  version: z.literal(1),
  comments: z.array(commentSchema),
  approvals: z.optional(z.array(approvalSchema)),
});

/** A `comments.json`, with whatever else it holds. */
export type ReviewDocument = Review & { version: 1 };

function damaged(file: string, why: string, fix = "Repair it, or move it aside to start an empty review."): MapleError {
  return new MapleError("store_damaged", { problem: `${file} cannot be read: ${why}. It was left as it is.`, fix });
}

/** Zod is asked only to explain a file that the quick pass refuses, which keeps it off the Stop hook's usual path. */
function checkDocument(value: unknown, file: string): z.infer<typeof documentSchema> {
  if (conforms(documentSchema, value)) return value as z.infer<typeof documentSchema>;
  const parsed = check(documentSchema, value);
  if (!parsed.ok) throw damaged(file, parsed.problem);
  return parsed.value;
}

export function parseDocument(bytes: Uint8Array, file: string): ReviewDocument {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged(file, `it is not valid JSON (${error.message})`);
    throw damaged(file, "it is not UTF-8 text", "Save it again with the encoding UTF-8.");
  }
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > 1) {
    throw damaged(file, `it has version ${version}, from a newer Maple than this one`, "Upgrade maple-loop.");
  }
  const document = checkDocument(value, file);
  return { ...document, approvals: document.approvals ?? [] };
}

export function formatDocument(document: ReviewDocument): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}

/** Synchronous, since parsing takes longer than reading does, and Node's threads take longer still to start. */
function readBytes(file: string): Uint8Array | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw damaged(file, messageOf(error), "Check that it is a file, and that this user may read it.");
  }
}

export async function readDocument(file: string): Promise<ReviewDocument> {
  const bytes = readBytes(file);
  return bytes ? parseDocument(bytes, file) : { version: 1, comments: [], approvals: [] };
}

/** The comments of all branches, and the first failure to read a file. */
export async function readEveryFolder(home: string) {
  const folders = await branchFolders(home);
  const results = await Promise.allSettled(folders.map((folder) => readDocument(join(folder, COMMENTS_FILE))));
  return {
    comments: results.flatMap((result) => (result.status === "fulfilled" ? result.value.comments : [])),
    failure: results.find((result) => result.status === "rejected"),
  };
}
