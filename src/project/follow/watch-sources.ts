import { configText } from "../../git/branch-config.ts";
import { branchLog } from "../../git/branch-log.ts";
import type { Repository } from "../../git/repository.ts";
import { pullRequestIn } from "../../git/upstream.ts";
import { DEFAULT_BRANCH } from "../../review/branch-name.ts";
import type { Store } from "../../stores/store.ts";
import { hasChoices } from "./choice.ts";
import type { FollowSetting } from "./setting.ts";
import { leadsOf } from "./sources.ts";

/** A rename takes git several steps, so an event about the first would come too early. */
const POLL_MS = 1_000;

/** Watches every name that a branch's review may be filed under, also when a rename or a choice moves it meanwhile. */
export function watchSources(
  setting: FollowSetting,
  name: string,
  onChange: () => void,
  store: Pick<Store, "watch"> = setting.store,
): () => void {
  const { repository, home } = setting;
  const stops = new Map(pullRequestIn(name) ? [] : [[name, store.watch(name, onChange)]]);
  let isOver = false;

  async function widen(): Promise<void> {
    try {
      const added = (await leadsOf(setting, name)).sources.filter(({ branch }) => !stops.has(branch));
      if (isOver || added.length === 0) return;
      for (const { branch } of added) stops.set(branch, store.watch(branch, onChange));
      // A change may have come before these watches began.
      onChange();
    } catch {
      // The next read meets the same trouble, and reports it.
    }
  }

  let config = repository && configText(repository);
  function look(repository: Repository): void {
    const before = config;
    config = configText(repository);
    const isChosen = config !== before && hasChoices(`${before}${config}`);
    if (isChosen) onChange();
    if (isChosen || (home && name !== DEFAULT_BRANCH && !branchLog(repository, name))) widen();
  }

  widen();
  const timer = repository && setInterval(look, POLL_MS, repository);
  return () => {
    isOver = true;
    clearInterval(timer);
    for (const stop of stops.values()) stop();
  };
}
