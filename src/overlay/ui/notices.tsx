import type { Signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { isGuest, isTellingOutlook, isUnderWay, nobodyListens, outlook, stageOf } from "../state/agents.ts";
import { comments } from "../state/comments.ts";
import { composing, held } from "../state/drafts.ts";
import { failures, send, sending } from "../state/send.ts";
import { signedOut, trouble, unpair } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { movingId, showSide, side, type Toast, toast } from "../state/view.ts";
import { Button } from "./button.tsx";
import { IconButton } from "./icon.tsx";
import { lazy } from "./lazy.tsx";

const MoveNotice = lazy(async () => (await import("../panel/index.ts")).MoveNotice);
const ActivityNotice = lazy(async () => (await import("./notice-chunk.ts")).ActivityNotice);
const FailedDrafts = lazy(async () => (await import("./notice-chunk.ts")).FailedDrafts);

const TOAST_MS = 2_500;
const TOAST_WITH_ACTION_MS = 7_000;
const READING_MS_PER_CHAR = 60;

function Action({ label, run }: NonNullable<Toast["action"]>) {
  return (
    <Button kind="link" onClick={run}>
      {label}
    </Button>
  );
}

/** Shows a toast for a while. `holder` is the signal that is emptied to take it away. */
function ToastView({ text, action, holder }: Toast & { holder: Signal<unknown> }) {
  function dismiss() {
    holder.value = undefined;
  }
  const [hovered, setHovered] = useState(false);
  useLayoutEffect(() => {
    if (hovered) return;
    const shownMs = (action ? TOAST_WITH_ACTION_MS : TOAST_MS) + text.length * READING_MS_PER_CHAR;
    const timer = setTimeout(dismiss, shownMs);
    return () => clearTimeout(timer);
  });
  function act() {
    dismiss();
    action?.run();
  }
  return (
    <div class="notice" onPointerEnter={() => setHovered(true)} onPointerLeave={() => setHovered(false)}>
      <span>{text}</span>
      {action && <Action label={action.label} run={act} />}
      <IconButton name="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

const HOW_TO_START = { label: "How to start one", run: () => showSide("panel") };

/** What became of a comment that was just sent, and what an agent is doing with the newest one that it has claimed. */
function AgentNotices() {
  const comment = comments.value?.findLast((each) => isUnderWay(stageOf(each)));
  const text = isTellingOutlook.value && outlook();
  return (
    <div class="live" aria-live="polite">
      {text && (
        <ToastView
          text={text}
          holder={isTellingOutlook}
          {...(nobodyListens() && !isGuest() && { action: HOW_TO_START })}
        />
      )}
      {comment && <ActivityNotice comment={comment} />}
    </div>
  );
}

function draftsStatus(count: number, busy: boolean): string {
  if (busy) return "Sending…";
  return `${count} ${count > 1 ? "drafts" : "draft"} not sent`;
}

/** What stands beside the dock: news, unsent drafts, and a route that does not answer. */
export function Notices() {
  const ids = held.value.map(({ id }) => id);
  const busy = ids.some((id) => sending.value.includes(id));
  const down = !signedOut.value && !side.value && !composing.value && trouble.value;
  return (
    <div class="notices">
      {toast.value && <ToastView {...toast.value} holder={toast} />}
      <AgentNotices />
      {movingId.value && <MoveNotice id={movingId.value} />}
      {down && (
        <div class="notice" role="status">
          <span>{down.message}</span>
          <Action label="Try again" run={shell.wake} />
          {shell.solo && <Action label="Unpair" run={unpair} />}
        </div>
      )}
      {!trouble.value && ids.some((id) => failures.value[id]) && <FailedDrafts />}
      {ids.length > 0 && (
        <div class="notice" role="status">
          <span>{draftsStatus(ids.length, busy)}</span>
          {!busy && <Action label={ids.length > 1 ? "Send all" : "Send now"} run={() => send(ids)} />}
        </div>
      )}
    </div>
  );
}
