import { useLayoutEffect, useState } from "preact/hooks";
import { composing, held } from "../state/drafts.ts";
import { failure, send, sending } from "../state/send.ts";
import { shell, signedOut, trouble, unpair } from "../state/session.ts";
import { side, type Toast, toast } from "../state/view.ts";
import { IconButton } from "./icon.tsx";

const READING_MS_PER_CHAR = 60;

function Action({ label, run }: NonNullable<Toast["action"]>) {
  return (
    <button type="button" class="link" onClick={run}>
      {label}
    </button>
  );
}

function ToastView({ text, action }: Toast) {
  const [attended, attend] = useState(false);
  const dismiss = () => (toast.value = undefined);
  useLayoutEffect(() => {
    const timer = attended ? 0 : window.setTimeout(dismiss, (action ? 7000 : 2500) + text.length * READING_MS_PER_CHAR);
    return () => clearTimeout(timer);
  });
  return (
    <div class="notice" onPointerEnter={() => attend(true)} onPointerLeave={() => attend(false)}>
      <span>{text}</span>
      {action && <Action label={action.label} run={() => dismiss() ?? action.run()} />}
      <IconButton name="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

/** What stands beside the dock: news, unsent drafts, and a route that does not answer. */
export function Notices() {
  const ids = held.value.map(({ id }) => id);
  const busy = ids.some((id) => sending.value.includes(id));
  const failed = failure.value?.ids.some((id) => ids.includes(id)) && failure.value.message;
  const down = !signedOut.value && !side.value && !composing.value && !failed && trouble.value;
  return (
    <div class="notices">
      {toast.value && <ToastView {...toast.value} />}
      {down && (
        <div class="notice" role="status">
          <span>{down.message}</span>
          <Action label="Try again" run={shell.wake} />
          {shell.solo && <Action label="Unpair" run={unpair} />}
        </div>
      )}
      {ids.length > 0 && (
        <div class="notice" role="status">
          <span>{failed || (busy ? "Sending…" : `${ids.length} ${ids.length > 1 ? "drafts" : "draft"} not sent`)}</span>
          {!busy && <Action label={ids.length > 1 ? "Send all" : "Send now"} run={() => send(ids)} />}
        </div>
      )}
    </div>
  );
}
