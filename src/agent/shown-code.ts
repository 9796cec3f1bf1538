import { checkoutId } from "../git/checkout-id.ts";
import { hasOtherWorktrees } from "../git/repository.ts";
import { type TreeState, type TreeWatch, watchTree } from "../git/working-tree.ts";
import type { ReplayTarget } from "../replay/address.ts";
import type { ServedBuild } from "../replay/page/build.ts";
import { sameCommit } from "../review/commit.ts";
import { oneLine } from "../review/describe.ts";

/** Which code a page showed. With neither `tree` nor `built`, that is not known exactly. */
export interface ShownCode {
  /** The commit that the page named, or that its working tree was on. */
  commit?: string | undefined;
  uncommitted?: true | undefined;
  /** Set for a dev server whose working tree stood still while the page was open. */
  tree?: TreeState;
  /** Set for a build of a commit and nothing else. */
  built?: string | undefined;
  /** Whether the page came from one of the working trees. */
  isLive?: true;
  /** Why a local server's picture cannot be held against a commit. */
  doubt?: string;
}

export interface CodeWatch {
  shownBy(build: ServedBuild): Promise<ShownCode>;
  end(): Promise<unknown>;
}

const ELSEWHERE = "that server runs in another checkout. Start one in yours.";
const UNNAMED =
  "that server does not say which of the repository's worktrees it serves. Use an address that has Maple's overlay.";

function ofBuild({ commit: named, uncommitted }: ServedBuild): ShownCode {
  const commit = /^[0-9a-f]{7,64}$/.exec(named ?? "")?.[0];
  if (!uncommitted) return { commit, built: commit };
  return { commit, uncommitted, doubt: "that build was made with uncommitted edits." };
}

async function ofTree({ state, writtenSince }: TreeWatch): Promise<ShownCode> {
  const uncommitted = Object.keys(state.edits).length > 0 || undefined;
  const live = { commit: state.head, uncommitted, isLive: true } as const;
  const written = oneLine((await writtenSince()).join(", "), 200);
  if (written) return { ...live, doubt: `files changed while the page was open (${written}). View it again.` };
  return { ...live, tree: state };
}

/** Call this before the page opens. `roots` are the worktrees that a dev server may be serving. */
export async function watchCode(target: ReplayTarget, roots: string[]): Promise<CodeWatch> {
  const watched = target.local ? [...new Set(roots)] : [];
  const [watches, isAmbiguous] = await Promise.all([
    Promise.all(watched.map(watchTree)),
    watched[0] && hasOtherWorktrees(watched[0]),
  ]);

  async function shownBy(build: ServedBuild): Promise<ShownCode> {
    // A server on this machine may also serve an old build, or stand in front of a deployed one.
    if (!target.local || build.saidBy === "stamp") return ofBuild(build);
    if (build.isStatic) return {};
    if (build.checkout) {
      const watch = watches[watched.map(checkoutId).indexOf(build.checkout)];
      return watch ? ofTree(watch) : { commit: ofBuild(build).commit, doubt: ELSEWHERE };
    }
    const [watch] = watches;
    if (!watch || (build.saidBy && !sameCommit(build.commit, watch.state.head))) return ofBuild(build);
    if (!isAmbiguous) return ofTree(watch);
    return { doubt: UNNAMED };
  }
  return { shownBy, end: () => Promise.all(watches.map((watch) => watch?.end())) };
}
