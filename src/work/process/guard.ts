import type { SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { x as execute } from "tinyexec";
import { withLock } from "../../stores/file/lock.ts";
import { RUN_VARIABLE } from "../run/run-file.ts";
import { endProcesses } from "./end-processes.ts";

// The guard is a process between `maple work` and the agent. It ends the agent as soon as `maple work` lets go of it,
// and that happens by itself when `maple work` is killed and can run no code of its own.

/** What `maple work` sends to the guard. */
export interface AgentStart {
  runFolder: string;
  program: string;
  args: string[];
  /** Whether `program` is a line for the shell. */
  shell: boolean;
  cwd: string;
  env: Record<string, string | undefined>;
  prompt: string;
}

/** What the guard sends back. `error` is set if the program could not be started. */
export interface AgentExit {
  code?: number | null;
  signal?: string | null;
  error?: string;
}

export type GuardMessage = { started: number | undefined } | { exit: AgentExit };

/** Ends a run's processes, though never in the middle of a commit. */
export async function endAgent(runFolder: string, leader: number | undefined): Promise<void> {
  const end = () => endProcesses({ leader, mark: `${RUN_VARIABLE}=${runFolder}` });
  await withLock(runFolder, end).catch(end);
}

/** The whole life of the guard. */
export async function guardAgent(): Promise<void> {
  const released = new Promise((resolve) => {
    for (const event of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(event, resolve);
  });
  const [start]: AgentStart[] = await Promise.race([once(process, "message"), released.then(() => [])]);
  if (!start) return;
  const tell = (message: GuardMessage) => process.connected && process.send?.(message, () => {});

  const { program, args, shell, cwd, env, prompt, runFolder } = start;
  const detached = process.platform !== "win32";
  const nodeOptions: SpawnOptions = { shell, cwd, env, detached, windowsHide: true, stdio: ["pipe", 1, 2] };
  // Node by itself cannot start the .cmd file that npm installs on Windows.
  const agent = execute(program, args, { nodeOptions, nodePath: false }).process;
  if (!agent) process.exit(1);
  agent.stdin?.on("error", () => {}).end(prompt);
  agent.on("error", ({ message }) => tell({ exit: { error: message } }));
  agent.on("exit", (code, signal) => tell({ exit: { code, signal } }));
  tell({ started: agent.pid });

  await released;
  await endAgent(runFolder, agent.pid);
  process.exit(0);
}
