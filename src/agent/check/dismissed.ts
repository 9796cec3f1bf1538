import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import type { CheckFinding } from "../../check/finding.ts";
import { recognise } from "../../check/recognise.ts";
import type { Comment } from "../../review/comment.ts";
import { sourceOf } from "../../review/describe.ts";
import { MapleError, messageOf } from "../../review/error.ts";
import { DISMISSED, isAdvice } from "../../review/filters.ts";
import { tracesSchema } from "../../review/finding.ts";
import { check } from "../../review/parse.ts";
import { parseSource } from "../../review/source.ts";
import { isTrusted } from "../../review/trusted.ts";
import type { Checkout } from "../session.ts";
import { type FindingPin, pinsAmong, wasResolvedByLint } from "./pinned.ts";

/** It is committed, so that it holds on every branch and in CI. */
export const DISMISSED_FILE = "maple-dismissed.json";

const dismissalSchema = z.looseObject({
  id: z.string(),
  rule: z.string(),
  message: z.optional(z.string()),
  where: z.optional(z.string()),
  traces: tracesSchema,
});

export type Dismissal = z.infer<typeof dismissalSchema>;

const dismissedFile = (checkout: Checkout) => join(checkout.root() ?? checkout.folder, DISMISSED_FILE);

function unreadable(file: string, why: string): MapleError {
  const fix = "Mend it, or restore it from git. It is a JSON list that `maple check --dismiss <id>` adds to.";
  return new MapleError("bad_dismissed_file", { kind: "invalid", problem: `${file} cannot be read: ${why}.`, fix });
}

export async function readDismissals(checkout: Checkout): Promise<Dismissal[]> {
  const file = dismissedFile(checkout);
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw unreadable(file, messageOf(error));
  });
  const text = bytes ? new TextDecoder().decode(bytes) : "";
  if (!text.trim()) return [];
  if (text.includes("\0")) throw unreadable(file, "it is in UTF-16, and must be in UTF-8");
  if (/^<{7} /m.test(text)) throw unreadable(file, "it has a merge conflict");
  const errors: ParseError[] = [];
  const json = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    throw unreadable(
      file,
      `line ${text.slice(0, error.offset).split("\n").length} is not JSON (${printParseErrorCode(error.error)})`,
    );
  }
  const list = check(z.array(dismissalSchema), json);
  if (!list.ok) throw unreadable(file, list.problem);
  return list.value;
}

export async function addDismissals(checkout: Checkout, added: Dismissal[]): Promise<void> {
  const earlier = await readDismissals(checkout);
  const isNew = ({ id, traces }: Dismissal) =>
    !earlier.some((each) => each.id === id && each.traces.exact[0] === traces.exact[0]);
  await writeFileAtomic(dismissedFile(checkout), `${JSON.stringify([...earlier, ...added.filter(isNew)], null, 2)}\n`);
}

/** The findings on whose pins a member pressed "Dismiss". That holds for the pins' branch. */
function dismissedByPin(comments: readonly Comment[]): FindingPin[] {
  return pinsAmong(comments).filter(({ comment }) => {
    const { by, note } = comment.resolution ?? {};
    const isMembers = !wasResolvedByLint(comment) && !by?.agent && isTrusted(by);
    return comment.status === "resolved" && isAdvice(comment) && note === DISMISSED && isMembers;
  });
}

/** The findings that are dismissed in the file or by a pin. One that is only alike, and in another file, is not. */
export function dismissedAmong<Found extends CheckFinding>(
  found: Found[],
  dismissals: Dismissal[],
  comments: readonly Comment[],
): Set<Found> {
  const byPin = dismissedByPin(comments).map(({ traces, comment }) => ({ traces, where: sourceOf(comment.anchor) }));
  const matches = [...recognise(found, [...dismissals, ...byPin])].filter(([{ traces, anchor }, records]) =>
    records.some((record) => {
      const [then, now] = [record.where, sourceOf(anchor)].map((source) => parseSource(source)?.path);
      return !then || !now || then === now || record.traces.exact.some((trace) => traces.exact.includes(trace));
    }),
  );
  return new Set(matches.map(([finding]) => finding));
}
