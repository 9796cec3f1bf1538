import { readAccess } from "../../github/repository.ts";
import type { MediaStore } from "../store.ts";
import { assertTrustedUser } from "./poster.ts";
import type { LedgerSite } from "./read.ts";

/**
 * Anybody with a GitHub account can sign in to a preview, and a media store has credentials of its own. So before each
 * use of it, GitHub is asked whether the caller may see the repository.
 */
export function forReviewers(media: MediaStore, site: LedgerSite): MediaStore {
  return {
    connector: media.connector,
    async put(branch, image, earlierKey) {
      if (!(await readAccess(site.repository)).isPrivate) await assertTrustedUser(site);
      return media.put(branch, image, earlierKey);
    },
    async get(address) {
      await readAccess(site.repository);
      return media.get(address);
    },
    // This follows only a deletion that GitHub has just accepted from the caller.
    remove: (branch, key) => media.remove(branch, key),
  };
}
