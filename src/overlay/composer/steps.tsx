import type { Step } from "../../review/context.ts";
import { type CommentDraft, updateDraft } from "../state/drafts.ts";
import { IconButton } from "../ui/icon.tsx";

function describeStep({ action, label, value }: Step): string {
  const on = label ? `“${label}”` : "an element";
  const given = value === undefined ? "something private" : `“${value}”`;
  const sentences: Record<string, string> = {
    click: `Clicked ${on}`,
    hover: `Hovered over ${on}`,
    type: `Typed ${given} in ${on}`,
    select: `Chose ${given} in ${on}`,
    check: `${value === "false" ? "Unticked" : "Ticked"} ${on}`,
    press: `Pressed ${value}`,
    navigate: `Went to ${value}`,
  };
  return sentences[action] ?? action;
}

/** What the reviewer did on the way here, which the agent will repeat unless it is dropped. */
export function Steps({ draft: { id, context } }: { draft: CommentDraft }) {
  const { steps = [], startUrl, ...rest } = context;
  if (!steps.length) return null;
  const keep = (kept: Step[]) => updateDraft(id, { context: kept.length ? { ...context, steps: kept } : rest });
  return (
    <details class="steps">
      <summary>Includes your last {steps.length > 1 ? `${steps.length} steps` : "step"}</summary>
      <ol>
        {steps.map((step, index) => (
          <li key={step} class="row">
            <bdi class="truncated">{describeStep(step)}</bdi>
            <IconButton name="close" label={`Drop step ${index + 1}`} onClick={() => keep(steps.toSpliced(index, 1))} />
          </li>
        ))}
      </ol>
      <button type="button" class="link" onClick={() => keep([])}>
        Drop all steps
      </button>
    </details>
  );
}
