import { useState } from "preact/hooks";
import type { CommentDraft } from "../state/drafts.ts";
import { lazy } from "../ui/lazy.tsx";

const StepList = lazy(async () => (await import("./index.ts")).StepList);

/** What the reviewer did on the way here, which the agent will repeat unless it is dropped. */
export function Steps({ draft }: { draft: CommentDraft }) {
  const [isOpen, setOpen] = useState(false);
  const count = draft.context.steps?.length;
  if (!count) return null;
  return (
    <details class="steps" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Includes your last {count > 1 ? `${count} steps` : "step"}</summary>
      {isOpen && <StepList draft={draft} />}
    </details>
  );
}
