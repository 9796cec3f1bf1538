import type { WorkRun } from "../run/run-file.ts";

/** Maple's MCP server, as a client is to start it for a run. */
export interface RunServer {
  command: string;
  args: string[];
  /** These hold no secret. */
  env: Record<string, string>;
  /** The variables that the client must pass on from its own environment. */
  passed: string[];
}

export interface ClientLaunch {
  args: string[];
  /** Files for the agent's copy, by their paths from the folder with the agents' settings. */
  copyFiles?: Record<string, string>;
  /** Files for the run's folder, by name. */
  runFiles?: Record<string, string>;
}

/** An agent's headless mode. Each reads its prompt from stdin. */
export interface HeadlessClient {
  /** Its id among the agents that `init` knows. Absent for a `--command`. */
  id?: string;
  name: string;
  /** A name to find in `PATH`, or with no `id` a line for the shell. */
  program: string;
  cures: { install: string; signIn: string; trust?: string };
  launch(run: WorkRun, server: RunServer): ClientLaunch;
}

/** A client's settings in the form that most of them read. */
export const mcpConfig = ({ command, args, env }: RunServer) =>
  JSON.stringify({ mcpServers: { maple: { command, args, env } } });
