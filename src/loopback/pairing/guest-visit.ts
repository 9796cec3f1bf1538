import type { Change } from "../../review/change.ts";
import type { Author } from "../../review/comment.ts";
import type { CommentContext } from "../../review/context.ts";
import { MapleError } from "../../review/error.ts";
import { webPage } from "../../review/hosts.ts";
import type { Refusal } from "../../review/wire.ts";
import type { Visit } from "../../route/visit.ts";
import type { Store } from "../../stores/store.ts";

function notForGuests(what: string, fix: string): MapleError {
  return new MapleError("not_for_guests", {
    kind: "forbidden",
    problem: `A guest of this dev server cannot ${what}, so nothing was changed.`,
    fix,
  });
}

/** A shared store is written with the developer's token, which a guest must not use to let a pull request merge. */
async function assertAllowed(store: Store, branch: string, change: Change): Promise<void> {
  const isShared = !store.isOnThisMachine;
  if (change.type === "approve" && isShared) {
    throw notForGuests("approve a pull request", "Approve on its preview, signed in as yourself.");
  }
  if (change.type !== "repin" && !(change.type === "resolve" && isShared)) return;
  const comment = (await store.read(branch)).comments.find(({ id }) => id === change.id);
  if (!comment || comment.author?.id === change.by.id) return;
  const verb = change.type === "repin" ? "move" : "resolve";
  throw notForGuests(`${verb} somebody else's comment`, "Reply to it instead.");
}

/**
 * A replay opens the address in a comment, which a guest could point at any service that this machine reaches. So it
 * becomes the same page on this server, which also outlasts a tunnel, and keeps the tunnel's address off a pull request.
 */
function atOwnServer(change: Change, ownOrigin: string | undefined): Change {
  function moved({ url, ...context }: CommentContext): CommentContext {
    const page = webPage(url);
    return { ...context, ...(page && ownOrigin && { url: ownOrigin + page.pathname + page.search + page.hash }) };
  }
  if (change.type === "repin" && change.context) return { ...change, context: moved(change.context) };
  if (change.type !== "post" || !change.draft.context) return change;
  return { ...change, draft: { ...change.draft, context: moved(change.draft.context) } };
}

/** What a paired guest reaches: the developer's store, under their own name. Only what is named here is handed on. */
export function guestVisit(developer: Visit, guest: Author, ownOrigin: string | undefined): Visit {
  const { store, served, servedNow, requireApproval, completeAnchor } = developer;
  const apply: Store["apply"] = async (branch, changes) => {
    for (const change of changes) await assertAllowed(store, branch, change);
    const own = changes.map((change) => atOwnServer(change, ownOrigin));
    return store.apply(branch, own);
  };
  // The developer's token reaches every pull request, and the guest was shown one.
  const onlyBranch = store.isOnThisMachine ? undefined : (served.branch ?? "");
  const refused: Refusal[] = store.isOnThisMachine ? ["move-others"] : ["move-others", "resolve-others", "approve"];
  return {
    user: guest,
    store: { ...store, apply },
    served,
    servedNow,
    requireApproval,
    completeAnchor,
    onlyBranch,
    formerNames: onlyBranch === undefined ? developer.formerNames : undefined,
    refused,
  };
}
