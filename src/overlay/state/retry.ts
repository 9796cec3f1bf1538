import { NO_ANSWER } from "../launcher/shell.ts";
import { convertPicture, fitPicture } from "./fit-picture.ts";
import { RouteError } from "./request.ts";

export { fitPicture };

const PAUSES_MS = [400, 1_200, 2_500];
/** Nobody watches "Sending…" for longer. The draft is kept, and the reviewer is told when to try again. */
const LONGEST_PAUSE_MS = 20_000;
/** The server has turned the request away for now. */
const BUSY = [429, 503];
/** After these, a comment may have arrived, and the reviewer is told so. A picture can simply go up again. */
const PASSING = [...BUSY, NO_ANSWER, 408, 500, 502, 504];
const MAX_SHRINKS = 4;

/** `Retry-After` holds seconds or a date. */
function askedPauseMs({ retryAfter }: RouteError): number {
  const seconds = Number(retryAfter ?? 0);
  return Number.isNaN(seconds) ? Date.parse(retryAfter ?? "") - Date.now() || 0 : seconds * 1000;
}

async function pause(error: RouteError, failures: number, passing: number[]): Promise<void> {
  const askedMs = askedPauseMs(error);
  const ownMs = PAUSES_MS[failures];
  if (!passing.includes(error.status) || ownMs === undefined) throw error;
  if (askedMs > LONGEST_PAUSE_MS) {
    const wait = askedMs > 90_000 ? `${Math.ceil(askedMs / 60_000)} minutes` : `${Math.ceil(askedMs / 1000)} seconds`;
    throw new RouteError(error.status, `${error.message} Try again in ${wait}.`, error.code);
  }
  await new Promise((later) => setTimeout(later, Math.max(ownMs, askedMs)));
}

/** Waits until a comment may be posted again, or throws the error if it is to stand. */
export const beforeNextPost = (error: RouteError, failures: number) => pause(error, failures, BUSY);

/** Gives the picture to upload in the place of one that `failed`, when it is time to, or throws the error. */
export async function forNextUpload(error: RouteError, failures: number, failed: Blob): Promise<Blob> {
  if (error.status === 413 && failures < MAX_SHRINKS) return fitPicture(failed, failed.size / 2);
  if (error.status === 415 && failures < MAX_SHRINKS) return convertPicture(failed);
  await pause(error, failures, PASSING);
  return failed;
}
