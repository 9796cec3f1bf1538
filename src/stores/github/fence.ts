import * as z from "zod/mini";
import { approvalSchema, commentSchema, type Review } from "../../review/comment.ts";
import { check, type Parsed } from "../../review/parse.ts";
import { type ClaimEntry, parseClaims } from "./claims.ts";

/** What one ledger stores. */
export interface LedgerContent extends Review {
  /** The original Maple neither reads nor deletes an archive. */
  archived: boolean;
  /** Which agent is working on which comment. They are no part of the review. */
  claims?: ClaimEntry[] | undefined;
  /** Fields at the top level that this version does not know. */
  unknown?: Record<string, unknown>;
}

export interface Fence {
  /** Where it lies in the comment, from its opening line to the end of its closing one. */
  start: number;
  end: number;
  archived: boolean;
  json: string;
}

const documentSchema = z.looseObject({
  version: z.literal(1),
  comments: z.array(commentSchema),
  approvals: z.optional(z.array(approvalSchema)),
});

// Not the `m` flag: it also starts a line at U+2028, which Markdown does not.
const OPENING = /(?<=^\uFEFF?|\n)```(archived-)?maple[ \t]*(?=\r?\n|$)/;
const CLOSING = /\n`{3,}/;

/** A comment's first fence. One that does not start its line, such as a quoted one, is only text. */
export function findFence(body: string): Fence | undefined {
  const opening = OPENING.exec(body);
  if (!opening) return undefined;
  const from = opening.index + opening[0].length;
  const rest = body.slice(from);
  const closing = CLOSING.exec(rest);
  const json = rest.slice(0, closing?.index);
  const end = from + json.length + (closing?.[0].length ?? 0);
  return { start: opening.index, end, archived: Boolean(opening[1]), json };
}

/** Its records belong to the pull request, so they take `branch`: the branch may have been renamed since. */
export function parseFence({ json, archived }: Fence, branch: string): Parsed<LedgerContent> {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return { ok: false, problem: "its fence does not hold valid JSON" };
  }
  if (z.object({ version: z.number().check(z.gt(1)) }).safeParse(value).success) {
    return { ok: false, problem: "a newer Maple wrote it, so this one needs updating" };
  }
  const parsed = check(documentSchema, value);
  if (!parsed.ok) return parsed;
  const { version, branch: _branch, comments, approvals = [], claims, ...unknown } = parsed.value;
  const onBranch = <T>(record: T) => ({ ...record, branch });
  return {
    ok: true,
    value: {
      archived,
      unknown,
      ...(claims !== undefined && { claims: parseClaims(claims) }),
      comments: comments.map(onBranch),
      approvals: approvals.map(onBranch),
    },
  };
}

/** JSON that no reader can take for a fence or for several lines. The original finds a fence anywhere in a comment. */
export function fenceJson(value: unknown): string {
  return JSON.stringify(value)
    .replace(/`{3,}/g, (run) => run.replaceAll("```", "``\\u0060"))
    .replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`);
}

export function writeFence(
  { archived, unknown, comments, approvals, claims = [] }: LedgerContent,
  branch: string,
): string {
  const optional = { ...(approvals.length > 0 && { approvals }), ...(claims.length > 0 && { claims }) };
  const document = { ...unknown, ...optional, branch, comments, version: 1 };
  return `\`\`\`${archived ? "archived-" : ""}maple\n${fenceJson(document)}\n\`\`\``;
}
