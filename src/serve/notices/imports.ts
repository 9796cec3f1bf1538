import type { Review } from "../../review/comment.ts";
import type { Store } from "../../stores/store.ts";
import type { Project, Registry } from "../storage/registry.ts";
import { occurrencesOf } from "./happenings.ts";
import { KEEP_REDATED_MS, LONG_AGO, redate } from "./redated.ts";

/** The same store, where what is imported is not announced, however recent it is. */
export function withoutNotices(registry: Registry, project: Project, store: Store): Store {
  return {
    ...store,
    async restore(branch, review) {
      const fromMs = (await registry.get("told", project.id))?.horizonMs ?? Date.now() - KEEP_REDATED_MS;
      const keysOf = ({ comments }: Review) =>
        comments.flatMap((comment) => occurrencesOf(comment, fromMs)).map(({ happening }) => happening.key);
      const brought = keysOf(review);
      // What is here already may still be waiting for its round.
      const present = new Set(brought.length > 0 ? keysOf(await store.read(branch)) : []);
      const keys = brought.filter((key) => !present.has(key));
      await redate(registry, { project: project.id, branch, keys, at: LONG_AGO });
      await store.restore(branch, review);
    },
  };
}
