import { readStorage } from "../../capture/storage/read.ts";
import { call } from "../state/request.ts";
import { shell } from "../state/shell.ts";

/** An app renews its session as it starts, and later from time to time. */
const FIRST_UPDATE_MS = 1_000;
const UPDATE_MS = 15_000;

let nextUpdate: ReturnType<typeof setTimeout> | undefined;

/** Those that a script can see. The route reads the others from the request. */
function visibleCookies() {
  return document.cookie.split("; ").flatMap((pair) => {
    const at = pair.indexOf("=");
    return at > 0 ? { name: pair.slice(0, at), value: pair.slice(at + 1), path: "/" } : [];
  });
}

function updateAfter(delayMs: number) {
  clearTimeout(nextUpdate);
  nextUpdate = setTimeout(async () => {
    try {
      if (!shell.signal.aborted && (await call<{ wanted: boolean }>("GET", "/login")).wanted) await give();
    } catch {
      // The dev server has stopped. The page loads again when it is back.
    }
  }, delayMs);
}

async function give(commentId?: string) {
  const state = { ...(await readStorage(true)), cookie: visibleCookies() };
  await call("POST", "/login", { commentId, origin: location.origin, state });
  updateAfter(UPDATE_MS);
}

/** Gives the browser's state to the local route, and again for as long as that keeps a login from this origin. */
export async function giveLogin(commentId?: string): Promise<void> {
  // Whatever a route says of itself, only the page's own server may have this. It has the cookies already.
  if (new URL(shell.route).origin !== location.origin) return;
  if (commentId) await give(commentId);
  else updateAfter(FIRST_UPDATE_MS);
}
