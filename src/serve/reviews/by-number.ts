import { holdsGate } from "../../review/filters.ts";
import { noteExpiry, noteId } from "../gate-jobs/notes.ts";
import type { Project, Registry } from "../storage/registry.ts";
import type { Sorter } from "./sorter.ts";
import { filterReview } from "./sorting.ts";

/**
 * Sorts by the number that a caller gives, for a server that cannot ask GitHub. It cannot tell a pull request that was
 * replaced from one that was merged or is a fork's, so an earlier review carries over if a comment in it is open.
 */
export function sorterByNumber(registry: Registry, project: Project): Sorter {
  return {
    async pick(branch, whole, named) {
      if (!named) return whole;
      // Noted, so that a comment that has carried over does not vanish when it is resolved.
      const id = noteId(project.id, branch, named);
      const noted = (await registry.get("carried", id))?.numbers ?? [];
      const stillOpen = whole.comments.filter(holdsGate).flatMap(({ pullRequests = [] }) => pullRequests);
      const numbers = [...new Set([...noted, ...stillOpen.filter((number) => number < named)])];
      if (numbers.length > noted.length) {
        // A review is read on a full disk too. The storage logs the failure, and the next read notes it again.
        await registry.put("carried", { id, numbers, expiresAt: noteExpiry() }).catch(() => {});
      }
      const isOurs = (number: number) => number === named || numbers.includes(number);
      return filterReview(whole, ({ pullRequests = [] }) => pullRequests.length === 0 || pullRequests.some(isOurs));
    },

    place: async (_branch, named) => (named ? [named] : undefined),
  };
}
