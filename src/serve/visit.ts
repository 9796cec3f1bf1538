import { attachmentsOf } from "../review/comment.ts";
import type { Visit } from "../route/visit.ts";
import type { Store } from "../stores/store.ts";
import type { TeamCaller } from "./access/callers.ts";
import type { Project } from "./storage/registry.ts";
import type { Team } from "./team.ts";

export interface TeamVisit extends Visit {
  caller: TeamCaller;
}

/** The same store, giving only the pictures of one branch's comments. */
function withPicturesOf(store: Store, branch: string): Store {
  return {
    ...store,
    async getPicture(address) {
      const attachments = (await store.read(branch)).comments.flatMap(attachmentsOf);
      return attachments.some(({ key }) => key === address.key) ? store.getPicture(address) : undefined;
    },
  };
}

/** A project's store as a request reaches it. `onlyBranch` is set for a guest who was invited to one branch. */
export function storeFor({ storage, gateJobs }: Team, project: Project, onlyBranch?: string): Store {
  const own = storage.storeOf(project);
  const store = gateJobs && project.repository ? gateJobs.follow(project, own) : own;
  return onlyBranch === undefined ? store : withPicturesOf(store, onlyBranch);
}

export function visitOf(team: Team, caller: TeamCaller, stillAdmitted: () => Promise<boolean>): TeamVisit {
  const { project, user, onlyBranch } = caller;
  return {
    user,
    store: storeFor(team, project, onlyBranch),
    // The server serves no preview of its own: the script tag names the branch.
    served: {},
    requireApproval: team.settings.requireApproval,
    hasToken: !caller.pass,
    onlyBranch,
    stillAdmitted,
    warn: (warning) => team.log("warn", "change_incomplete", { project: project.id, warning }),
    caller,
  };
}
