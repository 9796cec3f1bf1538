import type { BranchSummary } from "../../../stores/store.ts";
import { type Grant, reaches } from "../../access/grants.ts";
import { presentable } from "../../failure.ts";
import type { Project } from "../../storage/registry.ts";
import type { Team } from "../../team.ts";

/** The branches of a project that somebody may see. */
export interface Listing {
  project: Project;
  /** What cannot be read first, then what is open, then the latest. */
  branches: BranchSummary[];
  /** Why none of them could be read. */
  trouble?: string;
}

const urgencyOf = ({ unreadable, open }: BranchSummary) => (unreadable ? 2 : Number(open > 0));
const changedMs = ({ changedAt }: BranchSummary) => Date.parse(changedAt ?? "") || 0;

export async function listingOf({ storage, log }: Team, grants: [Grant, ...Grant[]]): Promise<Listing> {
  const [{ project }] = grants;
  try {
    const branches = (await storage.storeOf(project).branches())
      .filter(
        ({ branch, total, unreadable }) => (total > 0 || unreadable) && grants.some((grant) => reaches(grant, branch)),
      )
      .sort((a, b) => urgencyOf(b) - urgencyOf(a) || changedMs(b) - changedMs(a));
    return { project, branches };
  } catch (error) {
    return { project, branches: [], trouble: presentable(log, error).message };
  }
}
