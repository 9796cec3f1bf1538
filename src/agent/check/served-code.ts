import { containsCommit, expandCommit } from "../../git/repository.ts";
import type { Comment } from "../../review/comment.ts";
import { sameCommit } from "../../review/commit.ts";
import type { SitePage } from "./site.ts";

/** False for a build from before a comment's fix, which still has the fault. */
export async function showsFix(
  root: string | undefined,
  { resolution }: Comment,
  commit: string | undefined,
): Promise<boolean> {
  if (!root || !commit || !resolution?.sha || !(await expandCommit(root, resolution.sha))) return true;
  return !(await containsCommit(root, resolution.sha, commit)) || containsCommit(root, commit, resolution.sha);
}

/** False for a deployment of other code, such as production, which never had this branch's faults. */
export async function showsBranch(
  root: string | undefined,
  head: string | undefined,
  comment: Comment,
  page: SitePage,
): Promise<boolean> {
  const shown = page.build?.commit;
  if (!shown)
    return !comment.anchor?.source || URL.parse(comment.context?.url ?? "")?.origin === new URL(page.url).origin;
  if (!root || !head || sameCommit(shown, head) || !(await expandCommit(root, shown))) return true;
  const isOlder =
    !!comment.commit && !sameCommit(shown, comment.commit) && (await containsCommit(root, comment.commit, shown));
  return !isOlder && ((await containsCommit(root, head, shown)) || containsCommit(root, shown, head));
}
