import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../review/error.ts";
import { needsSignIn } from "../state/request.ts";
import { askToSignIn, notify } from "../state/view.ts";

export type AttemptWrite = (work: () => Promise<unknown>) => Promise<void>;

interface ViewAction {
  busy: boolean;
  problem: string;
  attempt: AttemptWrite;
  /** For a write that turns out to have been saved after all. */
  forgetProblem(): void;
}

/** Runs a view's writes one at a time, keeps why the last one failed, and tries it again after a sign-in. */
export function useAction(): ViewAction {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  // A second press may come before the view is drawn again.
  const { current: now } = useRef({ isBusy: false, isShown: true });
  useLayoutEffect(() => {
    return () => {
      now.isShown = false;
    };
  }, []);
  const attempt: AttemptWrite = async (work) => {
    if (now.isBusy) return;
    now.isBusy = true;
    setBusy(true);
    setProblem("");
    try {
      await work();
    } catch (error) {
      const tell = now.isShown ? setProblem : notify;
      tell(needsSignIn(error) ? "You are not signed in, so nothing was changed." : messageOf(error));
      if (needsSignIn(error)) askToSignIn(() => attempt(work));
    }
    now.isBusy = false;
    setBusy(false);
  };
  return { busy, problem, attempt, forgetProblem: () => setProblem("") };
}
