import type { Store } from "../store.ts";
import { openHome } from "./folder.ts";
import { fileStoreAt } from "./store.ts";

/**
 * Keeps comments and screenshots in `.maple/`, at the top of the main checkout of the repository that holds `cwd`.
 *
 * @example createMapleHandler({ store: fileStore(), user })
 */
export function fileStore({ cwd = process.cwd() }: { cwd?: string } = {}): Store {
  return fileStoreAt(openHome(cwd));
}
