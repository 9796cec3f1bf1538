import { effect } from "@preact/signals";
import { render } from "preact";
import { isStorybook } from "../capture/app.ts";
import { offerToComposer } from "./composer/extend.ts";
import type { LauncherShell, OverlayApp } from "./launcher/shell.ts";
import { load } from "./launcher/storage.ts";
import { offerToPicker, startPicking } from "./pick/picker.ts";
import { picking } from "./pick/state.ts";
import { hideMovement, releasePage } from "./pick/still.ts";
import { trackPlaces } from "./pins/track.ts";
import { beforePagePress } from "./state/at-pick.ts";
import { comments, reads, refresh } from "./state/comments.ts";
import { closeComposer, composing, drafts, followOtherTabs, hasWork, restoreDrafts } from "./state/drafts.ts";
import { resumeDrawings } from "./state/finished-drawings.ts";
import { loadStorybook, noticeNavigation } from "./state/page.ts";
import { sending } from "./state/send.ts";
import { me, openSession, trouble } from "./state/session.ts";
import { closeViews, openThread, placeDock, resumeMove, showSide, side } from "./state/view.ts";
import { adoptDock } from "./ui/dock.ts";
import { keepFocus, noteFocus, returnFocus, takeEscape } from "./ui/focus.ts";
import { Views } from "./ui/views.tsx";

/** A press on the page closes the thread, and closes the composer if nothing has been done in it. */
function leaveForPage() {
  releasePage();
  // The page's element gets the focus back first, so that it receives a blur event from this press.
  returnFocus();
  openThread(undefined);
  const draft = composing.peek();
  if (!draft || draft.moves) return;
  if (hasWork(draft)) beforePagePress(draft.id);
  else closeComposer();
}

/** A phone's keyboard covers the bottom of the layout, where a sheet would be. */
function followKeyboard(container: HTMLElement, signal: AbortSignal) {
  const onChange = () => {
    const { height, offsetTop } = visualViewport as VisualViewport;
    container.style.setProperty("--keyboard-height", `${Math.max(0, innerHeight - height - offsetTop)}px`);
  };
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, onChange, { signal });
}

/** Looks after the focus and the notices as views and their controls come and go. */
function watchViews(container: HTMLElement) {
  const changes = new MutationObserver(() => {
    keepFocus();
    const notices = container.querySelector<HTMLElement>(".views:has(.card,.pick-bar) .notices:has(.notice)");
    if (notices) import("./ui/notice-chunk.ts").then(({ placeNotices }) => placeNotices(notices)).catch(() => {});
  });
  changes.observe(container, { subtree: true, childList: true, attributeFilter: ["disabled", "inert"] });
  container.addEventListener("focusin", noteFocus);
}

/** It follows a read that succeeded, because a browser may never again try a chunk that it has failed to load. */
function lookOut() {
  const isUnanswered = drafts.peek().some(({ id, attempt }) => attempt && !sending.peek().includes(id));
  if (trouble.peek() || !(isUnanswered || load("discarded"))) return;
  import("./state/lost-answer.ts").then(({ watchLostAnswers }) => watchLostAnswers()).catch(() => {});
}

function finishSignIn(address: string) {
  if (!address.includes("maple-session=") && !me.peek()?.team?.restsOnChoice) return;
  import("./sign-in/arrival.ts").then(({ arrive }) => arrive()).catch(() => {});
}

/** A page hears of nothing that is stored while it is in the back-forward cache. */
function catchUp() {
  followOtherTabs();
  resumeMove();
}

/** Starts the part of the overlay that the launcher loads on demand. It runs until `shell.signal` aborts. */
export async function start(shell: LauncherShell): Promise<OverlayApp> {
  const { dock, signal } = shell;
  if (isStorybook()) await loadStorybook();
  if (signal.aborted) return { run() {} };
  openSession(shell);
  comments.value = undefined;
  drafts.value = [];
  noticeNavigation();
  resumeMove();

  shell.refresh = refresh;
  shell.intercept = (event, ours) => {
    if (!ours) hideMovement(event);
    const wasPicking = picking.peek();
    offerToPicker(event, ours);
    if (!wasPicking && !event.defaultPrevented) offerToComposer(event, ours);
    takeEscape(event as KeyboardEvent);
    if (event.type === "pointerdown" && !ours && !event.cancelBubble && !picking.peek()) leaveForPage();
  };
  const container = document.createElement("div");
  dock.after(container);
  render(<Views />, container);
  watchViews(container);
  trackPlaces(signal);
  followKeyboard(container, signal);
  addEventListener("storage", ({ key, oldValue }) => key === "maple:drafts" && followOtherTabs(oldValue ?? ""), {
    signal,
  });
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp(), { signal });
  const stopReleasing = effect(() => {
    if (!picking.value && !composing.value) releasePage();
  });
  const stops = [adoptDock(), stopReleasing, reads.subscribe(lookOut), drafts.subscribe(resumeDrawings)];
  if (shell.address.includes("maple-comment=")) {
    import("./panel/index.ts").then(({ followLink }) => signal.aborted || followLink()).catch(() => {});
  }
  refresh()
    .then(restoreDrafts)
    .then(lookOut)
    .then(() => finishSignIn(shell.address));

  signal.addEventListener("abort", () => {
    picking.peek()?.finish();
    releasePage();
    closeViews();
    for (const stop of stops) stop();
    render(null, container);
  });

  return {
    run(command) {
      const activePick = picking.peek();
      activePick?.finish();
      if (command === "panel") {
        placeDock({ away: false });
        showSide(side.peek() ? undefined : "panel");
      } else if (!activePick) {
        startPicking({ byShortcut: command === "shortcut" });
      }
    },
  };
}
