import type { BranchSummary } from "../../../stores/store.ts";
import { type Grant, reaches } from "../../access/grants.ts";
import { presentable } from "../../failure.ts";
import type { Project } from "../../storage/registry.ts";
import type { Team } from "../../team.ts";
import { readBranch } from "./branch-review.ts";

/** The branches of a project that somebody may see. */
export interface Listing {
  project: Project;
  /** What cannot be read first, then what is open, then the latest. */
  branches: BranchSummary[];
  /** Why none of them could be read. */
  trouble?: string;
  /** By branch, how many comments have a guest's words that wait for this member. */
  held?: Map<string, number>;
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

/** The listing, with what waits for a member on its first branches. Each of those has to be read. */
export async function withHeld(team: Team, grant: Grant, listing: Listing, branches: number): Promise<Listing> {
  if (grant.invitation) return listing;
  const held = new Map<string, number>();
  for (const { branch } of listing.branches.slice(0, branches)) {
    // The branch's own page says why it cannot be read.
    const rows = (await readBranch(team, grant, branch).catch(() => undefined))?.rows ?? [];
    held.set(branch, new Set(rows.flatMap(({ comment, progress }) => (progress?.held ? comment.id : []))).size);
  }
  return { ...listing, held };
}
