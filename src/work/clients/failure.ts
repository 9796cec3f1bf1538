import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { scrubText } from "../../review/secrets/scrub.ts";
import { parseObject, valueAt } from "../../setup/edit/format.ts";
import type { HeadlessClient } from "./client.ts";

const KEPT_LINES = 40;
const MAX_LINE_CHARS = 2_000;

const SIGNED_OUT =
  /(status|code|error|HTTP)\W{0,4}401\b|\bunauthori[sz]ed\b|\bunauthenticated\b|authentication.(error|failed)|not (logged|signed) in|run \/login|(invalid|incorrect) (x-)?api.key|api.key.(not.valid|invalid)|set an auth method|missing environment variable|must specify the \w+_KEY/i;
const OVER_LIMIT = /(status|code|error|HTTP)\W{0,4}429\b|rate.limit|usage limit|quota|credit balance/i;
const NO_SERVICE =
  /(status|code|error|HTTP)\W{0,4}5\d\d\b|overloaded|high demand|ECONNREFUSED|ENOTFOUND|fetch failed|connection (error|refused|failed)|unable to connect|stream disconnected|api_retry/i;
const RETRY = /^api_retry|^Reconnecting|Retrying/;
/** A tool that failed is the model's to deal with, and its error may quote anything. */
const TOOL_ERROR = /^Error executing tool|codex_core::tools/;
const UNTRUSTED = /not running in a trusted|untrusted (workspace|folder|directory)/i;

/** The error in one event of a client's JSON output. Any other event may quote a reviewer or a file. */
function errorIn(line: string): string | undefined {
  const event = parseObject(line);
  if (!event) return undefined;
  if (event.subtype === "api_retry") return `api_retry: status ${event.error_status} ${event.error}`;
  const hasFailed = event.type === "result" && (event.is_error === true || event.status === "error");
  if (!hasFailed && event.type !== "error" && event.type !== "turn.failed") return undefined;
  return String(valueAt(event, ["error", "message"]) ?? event.message ?? event.result ?? event.subtype);
}

/** Keeps what a client says has gone wrong, and names the failures that are no comment's fault. */
export function createComplaints({ id, name, cures }: HeadlessClient) {
  let lines: string[] = [];
  const said = (pattern: RegExp) => lines.some((line) => pattern.test(line));
  return {
    hear(line: string, stream: "stdout" | "stderr"): void {
      const complaint = stream === "stderr" || !id ? line : errorIn(line);
      // Any other event means that the model has answered after all.
      if (complaint === undefined) lines = lines.filter((earlier) => !RETRY.test(earlier));
      if (complaint?.trim() && !TOOL_ERROR.test(complaint))
        lines = [...lines.slice(1 - KEPT_LINES), complaint.slice(0, MAX_LINE_CHARS)];
    },

    /** For when the agent has got further, so that what it said before has passed. */
    forget(): void {
      lines = [];
    },

    /** Whether the client goes on asking a service that has refused its key, as Claude Code does for minutes. */
    isRetryingInVain: () => lines.filter((line) => line.startsWith("api_retry: status 401")).length >= 3,

    /** For the terminal alone. */
    lastWords(): string {
      const last = lines.findLast((line) => /error/i.test(line) && !/^\s+at /.test(line)) ?? lines.at(-1);
      return last ? ` It said: ${JSON.stringify(oneLine(scrubText(last), 300))}.` : "";
    },

    knownFailure(): MapleError | undefined {
      if (cures.trust && said(UNTRUSTED)) {
        return new MapleError("agent_untrusting", { problem: `${name} does not trust this folder.`, fix: cures.trust });
      }
      if (said(SIGNED_OUT)) {
        const problem = `${name} is signed out, or its key was refused.`;
        return new MapleError("agent_signed_out", { problem, fix: cures.signIn });
      }
      if (said(OVER_LIMIT)) {
        const problem = `${name} has reached a limit on its use.`;
        return new MapleError("agent_over_limit", { problem, fix: "Wait for the limit to reset, or raise it." });
      }
      if (!said(NO_SERVICE)) return undefined;
      const problem = `${name} gets no answer from its model.`;
      return new MapleError("agent_offline", { problem, fix: "Check the network, and the status of its service." });
    },
  };
}

export type Complaints = ReturnType<typeof createComplaints>;
