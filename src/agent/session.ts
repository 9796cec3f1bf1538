import { assertBranch, DEFAULT_BRANCH } from "../review/branch-name.ts";
import type { Author } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";
import type { Attendance } from "./presence/attendance.ts";

/** A folder of source code, which need not be in git. */
export interface Checkout {
  folder: string;
  /** The top of the worktree that holds the folder. Undefined outside git. */
  root(): string | undefined;
  /** The top of the worktree that has a branch checked out, else `root`. */
  worktreeOf(branch: string): Promise<string | undefined>;
  /** The branch that is worked on at this moment, if there is one. The store knows whose review that has. */
  branch(): string | undefined;
}

/** What the tools need of an agent's place on the boards. */
export type Claimant = Pick<Attendance, "agent" | "present" | "claim">;

export interface StoreAndUser {
  store: Store;
  /** The person whose machine or token this is. */
  user(): Promise<Author>;
}

/** One resolve of a comment. Its time tells it from a later resolve with the same commit. */
export interface ResolveRef {
  id: string;
  branch: string;
  at: string;
}

/** All that the tools work with. It holds no variables and no settings, so a server can make one for each caller. */
export interface ToolSession extends StoreAndUser {
  /** Without one, answers have no source code, and mention no tool or command that needs a checkout. */
  checkout?: Checkout | undefined;
  /** The branch under review, where there is no checkout to take it from. */
  branch?: string | undefined;
  /** Set for an agent that claims the comments it reads. */
  attendance?: Claimant | undefined;
  /** Set where the agent edits a copy of the checkout, so that uncommitted edits here are never its fix. */
  editsACopy?: boolean;
  /** Logs what went wrong beside a change that was saved. The answer has it as a hint too. */
  warn?(warning: string): void;
  /** Has a resolve's "after" picture attached by a process that outlives this one. */
  attachLater?(resolve: ResolveRef): void;
}

/** The branch that a call names, else the one under review, else where reviews go when git has none. */
export function branchOfCall({ checkout, branch }: ToolSession, named?: string): string {
  const chosen = named || (checkout ? checkout.branch() || DEFAULT_BRANCH : branch);
  if (chosen) return assertBranch(chosen);
  throw new MapleError("no_branch", {
    kind: "invalid",
    problem: "The call names no branch, and there is no checkout here to take one from.",
    fix: "Pass the branch that you are working on.",
  });
}
