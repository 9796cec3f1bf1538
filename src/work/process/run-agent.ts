import { spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { OWN_PROGRAMS } from "../own-programs.ts";
import { type AgentExit, type AgentStart, endAgent, type GuardMessage } from "./guard.ts";

/** How long to wait for the last output, if a process that could not be found still holds the pipe. */
const LAST_OUTPUT_MS = 1_000;

interface Watchers {
  /** Ends the agent. */
  signal: AbortSignal;
  logFile: string;
  onLine(line: string, stream: "stdout" | "stderr"): void;
}

/** Runs an agent until it and all that it started have ended. Undefined if it was stopped. */
export async function runAgent(start: AgentStart, { signal, logFile, onLine }: Watchers) {
  if (signal.aborted) return undefined;
  // In a session of its own, so that a signal for the terminal's whole group does not take the guard away.
  const guard = spawn(process.execPath, [OWN_PROGRAMS.maple(), "guard-agent"], {
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  const log = createWriteStream(logFile, { mode: 0o600 }).on("error", () => {});
  const outputs = (["stdout", "stderr"] as const).flatMap((name) => {
    const input = guard[name];
    if (!input) return [];
    const lines = createInterface({ input }).on("line", (line) => {
      log.write(`${line}\n`);
      onLine(line, name);
    });
    return once(lines, "close");
  });

  let leader: number | undefined;
  const guardEnded = new Promise((resolve) => guard.on("exit", resolve).on("error", resolve));
  const exit = await new Promise<AgentExit | undefined>((resolve) => {
    signal.addEventListener("abort", () => resolve(undefined));
    guardEnded.then(() => resolve({ code: guard.exitCode, signal: guard.signalCode }));
    guard.on("message", (message: GuardMessage) => {
      if ("exit" in message) resolve(message.exit);
      else leader = message.started;
    });
    guard.send(start, () => {});
  });

  if (guard.connected) guard.disconnect();
  await guardEnded;
  if (guard.exitCode !== 0) await endAgent(start.runFolder, leader);
  await Promise.race([Promise.all(outputs), sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
  for (const stream of [guard.stdout, guard.stderr]) stream?.destroy();
  await finished(log.end()).catch(() => {});
  return exit;
}
