import { MapleError } from "../review/error.ts";
import type { MediaStore, Store } from "../stores/store.ts";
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
export function signedOut(kind: Store["kind"], media: MediaStore | undefined): Pick<Visit, "user" | "store" | "media"> {
  return {
    user: null,
    store: { kind, read: refuseLater, branchOf: refuseLater, apply: refuseLater, watch: () => () => {} },
    media: media && { connector: media.connector, put: refuseLater, get: refuseLater },
  };
}
