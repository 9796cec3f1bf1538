import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gitSync } from "../../git/run.ts";
import { operationUnderWay } from "../../git/under-way.ts";
import type { Comment } from "../../review/comment.ts";
import { messageOf } from "../../review/error.ts";
import { stampOf } from "../news.ts";
import { type Attendance, CLAIM_MS } from "../presence/attendance.ts";
import type { Receipts } from "../receipts.ts";
import { branchOfCall, type ToolSession } from "../session.ts";
import { turnKey } from "../work.ts";
import { wakeMessage } from "../work-message.ts";
import { interruptionsIn } from "./interruption.ts";
import type { HookLine } from "./line.ts";
import { claimNextWork } from "./next-work.ts";

/** A turn may end with no word of it, so an agent that can be woken counts as idle after this long without a call. */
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
  /** Those that it was woken for. None wakes it twice, whatever the agent and its hook make of it. */
  const wokenFor = new Set<string>();
  let transcript: string | undefined;
  let wasInterrupted: (() => Promise<boolean>) | undefined;
  const root = session.checkout?.root();
  const gitFolder = root && gitSync(root, "rev-parse", "--absolute-git-dir");
  /** Old comments on a branch that the person has just switched to are no reason to start. */
  let place = { branch: branchOfCall(session), seenAtMs: Date.now(), newFromMs: 0 };
  let watching: AbortController | undefined;

  const canWake = () => waiter !== undefined || (!hasStartFailed && starter?.isOpen() === true);

  const isCheckoutBusy = () => !!gitFolder && operationUnderWay(gitFolder) !== undefined;

  function update(): Promise<void> {
    const shouldWatch = state === "idle" && canWake() && !isCheckoutBusy();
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
    if (next === "busy") quiet = setTimeout(become, canWake() ? QUIET_MS : CLAIM_MS, "idle").unref();
    wasInterrupted = next === "busy" && transcript ? interruptionsIn(transcript) : undefined;
    return update();
  }

  const endTurn = () => Promise.all([attendance.release(), become("idle")]);

  /** Gives whether the client took the message. */
  async function deliver(message: string): Promise<boolean> {
    if (waiter) {
      const isOpen = !waiter.end(message).destroyed;
      waiter = undefined;
      await become("busy");
      return isOpen;
    }
    if (!canWake()) return false;
    await starter?.start(message).catch((error) => {
      session.warn?.(messageOf(error));
      hasStartFailed = true;
    });
    return !hasStartFailed;
  }

  async function wake(work: readonly Comment[]): Promise<void> {
    await Promise.all([become("busy"), beforeWake()]);
    if (isCheckoutBusy() || !(await deliver(wakeMessage(work)))) await endTurn();
    else for (const comment of work) wokenFor.add(turnKey(comment));
  }

  async function watch(signal: AbortSignal): Promise<void> {
    const { branch, newFromMs } = place;
    const isKnown = (key: string) => told.has(key) || wokenFor.has(key);
    const isNew = (comment: Comment) => !isKnown(turnKey(comment)) && stampOf(comment) >= newFromMs;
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

  // Nothing announces a switch of branch, a rebase, an interruption, or that Codex's window was closed.
  const poll = setInterval(async () => {
    followBranch();
    if (await wasInterrupted?.().catch(() => false)) endTurn();
    else update();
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

    noteTold(comments: readonly Comment[]): void {
      for (const comment of comments) told.add(turnKey(comment));
    },

    keepWaiter,

    hear(line: HookLine): void {
      transcript = line.transcript ?? transcript;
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
