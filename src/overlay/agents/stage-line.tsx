import type { Comment } from "../../review/comment.ts";
import type { WorkStage } from "../../review/wire.ts";
import { agents, STAGES, stageOf } from "../state/agents.ts";
import { Icon } from "../ui/icon.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { heldKeysOf } from "./held-parts.ts";
import { agentStyles } from "./styles.ts";

export function StageLine({ stage, comment }: { stage: WorkStage; comment: Comment }) {
  useStyles(agentStyles);
  const agent = stage !== "held" && agents.value?.progress[comment.id]?.agent;
  return (
    <span class={`stage row ${stage}`}>
      <Icon name={stage} />
      <span>{STAGES[stage]}</span>
      {agent && <bdi class="truncated muted">{agent}</bdi>}
    </span>
  );
}

/** A comment's stage in a list. A guest's reply can be held while an agent has the rest, so there may be two lines. */
export function StageLines({ comment }: { comment: Comment }) {
  const stage = stageOf(comment);
  return (
    <>
      {stage && stage !== "held" && <StageLine stage={stage} comment={comment} />}
      {heldKeysOf(comment).length > 0 && <StageLine stage="held" comment={comment} />}
    </>
  );
}
