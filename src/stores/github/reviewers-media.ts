import { readAccess } from "../../github/repository.ts";
import type { MediaStore } from "../store.ts";
import { assertTrustedUser } from "./poster.ts";
import type { LedgerSite } from "./read.ts";

/**
 * Anybody with a GitHub account can sign in to a preview, and a media store has credentials of its own. So before each
 * use of it, GitHub is asked whether the caller may see the repository.
 */
export function forReviewers(media: MediaStore, site: LedgerSite): MediaStore {
  async function assertMayWrite(): Promise<void> {
    if (!(await readAccess(site.repository)).isPrivate) await assertTrustedUser(site);
  }
  return {
    ...media,
    async put(branch, image, name) {
      await assertMayWrite();
      return media.put(branch, image, name);
    },
    async get(address) {
      await readAccess(site.repository);
      return media.get(address);
    },
    async remove(branch, key) {
      await assertMayWrite();
      return media.remove(branch, key);
    },
    async list(prefix) {
      await assertMayWrite();
      return media.list(prefix);
    },
  };
}
