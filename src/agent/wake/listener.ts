import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Comment } from "../../review/comment.ts";
import { messageOf } from "../../review/error.ts";
import { stampOf } from "../news.ts";
import type { Attendance } from "../presence/attendance.ts";
import type { Receipts } from "../receipts.ts";
import { branchOfCall, type ToolSession } from "../session.ts";
import { turnKey } from "../work.ts";
import { wakeMessage } from "../work-message.ts";
import type { HookLine } from "./line.ts";
import { claimNextWork } from "./next-work.ts";

/** No hook runs when a person interrupts an agent, so one that has been silent for this long counts as idle. */
const QUIET_MS = 120_000;
const POLL_MS = 2_000;
const RETRY_MS = 20_000;

/** A client's own way to start a turn. */
export interface TurnStarter {
  /** False once its user has closed it. */
  isOpen(): boolean;
  start(message: string): Promise<void>;
}

interface ListenerParts {
  session: ToolSession & { attendance: Attendance };
  receipts: Receipts;
  /** Without one, only a waiting hook can start a turn. */
  starter: TurnStarter | undefined;
  /** Called before each turn that Maple starts. */
  beforeWake(): Promise<void>;
}

/**
 * Wakes an idle agent when there is new work. A busy agent is left alone, since the Stop hook hands it the work at the
 * end of its turn.
 */
export function createListener({ session, receipts, starter, beforeWake }: ListenerParts) {
  const { attendance } = session;
  let state: "busy" | "idle" | "off" = "idle";
  let quiet: NodeJS.Timeout | undefined;
  /** The background hook that is waiting. Each stop starts a new one, which takes the place of the last. */
  let waiter: Socket | undefined;
  let hasStartFailed = false;
  /** Whether the store has refused the last read, as it does a revoked token. */
  let isInTrouble = false;
  /** The `turnKey`s of the work that the agent knows of. */
  let told = new Set<string>();
  /** Old comments on a branch that the person has just switched to are no reason to start. */
  let place = { branch: branchOfCall(session), seenAtMs: Date.now(), newFromMs: 0 };
  let watching: AbortController | undefined;

  const canWake = () => waiter !== undefined || (!hasStartFailed && starter?.isOpen() === true);

  function update(): Promise<void> {
    const shouldWatch = state === "idle" && canWake();
    if (!shouldWatch) stopWatching();
    else if (!watching) {
      watching = new AbortController();
      watch(watching.signal);
    }
    return attendance.listen(place.branch, (shouldWatch && !isInTrouble) || state === "busy");
  }

  function stopWatching(): void {
    watching?.abort();
    watching = undefined;
  }

  function become(next: typeof state): Promise<void> {
    state = next;
    clearTimeout(quiet);
    if (next === "busy") quiet = setTimeout(become, QUIET_MS, "idle").unref();
    return update();
  }

  /** Gives whether the client took the message. */
  async function deliver(message: string): Promise<boolean> {
    if (waiter) return !waiter.end(message).destroyed;
    if (!canWake()) return false;
    await starter?.start(message).catch((error) => {
      session.warn?.(messageOf(error));
      hasStartFailed = true;
    });
    return !hasStartFailed;
  }

  async function wake(work: readonly Comment[]): Promise<void> {
    await Promise.all([become("busy"), beforeWake()]);
    if (await deliver(wakeMessage(work))) noteTold(work);
    else await Promise.all([attendance.release(), become("idle")]);
  }

  function noteTold(comments: readonly Comment[]): void {
    for (const comment of comments) told.add(turnKey(comment));
  }

  async function watch(signal: AbortSignal): Promise<void> {
    const { branch, newFromMs } = place;
    const isNew = (comment: Comment) => !told.has(turnKey(comment)) && stampOf(comment) >= newFromMs;
    while (!signal.aborted) {
      try {
        const work = await claimNextWork(session, { branch, receipts, isNew }, signal);
        if (work.length > 0 && !signal.aborted) await wake(work);
        else if (work.length > 0 && state !== "busy") await attendance.release();
      } catch (error) {
        session.warn?.(messageOf(error));
        isInTrouble = true;
        await sleep(RETRY_MS, undefined, { ref: false });
        isInTrouble = false;
      }
    }
  }

  function followBranch(): void {
    const { branch: before, seenAtMs } = place;
    place = { ...place, branch: session.checkout?.branch() ?? before, seenAtMs: Date.now() };
    if (place.branch === before) return;
    place.newFromMs = seenAtMs;
    stopWatching();
  }

  // Nothing announces a switch of branch, or that Codex's window was closed.
  const poll = setInterval(() => {
    followBranch();
    update();
  }, POLL_MS).unref();

  function keepWaiter(connection: Socket): void {
    waiter?.end();
    waiter = connection;
    connection.on("close", () => {
      if (waiter !== connection) return;
      waiter = undefined;
      update();
    });
    update();
  }

  return {
    /** The agent is in a turn, as a tool call shows. */
    noteCall: () => (state === "off" ? update() : become("busy")),

    noteTold,

    hear(line: HookLine, connection: Socket): void {
      if (line.type === "wait") {
        keepWaiter(connection);
        return;
      }
      connection.end();
      hasStartFailed = false;
      if (line.type === "stopped" && line.letGo) told = new Set(line.letGo);
      if (line.type !== "blocked") attendance.release();
      followBranch();
      become(({ blocked: "busy", stopped: "idle", off: "off" } as const)[line.type]);
    },

    end(): void {
      state = "off";
      clearTimeout(quiet);
      clearInterval(poll);
      stopWatching();
      waiter?.end();
    },
  };
}
