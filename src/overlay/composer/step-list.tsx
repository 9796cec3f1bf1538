import type { Step } from "../../review/context.ts";
import { type CommentDraft, updateDraft } from "../state/drafts.ts";
import { IconButton } from "../ui/icon.tsx";
import { useStyles } from "../ui/use-styles.ts";

const stepStyles = /* css */ `
.steps li {
  padding-left: 13px;
  color: var(--text);
}

.steps .icon {
  height: 26px;
}

.steps .link {
  margin-left: 13px;
}
`;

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

export function StepList({ draft: { id, context } }: { draft: CommentDraft }) {
  useStyles(stepStyles);
  const { steps = [], startUrl, ...rest } = context;
  const keep = (kept: Step[]) => updateDraft(id, { context: kept.length ? { ...context, steps: kept } : rest });
  return (
    <>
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
    </>
  );
}
