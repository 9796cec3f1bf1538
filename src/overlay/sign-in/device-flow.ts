import { NO_ANSWER } from "../launcher/shell.ts";
import { call, type RouteError } from "../state/request.ts";

export interface DeviceCode {
  userCode: string;
  verificationUri: string;
  expiresAt: string | number;
  /** In seconds. */
  interval: number;
}

/** Signs in with GitHub: hands over the code to show, then asks until it has been entered there. */
export async function linkGitHub(show: (code: DeviceCode) => void, signal: AbortSignal): Promise<void> {
  const code = await call<DeviceCode>("POST", "/auth/github");
  show(code);
  let { interval } = code;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, interval * 1000));
    signal.throwIfAborted();
    try {
      const answer = await call<{ status: string; interval?: number }>("PATCH", "/auth/github");
      if (answer.status === "linked") return;
      // GitHub may ask to be polled more slowly.
      interval = answer.interval ?? interval;
    } catch (error) {
      // A phone drops its connections while the reviewer is away in GitHub's tab.
      if ((error as RouteError).status !== NO_ANSWER) throw error;
    }
  }
}
