import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, join, posix } from "node:path";
import { LAUNCHER_PATH } from "../setup/launcher/script.ts";
import { findProgram, missingClient } from "./clients/choose.ts";
import { mcpConfig, type RunServer } from "./clients/client.ts";
import { makeCopy } from "./copy/copy.ts";
import { launcherOfCopy } from "./copy/launcher.ts";
import { OWN_PROGRAMS } from "./own-programs.ts";
import type { AgentStart } from "./process/guard.ts";
import { RUN_VARIABLE, type WorkRun } from "./run/run-file.ts";
import type { WorkSetting } from "./setting.ts";
import { serverVariableNames } from "./variables.ts";

/** What a `--command` gets besides: this installation's `maple` in its PATH, and the server's settings in a file. */
async function aidsForCommand({ folder }: WorkRun, server: RunServer, path = "") {
  const bin = join(folder, "bin");
  await mkdir(bin);
  const words = [process.execPath, OWN_PROGRAMS.maple()];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  await writeFile(join(bin, "maple"), `#!/bin/sh\nexec ${quoted.join(" ")} "$@"\n`, { mode: 0o755 });
  await writeFile(join(bin, "maple.cmd"), `@"${words.join('" "')}" %*\r\n`);
  const config = join(folder, "mcp.json");
  await writeFile(config, mcpConfig(server));
  return { PATH: bin + delimiter + path, MAPLE_WORK_MCP_CONFIG: config };
}

/** Makes a run's copy and its settings, and says how to start its agent. */
export async function prepareRun({ client, env }: WorkSetting, run: WorkRun, prompt: string): Promise<AgentStart> {
  const shell = !client.id;
  const program = shell ? client.program : findProgram(client, env);
  if (!program) throw missingClient(client);

  const marks = { MAPLE_WORK: run.variables.MAPLE_WORK ?? "", [RUN_VARIABLE]: run.folder };
  const server = {
    command: process.execPath,
    args: [OWN_PROGRAMS.server()],
    env: marks,
    passed: serverVariableNames(env),
  };
  const { args, copyFiles, runFiles = {} } = client.launch(run, server);
  for (const [name, text] of Object.entries(runFiles)) await writeFile(join(run.folder, name), text);
  const files = Object.entries({ ...copyFiles, [LAUNCHER_PATH]: launcherOfCopy(run) });
  await makeCopy(run, Object.fromEntries(files.map(([path, text]) => [posix.join(run.project, path), text])));

  const cwd = join(run.copy, run.project);
  const aids = shell ? await aidsForCommand(run, server, env.PATH) : {};
  return { runFolder: run.folder, program, args, shell, cwd, prompt, env: { ...env, ...marks, ...aids, PWD: cwd } };
}
