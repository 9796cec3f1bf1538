import { attachmentsOf } from "../review/comment.ts";
import type { Visit } from "../route/visit.ts";
import type { Store } from "../stores/store.ts";
import type { TeamCaller } from "./access/callers.ts";
import type { InvitedGuest } from "./quota/guest-allowance.ts";
import type { Project } from "./storage/registry.ts";
import type { Team } from "./team.ts";

export interface TeamVisit extends Visit {
  caller: TeamCaller;
}

/** The same store, giving only the pictures of one branch's comments, as `holder` has them. */
function withPicturesOf(store: Store, branch: string, holder: Store): Store {
  return {
    ...store,
    async getPicture(address) {
      const attachments = (await holder.read(branch)).comments.flatMap(attachmentsOf);
      return attachments.some(({ key }) => key === address.key) ? store.getPicture(address) : undefined;
    },
  };
}

/** The pull request's number in a query, if it is one. */
export const pullNumberIn = (query: string | undefined) =>
  query && /^[1-9]\d{0,9}$/.test(query) ? Number(query) : undefined;

/**
 * A project's store as a request reaches it. `onlyBranch` is set for a guest who was invited to one branch, and
 * `pullRequest` where the request says which it is about. What a `guest` writes also counts against their allowance.
 */
export function storeFor(
  team: Team,
  project: Project,
  onlyBranch?: string,
  pullRequest?: number,
  guest?: InvitedGuest,
): Store {
  const { storage, reviews, gateJobs, notices } = team;
  const own = notices.follow(project, storage.withinQuotas(reviews.storeOf(project, pullRequest), project, guest));
  const store = gateJobs && project.repository ? gateJobs.follow(project, own, pullRequest) : own;
  return onlyBranch === undefined ? store : withPicturesOf(store, onlyBranch, storage.storeOf(project, pullRequest));
}

export function visitOf(
  team: Team,
  caller: TeamCaller,
  pullRequest: number | undefined,
  stillAdmitted: () => Promise<boolean>,
): TeamVisit {
  const { project, user, onlyBranch, pass } = caller;
  const guest = pass?.invitation ? { session: pass.session, invitation: pass.invitation } : undefined;
  return {
    user,
    store: storeFor(team, project, onlyBranch, pullRequest, guest),
    // The server serves no preview of its own: the script tag names the branch.
    served: { project: project.id },
    requireApproval: team.settings.requireApproval,
    hasToken: !caller.pass,
    onlyBranch,
    stillAdmitted,
    warn: (warning) => team.log("warn", "change_incomplete", { project: project.id, warning }),
    caller,
  };
}
