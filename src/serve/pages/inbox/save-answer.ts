import { isMapleError, MapleError } from "../../../review/error.ts";
import { act } from "../../../stores/store.ts";
import type { Team } from "../../team.ts";
import { storeFor } from "../../visit.ts";
import { actionsFor, changedMeanwhile, type InboxAnswer } from "./answer.ts";
import { findRow, type InboxBranch } from "./branch-review.ts";

interface Answering {
  review: InboxBranch;
  /** The comment's id or number. */
  name: string;
  answer: InboxAnswer;
  /** The id of the writer's session, under which a guest's allowance is counted. */
  session: string;
}

/** Writes through the same store as the route, so the quotas hold, and the gate and the notifications follow. */
export async function saveAnswer(team: Team, { review, name, answer, session }: Answering): Promise<void> {
  const { project, branch, user, invitation } = review;
  const row = findRow(review, name);
  if (!row && review.unreadable) {
    throw new MapleError("review_unreadable", {
      kind: "unavailable",
      problem: `Nothing was saved. ${review.unreadable}`,
      fix: "Send it again once the branch can be read.",
    });
  }
  if (!row) {
    throw new MapleError("not_found", {
      kind: "not_found",
      problem: "That comment is not on this branch, so nothing was saved. It may have been deleted.",
      fix: "Go back to the list of comments.",
    });
  }
  const actions = await actionsFor(row.comment, user, answer);
  if (actions.length === 0) return;
  try {
    const guest = invitation && { session, invitation: invitation.id };
    const store = storeFor(team, project, invitation?.branch, row.part.pull?.number, guest);
    const { warnings = [] } = await act(store, branch, user, actions);
    for (const warning of warnings) team.log("warn", "change_incomplete", { project: project.id, warning });
  } catch (error) {
    // The store words this for an agent.
    throw isMapleError(error) && error.code === "changed_meanwhile" ? changedMeanwhile(error) : error;
  }
}
