import { effect, untracked } from "@preact/signals";
import { comments, refresh } from "../state/comments.ts";
import { restoreDrafts } from "../state/drafts.ts";
import { send } from "../state/send.ts";
import { me } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { askToSignIn } from "../state/view.ts";
import { forgetPass, forgetTabsPass, isTabsOwnPass, keepPassInTab } from "./pass.ts";
import { takeWaitingDrafts } from "./send-later.ts";
import { whyToSignIn } from "./wording.ts";

function finishSignIn(): void {
  if (me.peek()?.team?.restsOnChoice) keepPassInTab();
  // Which drafts are this project's may only now be known.
  restoreDrafts();
  send(takeWaitingDrafts());
}

/**
 * Finishes a sign-in at a team server. A choice of project or branch holds for one page in one tab, since the next page
 * at this origin may be another app's.
 */
export function arrive(): void {
  if (!shell.address.includes("maple-session=")) {
    if (isTabsOwnPass()) return;
    forgetPass();
    refresh();
    return;
  }
  forgetTabsPass();
  // Somebody who has just followed a link would otherwise wonder why nothing shows.
  if (whyToSignIn()) askToSignIn();
  let isFinished = false;
  const stop = effect(() => {
    if (isFinished || !comments.value) return;
    isFinished = true;
    untracked(finishSignIn);
  });
  shell.signal.addEventListener("abort", stop);
}
