import type { Store } from "../../stores/store.ts";
import type { Project } from "../storage/registry.ts";

export interface Notices {
  /** The same store, with people told of its changes. */
  follow(project: Project, store: Store): Store;
}

export const openNotices = (): Notices => ({ follow: (_project, store) => store });
