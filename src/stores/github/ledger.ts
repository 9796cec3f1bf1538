import { MAX_BODY_CHARS } from "../../github/comments.ts";
import type { Pull } from "../../github/pulls.ts";
import type { Review } from "../../review/comment.ts";
import { listed } from "../../review/filters.ts";
import { MAX_TEXT_CHARS } from "../../review/limits.ts";
import { seedFrom } from "../../review/seed.ts";
import { standingClaims } from "./claims.ts";
import { type Fence, type LedgerContent, writeFence } from "./fence.ts";
import { approvers, countOpen, table, withNumbers } from "./table.ts";

/** What a ledger's readable part speaks of, beyond its own content. */
export interface LedgerSetting {
  pull: Pull;
  /** The whole review, from every ledger. */
  review: Review;
}

/** Of each text in the table, the first of these that fits. The fence always has every word. */
export const USUAL_TEXT_CHARS = 300;
export const TEXT_CHARS = [MAX_TEXT_CHARS, 1000, USUAL_TEXT_CHARS, 60];

const MARKER = /\n\n<!-- maple:ledger ([0-9a-f]{12}) -->$/;
const markerFor = async (text: string) => `\n\n<!-- maple:ledger ${await seedFrom(text)} -->`;

export const heading = (review: Review) => `### Maple review: ${countOpen(review)}`;

/** Whether Maple wrote this comment and nobody has edited it since. Only such a one is redrawn or deleted. */
export async function isUntouched(body: string): Promise<boolean> {
  // Saving in GitHub's editor turns line ends into CRLF, even with no change.
  const whole = body.replaceAll("\r\n", "\n").trimEnd();
  const marker = MARKER.exec(whole);
  return marker !== null && marker[0] === (await markerFor(whole.slice(0, marker.index)));
}

function compose(content: LedgerContent, { pull, review }: LedgerSetting, rows: string, fence: string): string[] {
  const folded = (summary: string, ...parts: string[]) => [
    `<details><summary>${summary}</summary>`,
    ...parts,
    "</details>",
  ];
  if (content.archived) {
    return folded(
      "Maple review: earlier comments. The newest Maple comment has any later change to them.",
      rows,
      fence,
    );
  }
  const elsewhere = listed(review.comments).length - listed(content.comments).length;
  return [
    heading(review),
    rows,
    elsewhere > 0 ? `${elsewhere} more ${elsewhere === 1 ? "is" : "are"} in other Maple comments on this page.` : "",
    approvers(review, pull),
    ...folded("The same for agents. Deleting this comment deletes what it holds.", fence),
  ];
}

/** A whole ledger of ours, or undefined if even its fence is too long for GitHub. */
export async function drawWhole(content: LedgerContent, setting: LedgerSetting): Promise<string | undefined> {
  const fence = writeFence(content, setting.pull.head.ref);
  for (const maxChars of [...TEXT_CHARS, 0]) {
    const rows = maxChars ? table(withNumbers(content.comments, setting.review), setting.pull, maxChars) : "";
    const text = compose(content, setting, rows, fence).filter(Boolean).join("\n\n");
    const body = text + (await markerFor(text));
    if (body.length <= MAX_BODY_CHARS) return body;
  }
  return undefined;
}

/** The same with only the claims that stand, or else with none: they never take the room of a comment or a resolve. */
export async function drawLedger(content: LedgerContent, setting: LedgerSetting): Promise<string | undefined> {
  const claims = standingClaims(content.claims ?? [], setting.review);
  const withClaims = claims.length > 0 ? await drawWhole({ ...content, claims }, setting) : undefined;
  return withClaims ?? drawWhole({ ...content, claims: [] }, setting);
}

const COUNT_LINE = /^(\r?\n)+Maple: [\w ]+\. <!-- maple:count -->/;

/** A comment that holds somebody's own words, with only its fence and our line under that changed. It keeps no claims. */
export function replaceFence(
  body: string,
  old: Fence,
  content: LedgerContent,
  { pull, review }: LedgerSetting,
): string | undefined {
  const count = `Maple: ${countOpen(review)}. <!-- maple:count -->`;
  const after = body.slice(old.end).replace(COUNT_LINE, "");
  const fence = writeFence({ ...content, claims: [] }, pull.head.ref);
  const replaced = `${body.slice(0, old.start)}${fence}\n\n${count}${after}`;
  return replaced.length <= MAX_BODY_CHARS ? replaced : undefined;
}
