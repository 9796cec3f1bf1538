import type { ReviewerActivity } from "./activity.ts";
import type { Write } from "./write.ts";

/** Decides about the writes of one window. */
export interface WriteGate {
  activity: ReviewerActivity;
  /** The reviewer's answer, or undefined where there is nothing to ask and the caller should carry on at once. */
  ask(write: Write | undefined, signal?: AbortSignal): Promise<boolean> | undefined;
}

/** Sends at once, or when the reviewer allows it. */
export function sendIfAllowed(answer: Promise<boolean> | undefined, send: () => void): void {
  if (!answer) send();
  else answer.then((allowed) => allowed && send());
}
