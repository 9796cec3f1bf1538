import { reviewedBranch, reviewedProject } from "../state/session.ts";

/** Whose review this is: the branch, after the project on a team server. */
export function ReviewName() {
  const name = [reviewedProject(), reviewedBranch()].filter(Boolean).join(" · ");
  return (
    <bdi class="truncated muted" title={name}>
      {name}
    </bdi>
  );
}
