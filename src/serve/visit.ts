import type { Review } from "../review/comment.ts";
import type { Visit } from "../route/visit.ts";
import type { MediaStore, Store } from "../stores/store.ts";
import type { Caller } from "./access/callers.ts";
import type { Project } from "./storage/registry.ts";
import type { Team } from "./team.ts";

export interface TeamVisit extends Visit {
  caller: Caller;
}

export function attachmentsOf({ comments }: Review) {
  return comments.flatMap(({ attachments = [], resolution }) => [...attachments, ...(resolution?.attachments ?? [])]);
}

/** A project's pictures, or only those of one branch's comments. */
export function mediaFor({ storage }: Team, project: Project, onlyBranch: string | undefined): MediaStore {
  const { store, media } = storage.reviews(project);
  if (onlyBranch === undefined) return media;
  const isAttached = async (key: string) =>
    attachmentsOf(await store.read(onlyBranch)).some((each) => each.key === key);
  return { ...media, get: async (key) => ((await isAttached(key)) ? media.get(key) : undefined) };
}

/** A project's store, with the gate told of each change. */
export function storeFor({ storage, gate }: Team, project: Project): Store {
  const { store } = storage.reviews(project);
  return gate && project.repository ? gate.follow(project, store) : store;
}

export function visitOf(team: Team, caller: Caller, stillAdmitted: () => Promise<boolean>): TeamVisit {
  const { project, user, onlyBranch } = caller;
  return {
    user,
    store: storeFor(team, project),
    media: mediaFor(team, project, onlyBranch),
    // The server serves no preview of its own: the script tag names the branch.
    served: {},
    requireApproval: team.settings.requireApproval,
    onlyBranch,
    stillAdmitted,
    caller,
  };
}
