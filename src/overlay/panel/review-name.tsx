import { reviewedBranch, reviewedProject } from "../state/session.ts";
import { classNames } from "../ui/class-names.ts";

/** Whose review this is: the branch, after the project on a team server. */
export function ReviewName() {
  const name = [reviewedProject(), reviewedBranch()].filter(Boolean).join(" · ");
  return (
    <bdi class={classNames("truncated muted", reviewedProject() && "own-line")} title={name}>
      {name}
    </bdi>
  );
}
