import type { Change } from "../../review/change.ts";
import type { Store } from "../../stores/store.ts";
import type { Log } from "../log.ts";
import type { Project } from "../storage/registry.ts";
import type { Tallies } from "../storage/tallies.ts";
import { type InvitedGuest, withinAllowance } from "./guest-allowance.ts";
import { meterOver } from "./meter.ts";
import { projectQuotas } from "./project-quota.ts";
import type { Matter, Measure } from "./usage.ts";

/** Never refused, since they make room. */
const FREEING: readonly Change["type"][] = ["withdraw", "unapprove"];
/** All that a full project refuses its own team, which can thus still finish a review and clear its gate. */
const ADDING: readonly Change["type"][] = ["post", "reply", "edit", "repin"];

/** The same store, refusing what would take its project past the quota, or a guest past their day's allowance. */
export type WithinQuotas = (store: Store, project: Project, guest?: InvitedGuest) => Store;

export function openQuotas(tallies: Tallies, measure: Measure, log: Log): WithinQuotas {
  const meter = meterOver(tallies);
  const withinProject = projectQuotas(meter, measure, log);

  return (store, project, guest) => {
    function limited<T>(matter: Matter, bytes: number, write: () => Promise<T>): Promise<T> {
      const inProject = () => withinProject(project, matter, bytes, write);
      return guest ? withinAllowance(meter, guest, { matter, bytes }, inProject) : inProject();
    }
    return {
      ...store,
      putPicture: (branch, image, earlierKey) =>
        limited("pictures", image.bytes.length, () => store.putPicture(branch, image, earlierKey)),

      apply(branch, changes) {
        const isLimited = changes.some(({ type }) => (guest ? !FREEING.includes(type) : ADDING.includes(type)));
        if (!isLimited) return store.apply(branch, changes);
        // A file is indented, which makes deeply nested JSON many times larger.
        const bytes = Buffer.byteLength(JSON.stringify(changes, null, store.isOnThisMachine ? 2 : 0));
        return limited("words", bytes, () => store.apply(branch, changes));
      },
    };
  };
}
