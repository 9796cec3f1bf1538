import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";
import type { Visit } from "./visit.ts";

function refuse(): never {
  throw new MapleError("signed_out", {
    kind: "unauthenticated",
    problem: "You are not signed in.",
    fix: "Sign in to see this review and add to it.",
  });
}

const refuseLater = async () => refuse();

/** What somebody who is not signed in reaches: enough for the overlay to offer signing in, and none of the review. */
export function signedOut(keepsPictures: boolean): Pick<Visit, "user" | "store"> {
  const store: Store = {
    isOnThisMachine: false,
    keepsPictures,
    isPublic: refuseLater,
    read: refuseLater,
    branchOf: refuseLater,
    apply: refuseLater,
    branches: refuseLater,
    restore: refuseLater,
    explainEmpty: refuseLater,
    putPicture: refuseLater,
    getPicture: refuseLater,
    discardPicture: refuseLater,
    sweepPictures: refuseLater,
    withMedia: refuse,
    watch: () => () => {},
    agents: { writesRarely: false, list: refuseLater, post: refuseLater, remove: refuseLater, watch: () => () => {} },
  };
  return { user: null, store };
}
