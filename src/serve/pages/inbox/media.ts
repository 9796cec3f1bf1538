import { RecentMap } from "../../../github/index.ts";
import { attachmentsOf, type Comment } from "../../../review/comment.ts";
import type { Image } from "../../../stores/store.ts";
import type { Grant } from "../../access/grants.ts";
import type { Team } from "../../team.ts";
import { storeFor } from "../../visit.ts";

/** Long enough for a page's pictures to load. */
const REMEMBER_MS = 30_000;
const MAX_BRANCHES = 50;

/**
 * Gives pictures to those who may see them. A guest of one branch gets only that branch's, and to check that for each of
 * a page's thumbnails would read the whole branch twenty times. So a page leaves the keys that it found.
 */
export function inboxMedia(team: Team) {
  const found = new RecentMap<string, { keys: Set<string>; atMs: number }>(MAX_BRANCHES);
  const nameOf = ({ project, invitation }: Grant) => `${project.id} ${invitation?.branch}`;

  function wasJustFound(grant: Grant, key: string): boolean {
    const { keys, atMs = 0 } = found.get(nameOf(grant)) ?? {};
    return Boolean(keys?.has(key)) && Date.now() - atMs < REMEMBER_MS;
  }

  return {
    /** `comments` are those of the branch that the grant is for. */
    note(grant: Grant, comments: readonly Comment[]): void {
      if (grant.invitation?.branch === undefined) return;
      const keys = new Set(comments.flatMap(attachmentsOf).map(({ key }) => key));
      found.set(nameOf(grant), { keys, atMs: Date.now() });
    },

    async get(grants: Grant[], key: string): Promise<Image | undefined> {
      for (const grant of grants) {
        const onlyBranch = wasJustFound(grant, key) ? undefined : grant.invitation?.branch;
        const image = await storeFor(team, grant.project, onlyBranch).getPicture({ key });
        if (image) return image;
      }
      return undefined;
    },
  };
}
