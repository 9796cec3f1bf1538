import { mask } from "./mask.ts";
import { isSecretName } from "./names.ts";
import { isCodeLike } from "./shapes.ts";

const PATH = /\/[^\s"?#&)]+/g;
/** The pages that a link with a token leads to, and webhooks. */
const TAKES_TOKEN =
  /reset|recover|invit|verif|confirm|activat|magic|unsubscribe|unlock|hook|\b(share|join|accept|claim|log-?in|sign-?in)\b/i;
/** A preview's host is often named after its branch, so no host says anything but that of a webhook service. */
const HOST = /^(?!hooks\.).*[.:]/;
/** A stack frame's address ends in a line and a column. */
const BEFORE_POSITION = /^.*?(?=(:\d+:\d+)?$)/;
/** Django puts a user's id before the token, and Slack three segments. */
const MAX_SEGMENTS_TO_TOKEN = 4;

/** Masks the tokens in paths and hash routes, such as that of `/verify/<uuid>`. `/orders/<uuid>` has none. */
export function maskPaths(text: string): string {
  return text.replace(PATH, (path) => {
    let lastSign = -Infinity;
    const segments = path.split("/").map((segment, at) => {
      if (at - lastSign <= MAX_SEGMENTS_TO_TOKEN && isCodeLike(segment)) return segment.replace(BEFORE_POSITION, mask);
      if (!HOST.test(segment) && (TAKES_TOKEN.test(segment) || isSecretName(segment))) lastSign = at;
      return segment;
    });
    return segments.join("/");
  });
}
