import type { Env } from "../../config/variables.ts";
import { AGENTS } from "../agents/all.ts";
import { ALL_NEEDED_VARIABLES } from "../agents/needed-variables.ts";

/** The environment that reached a bin, after every shell, wrapper and script had changed it. */
export interface ProbeReport {
  env: Env;
  tmpdir: string;
}

const MARK = "maple-doctor-probe ";
const REPORTED = [...ALL_NEEDED_VARIABLES, ...AGENTS.flatMap(({ server }) => server.variables ?? [])];

// It reports at the start, in case the process is killed, and again at the end, after the launcher has set variables.
const PROBE = `
import { writeSync } from "node:fs";
import { tmpdir } from "node:os";

function report() {
  const reported = ${JSON.stringify(REPORTED)};
  const variables = Object.entries(process.env).filter(([name]) => name.startsWith("MAPLE_") || reported.includes(name));
  const json = JSON.stringify({ pid: process.pid, env: Object.fromEntries(variables), tmpdir: tmpdir() });
  writeSync(2, "\\n${MARK}" + json + "\\n");
}

const commandLine = [...process.execArgv, ...process.argv].join(" ");
if (commandLine.includes("maple-mcp") || commandLine.includes("maple-stop-hook")) {
  report();
  process.on("exit", report);
}
`;

/** Makes every Node process that may be one of Maple's bins report its variables on stderr. */
export function withProbe(env: Record<string, string>): Record<string, string> {
  return {
    ...env,
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} --import=data:text/javascript,${encodeURIComponent(PROBE)}`,
  };
}

/** Separates the probe's lines, which hold tokens, from what the command itself printed. */
export function readProbe(stderr: string): { seen: ProbeReport | undefined; said: string } {
  const lines = stderr.split(/\r?\n/);
  const reports = lines
    .filter((line) => line.startsWith(MARK) && line.endsWith("}"))
    .map((line) => JSON.parse(line.slice(MARK.length)) as ProbeReport & { pid: number });
  // A wrapper such as npx reports too, but the bin is the last process to start.
  const innermost = [...new Set(reports.map(({ pid }) => pid))].at(-1);
  return {
    seen: reports.findLast(({ pid }) => pid === innermost),
    said: lines.filter((line) => line.trim() && !line.startsWith(MARK)).join("\n"),
  };
}
