import type { Env } from "../../config/variables.ts";
import type { Agent } from "../agents/agent.ts";
import { neededVariables } from "../agents/needed-variables.ts";
import { broken, type Finding, note } from "../finding.ts";
import type { ProgramSettings } from "./reading.ts";

/** Finds the variables that the shell has and the server or the hook would read, but that did not reach it. */
export function checkWithheld(agent: Agent, reading: ProgramSettings, shell: Env, repair: string): Finding[] {
  const { env, reader, settings } = reading;
  const [part, needed] =
    reader === "hook"
      ? ["stop hook", neededVariables("hook", settings.store.kind)]
      : ["MCP server", [...neededVariables("mcp", settings.store.kind), ...(agent.server.variables ?? [])]];
  // Many shells have AWS_ variables for other tools, and Maple reads them only for a bucket.
  const isRead = (name: string) => !name.startsWith("AWS_") || Boolean(shell.MAPLE_S3_URL || env.MAPLE_S3_URL);
  const withheld = needed.filter((name) => shell[name] && env[name] === undefined && isRead(name));
  if (withheld.length === 0) return [];
  // A proxy's or a host's variable may be meant for other tools too, but these can only be meant for Maple.
  const finding = withheld.some((name) => /^(MAPLE|AWS)_/.test(name)) ? broken : note;
  const message = `This shell has ${withheld.join(", ")}, which ${agent.name} does not pass on to the ${part}.`;
  return [finding("variable_withheld", message, `Run ${repair}.`)];
}
