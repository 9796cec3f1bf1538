/** @jsxImportSource hono/jsx */
import type { Author } from "../../../review/comment.ts";
import { awaitsAnswer, DISMISSED, isAdvice, LINT_ID } from "../../../review/filters.ts";
import { Ago } from "./ago.tsx";
import type { InboxRow } from "./branch-review.ts";
import { FILTERS, isOpenAdvice } from "./filters.ts";

const STATUS_NAMES = { open: "Open", resolved: "Resolved", needs_reverify: "Not fixed", orphaned: "Element gone" };
const WORK_NAMES: Record<string, string> = { working: "Agent is working", checking: "Agent is checking the fix" };

function Status({ comment }: InboxRow) {
  if (awaitsAnswer(comment)) return <span class="pill waits">{FILTERS.question.label}</span>;
  if (isOpenAdvice(comment)) return <span class="pill">Advice</span>;
  if (comment.status !== "resolved") return <span class="pill open">{STATUS_NAMES[comment.status]}</span>;
  const isDismissed = isAdvice(comment) && comment.resolution?.note === DISMISSED;
  return isDismissed ? <span class="pill">Dismissed</span> : <span class="pill done">{STATUS_NAMES.resolved}</span>;
}

export const HeldPill = () => <span class="pill waits">{FILTERS.held.label}</span>;

/** How a comment stands, and whose turn it is. */
export function Pills({ row }: { row: InboxRow }) {
  const { stage = "", agent, held } = row.progress ?? {};
  return (
    <span class="pills">
      <Status {...row} />
      {held && <HeldPill />}
      {WORK_NAMES[stage] && (
        <span class="pill" title={agent}>
          {WORK_NAMES[stage]}
        </span>
      )}
    </span>
  );
}

export const nameOf = (author: Author | undefined) => author?.name ?? "A reviewer";

/** What a name alone does not tell. A guest may type any name. */
export function roleOf(author: Author | undefined): string | undefined {
  if (author?.agent) return "agent";
  if (author?.provenance === "guest") return "guest";
  return author?.id === LINT_ID ? "check" : undefined;
}

export function Byline({ author, time }: { author: Author | undefined; time: string | undefined }) {
  const role = roleOf(author);
  return (
    <span class="byline">
      <bdi class="clipped">{nameOf(author)}</bdi>
      {role && <span class="muted small"> ({role}) </span>}
      <Ago time={time} />
    </span>
  );
}
