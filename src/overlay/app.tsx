import { effect } from "@preact/signals";
import { render } from "preact";
import { isStorybook } from "../capture/app.ts";
import { adoptStyles } from "./launcher/adopt-styles.ts";
import type { LauncherShell, OverlayApp } from "./launcher/shell.ts";
import { offerToPicker, startPicking } from "./pick/picker.ts";
import { picking } from "./pick/state.ts";
import { hideMovement, releasePage } from "./pick/still.ts";
import { trackPlaces } from "./pins/track.ts";
import { comments, refresh } from "./state/comments.ts";
import { closeComposer, composing, drafts, followOtherTabs, restoreDrafts } from "./state/drafts.ts";
import { loadStorybook, noticeNavigation } from "./state/page.ts";
import { sending } from "./state/send.ts";
import { openSession } from "./state/session.ts";
import { closeViews, openThread, placeDock, resumeMove, showSide, side } from "./state/view.ts";
import { styles } from "./styles.ts";
import { adoptDock } from "./ui/dock.ts";
import { returnFocus } from "./ui/focus.ts";
import { Views } from "./ui/views.tsx";

/** A press on the page closes the thread, and closes the composer if nothing has been written in it. */
function leaveForPage() {
  releasePage();
  // The page's element gets the focus back first, so that it receives a blur event from this press.
  returnFocus();
  openThread(undefined);
  const draft = composing.peek();
  if (!draft?.body.trim() && !draft?.moves) closeComposer();
}

/** A phone's keyboard covers the bottom of the layout, where a sheet would be. */
function followKeyboard(container: HTMLElement, signal: AbortSignal) {
  const onChange = () => {
    const { height, offsetTop } = visualViewport as VisualViewport;
    container.style.setProperty("--keyboard-height", `${Math.max(0, innerHeight - height - offsetTop)}px`);
  };
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, onChange, { signal });
}

/** A page hears of nothing that is stored while it is in the back-forward cache. */
function catchUp() {
  followOtherTabs();
  resumeMove();
}

/** Starts the part of the overlay that the launcher loads on demand. It runs until `shell.signal` aborts. */
export async function start(shell: LauncherShell): Promise<OverlayApp> {
  const { root, dock, signal } = shell;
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
    offerToPicker(event, ours);
    if (event.type === "pointerdown" && !ours && !event.cancelBubble && !picking.peek()) leaveForPage();
  };
  adoptStyles(root, styles);
  const container = document.createElement("div");
  dock.after(container);
  render(<Views />, container);
  trackPlaces(signal);
  followKeyboard(container, signal);
  addEventListener("storage", ({ key, oldValue }) => key === "maple:drafts" && followOtherTabs(oldValue ?? ""), {
    signal,
  });
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp(), { signal });
  const stopReleasing = effect(() => {
    if (!picking.value && !composing.value) releasePage();
  });
  const stopLookingOut = effect(() => {
    const isUnanswered = drafts.value.some(({ id, attempt }) => attempt && !sending.value.includes(id));
    if (isUnanswered)
      import("./state/lost-answer.ts").then(({ watchLostAnswers }) => watchLostAnswers()).catch(() => {});
  });
  const stops = [adoptDock(), stopReleasing, stopLookingOut];
  if (shell.address.includes("maple-comment=")) {
    import("./panel/index.ts").then(({ followLink }) => signal.aborted || followLink()).catch(() => {});
  }
  refresh().then(() => restoreDrafts());

  signal.addEventListener("abort", () => {
    picking.peek()?.finish();
    releasePage();
    closeViews();
    for (const stop of stops) stop();
    render(null, container);
  });

  return {
    run(command, earlyPick) {
      const activePick = picking.peek();
      activePick?.finish();
      if (command === "panel") {
        placeDock({ away: false });
        showSide(side.peek() ? undefined : "panel");
      } else if (!activePick) {
        startPicking({ byShortcut: command === "shortcut" });
      }
      if (earlyPick) offerToPicker(earlyPick, false);
    },
  };
}
