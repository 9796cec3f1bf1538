import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext } from "playwright-core";
import { scrubText } from "../capture/scrub.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import type { NamedRead } from "../review/named-read.ts";
import { shortAddress } from "./open.ts";
import { guardRequests } from "./request-guard.ts";
import { createRequestRules } from "./request-rules.ts";
import { guardSockets, socketGuardScript } from "./socket-guard.ts";
import { disarmSpeculation } from "./speculation.ts";

/** An app may send its request only once a row has faded out, so an action is watched for this long at least. */
const AFTERMATH_MS = 1_000;

const ASK_DEVELOPER =
  "If it only reads, ask the developer to name it in MAPLE_REPLAY_READS, in the MCP server's environment. Do not set that yourself, or send the request another way.";

/** What an agent is told when `blocked` is not empty. */
export const BLOCKED_HINT = `A replay changes no data: it accepts no dialog, and blocks each write and each GET that seems to be an action, so the page may show them as failures. Does the page need one of those requests? ${ASK_DEVELOPER}`;

/** All that keeps one replay from changing data. */
export interface Guards {
  /** What was refused so far, in words. */
  blocked: Set<string>;
  /** The addresses at other origins that the window was kept from going to. */
  left: string[];
  /** Guards the sockets and dialogs of a context that has no page yet. */
  watch(context: BrowserContext): Promise<void>;
  /** Call this just before each step. After one that is an action, only GETs that are known to be reads go out. */
  beforeStep(isAction: boolean): Promise<void>;
  /** Throws why the page did not open: a refusal of these guards if there was one, and otherwise `error`. */
  explainUnopened(error: unknown): never;
  /** Call this only once the context is closed. */
  end(): Promise<void>;
}

interface Guarded {
  origin: string;
  headers: Record<string, string>;
  reads: NamedRead[];
}

export async function startGuards(browser: Browser, { origin, headers, reads }: Guarded): Promise<Guards> {
  const blocked = new Set<string>();
  const left: string[] = [];
  const rules = createRequestRules(reads);
  const socketScript = socketGuardScript(reads);
  let refusedPage: string | undefined;
  let waryUntilMs = 0;

  const requests = await guardRequests(browser, {
    origin,
    headers,
    rules,
    workerPrelude: socketScript,
    onBlocked(method, url, isWindow) {
      blocked.add(`${method} ${shortAddress(url)}`);
      if (isWindow) refusedPage = url;
    },
    onLeave(url) {
      left.push(url);
      blocked.add(`leaving for ${shortAddress(url)}`);
    },
  });

  function beWary() {
    rules.setWary(true);
    waryUntilMs = Date.now() + AFTERMATH_MS;
  }

  return {
    blocked,
    left,
    async watch(context) {
      context.on("dialog", (dialog) => {
        const type = dialog.type();
        // An alert asks nothing. After a question, the app may go ahead whatever the answer was.
        if (type !== "alert") {
          const message = oneLine(scrubText(dialog.message().slice(0, 1_000)), 100);
          blocked.add(`${type} dialog${message && ` ${JSON.stringify(message)}`}, not accepted`);
          beWary();
        }
        dialog.dismiss().catch(() => {});
      });
      // Chromium takes a worker with a rewritten script for a stranger, and would keep it from a local API.
      // Older browsers know neither that rule nor this permission.
      if (isLoopbackHost(new URL(origin).hostname)) {
        await context.grantPermissions(["local-network-access"], { origin }).catch(() => {});
      }
      await context.addInitScript(disarmSpeculation);
      await guardSockets(context, socketScript, (url) => blocked.add(`WebSocket frame to ${shortAddress(url)}`));
    },
    async beforeStep(isAction) {
      await requests.pauseEverything();
      if (isAction) return beWary();
      if (waryUntilMs > Date.now()) await sleep(waryUntilMs - Date.now());
      rules.setWary(false);
    },
    explainUnopened(error) {
      if (!refusedPage) throw error;
      throw new MapleError("page_is_action", {
        kind: "invalid",
        problem: `The page was not opened: it is at, or redirects to, ${shortAddress(refusedPage)}, and that address or its query reads as an action. Opening it could change data again.`,
        fix: `Work from the reviewer's screenshot. ${ASK_DEVELOPER}`,
        cause: error,
      });
    },
    end: requests.end,
  };
}
