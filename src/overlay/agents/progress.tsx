import type { Comment } from "../../review/comment.ts";
import { agents, nobodyListens, stageOf } from "../state/agents.ts";
import { useStyles } from "../ui/use-styles.ts";
import { HowToStart } from "./how-to-start.tsx";
import { StageLine } from "./stage-line.tsx";
import { agentStyles } from "./styles.ts";

/** How far an agent is with a thread's comment, and who is there to take one that waits. */
export function Progress({ comment }: { comment: Comment }) {
  useStyles(agentStyles);
  const stage = stageOf(comment);
  // The thread says what is held beside the words themselves.
  if (!stage || stage === "held") return null;
  const isWaiting = stage === "waiting";
  return (
    <div class="progress">
      <StageLine stage={stage} comment={comment} />
      {isWaiting && agents.value?.state === "listening" && (
        <p class="truncated muted">
          <bdi>{agents.value.name}</bdi> is listening
        </p>
      )}
      {isWaiting && nobodyListens() && (
        <details>
          <summary class="muted">No agent is listening</summary>
          <div class="help">
            <HowToStart />
          </div>
        </details>
      )}
    </div>
  );
}
