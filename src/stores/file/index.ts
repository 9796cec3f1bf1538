import { join, resolve } from "node:path";
import { findRepository } from "../../git/repository.ts";
import type { Store, StoreWithMedia } from "../store.ts";
import { fileStoreAt } from "./store.ts";

/**
 * Keeps comments and screenshots in `.maple/`, at the top of the main checkout of the repository that holds `cwd`.
 *
 * @example createMapleHandler({ store: fileStore(), user })
 */
export function fileStore({ cwd = process.cwd() }: { cwd?: string } = {}): Store {
  const store: StoreWithMedia = fileStoreAt(join(findRepository(cwd)?.mainRoot ?? resolve(cwd), ".maple"));
  return store;
}
