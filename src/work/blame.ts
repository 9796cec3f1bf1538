import { MapleError } from "../review/error.ts";
import { missingClient } from "./clients/choose.ts";
import type { Complaints } from "./clients/failure.ts";
import { describeDuration } from "./duration.ts";
import type { AgentExit } from "./process/guard.ts";
import type { BatchProgress } from "./progress.ts";
import { lastLog } from "./run/folders.ts";
import type { WorkSetting } from "./setting.ts";

/** What a shell answers for a program that it cannot find or cannot run. */
const NOT_RUN = [126, 127];

/** Why a run left comments unfinished. */
export type Blame =
  /** No comment is at fault, and none loses a try. */
  | { failure: Error }
  /** `reason` is fit for a thread, and `advice` is for the terminal. Unless `isOnAll`, only those in hand lose a try. */
  | { reason: string; advice: string; isOnAll: boolean }
  /** The copy was too old in these files. That costs a try only if it keeps happening. */
  | { outdated: string[] };

interface EndOfRun {
  /** Undefined if Maple ended the agent. */
  exit: AgentExit | undefined;
  progress: BatchProgress;
  complaints: Complaints;
  storeTrouble: Error | undefined;
}

export function blameFor({ client, options, checkout }: WorkSetting, end: EndOfRun): Blame {
  const { exit, progress, complaints, storeTrouble } = end;
  const { name } = client;
  const log = `Its output is in ${lastLog(checkout)}`;
  const failure = (code: string, problem: string, fix: string) => ({ failure: new MapleError(code, { problem, fix }) });
  if (progress.outdated) return { outdated: progress.outdated };
  if (progress.waitsFor) {
    const problem = `A fix could not be committed, because \`${progress.waitsFor}\` kept running in the checkout.`;
    return failure("git_running", problem, "Finish that command, or end it.");
  }
  const isClean = exit?.code === 0;
  // What a `--command` prints may be about anything, once it is at work.
  const known = isClean || (!client.id && progress.hasCalled) ? undefined : complaints.knownFailure();
  if (known) return { failure: known };
  if (storeTrouble) return { failure: storeTrouble };
  if (exit?.error)
    return failure("agent_missing", `${name} cannot be started (${exit.error}).`, `${client.cures.install}.`);
  if (!client.id && !progress.hasCalled && NOT_RUN.includes(exit?.code ?? 0)) return { failure: missingClient(client) };

  if (isClean && client.id && !progress.isConnected) {
    const fix = `Check that its settings and its policies allow a server named "maple". ${log}`;
    return failure("agent_without_tools", `${name} ran without starting Maple's server.`, fix);
  }
  if (isClean) return { reason: "the agent stopped without resolving it", advice: log, isOnAll: true };

  const limit = describeDuration(options.timeoutMs);
  if (!exit) {
    if (progress.hasCalled) {
      const advice = `Allow it longer with --timeout. ${log}`;
      return { reason: `the agent was not done after ${limit}`, advice, isOnAll: false };
    }
    const fix = `Check that it answers without a terminal, or allow it longer with --timeout. ${log}`;
    return failure("agent_hung", `${name} hung: it did nothing with Maple for ${limit}, and was ended.`, fix);
  }

  const how = exit.signal ? `was killed by ${exit.signal}` : `exited with ${exit.code}`;
  const problem = `${name} crashed: it ${how}.${complaints.lastWords()}`;
  const fix = `Check that it runs by itself, and update it if it is old. ${log}`;
  if (!progress.hasCalled) return failure("agent_crashed", problem, fix);
  return { reason: "the agent crashed", advice: `${problem} ${fix}`, isOnAll: false };
}
