import { useLayoutEffect } from "preact/hooks";
import type { Comment } from "../../review/comment.ts";
import { isTellingOutlook, STAGES, stageOf } from "../state/agents.ts";
import { dockIs } from "../state/view.ts";
import { Icon } from "./icon.tsx";
import { useStyles } from "./use-styles.ts";

const activityStyles = /* css */ `
.notice.activity {
  gap: 8px;
  pointer-events: none;
}
`;

/** What an agent is doing with a comment that it has claimed. That is newer news than whether one is listening. */
export function ActivityNotice({ comment }: { comment: Comment }) {
  useStyles(activityStyles);
  const stage = stageOf(comment);
  useLayoutEffect(() => {
    isTellingOutlook.value = false;
  }, [comment.id]);
  if (!stage || dockIs("away")) return null;
  return (
    <div class="notice activity">
      <Icon name={stage} />
      <span>{STAGES[stage]}</span> <span class="muted">Comment {comment.number}</span>
    </div>
  );
}
