import type { Store } from "../../stores/store.ts";
import type { Registry } from "./registry.ts";

// A failure's words travel far: into answers, pages, an agent's tools and the check on GitHub. So whatever names a path
// or a database is taken out here, where it arises.

/** Logs an error, and throws one that anybody may read. `bytes` is the size of the write that failed, if known. */
export type Conceal = (error: unknown, bytes?: number) => never;

export function concealing(conceal: Conceal) {
  return <Args extends unknown[], Result>(method: (...args: Args) => Promise<Result>) =>
    (...args: Args) =>
      method(...args).catch(conceal);
}

export function discreetRegistry(registry: Registry, conceal: Conceal): Registry {
  return {
    ...registry,
    get: (kind, id) => registry.get(kind, id).catch(conceal),
    list: (kind) => registry.list(kind).catch(conceal),
    put: (kind, entry) => registry.put(kind, entry).catch(conceal),
    remove: (kind, id) => registry.remove(kind, id).catch(conceal),
  };
}

/** Warnings quote their causes, so they go to `warn` alone. What a caller needs to know is in `remains`. */
export function discreetStore(store: Store, conceal: Conceal, warn: (warning: string) => void): Store {
  const guarded = concealing(conceal);
  const { agents } = store;
  const read = guarded(store.read);
  function logAll(warnings: string[]): string[] {
    for (const warning of warnings) warn(warning);
    return [];
  }

  return {
    ...store,
    read,
    branchOf: guarded(store.branchOf),
    restore: guarded(store.restore),
    getPicture: guarded(store.getPicture),
    agents: { ...agents, list: guarded(agents.list), post: guarded(agents.post), remove: guarded(agents.remove) },
    putPicture: (branch, image, earlierKey) =>
      store.putPicture(branch, image, earlierKey).catch((error) => conceal(error, image.bytes.length)),
    discardPicture: (branch, key) => store.discardPicture(branch, key).then(logAll, conceal),
    sweepPictures: (branch) => store.sweepPictures(branch).then(logAll),
    withMedia: (media) => discreetStore(store.withMedia(media), conceal, warn),
    explainEmpty: async () => "Check the branch's name, and that the token is for the project that is meant.",

    async apply(branch, changes) {
      const { warnings = [], ...saved } = await store.apply(branch, changes).catch(conceal);
      logAll(warnings);
      return saved;
    },

    async branches() {
      const branches = await store.branches().catch(conceal);
      // Reading a damaged one puts its path and cure in the log.
      await Promise.allSettled(branches.filter(({ unreadable }) => unreadable).map(({ branch }) => read(branch)));
      return branches;
    },
  };
}
