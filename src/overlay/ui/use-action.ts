import { useState } from "preact/hooks";
import { messageOf } from "../../review/error.ts";
import { needsSignIn } from "../state/request.ts";
import { askToSignIn } from "../state/view.ts";

export type AttemptWrite = (work: () => Promise<unknown>) => Promise<void>;

/** Runs a view's writes one at a time, keeps why the last one failed, and tries it again after a sign-in. */
export function useAction(): { busy: boolean; problem: string; attempt: AttemptWrite } {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const attempt: AttemptWrite = async (work) => {
    if (busy) return;
    setBusy(true);
    setProblem("");
    try {
      await work();
    } catch (error) {
      setProblem(needsSignIn(error) ? "You are not signed in, so nothing was changed." : messageOf(error));
      if (needsSignIn(error)) askToSignIn(() => attempt(work));
    }
    setBusy(false);
  };
  return { busy, problem, attempt };
}
