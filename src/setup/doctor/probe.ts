import type { Env } from "../../config/variables.ts";

/** What a bin had around it, after every shell, wrapper and script on the way to it. */
export interface ProbeReport {
  env: Env;
  tmpdir: string;
}

const MARK = "maple-doctor-probe ";

// Once at the start, in case the process is killed, and again at the end, when its own script has set variables.
const PROBE = `
import { writeSync } from "node:fs";
import { tmpdir } from "node:os";
const report = () => {
  const env = Object.entries(process.env).filter(([name]) => /^(MAPLE_|GITHUB_(TOKEN|HEAD_REF|REF)$)/.test(name));
  writeSync(2, "\\n${MARK}" + JSON.stringify({ pid: process.pid, env: Object.fromEntries(env), tmpdir: tmpdir() }) + "\\n");
};
if (/maple-(mcp|stop-hook)/.test([process.execArgv, process.argv].join())) report(), process.on("exit", report);
`;

/** Has every Node process that may be one of our bins tell, on stderr, which variables reached it. */
export function withProbe(env: Record<string, string>): Record<string, string> {
  return {
    ...env,
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} --import=data:text/javascript,${encodeURIComponent(PROBE)}`,
  };
}

/** Parts the probe's lines, which hold tokens, from what the command itself said. */
export function readProbe(stderr: string): { seen: ProbeReport | undefined; said: string } {
  const lines = stderr.split(/\r?\n/);
  const reports = lines
    .filter((line) => line.startsWith(MARK) && line.endsWith("}"))
    .map((line) => JSON.parse(line.slice(MARK.length)) as ProbeReport & { pid: number });
  // A wrapper such as npx starts before the bin does.
  const innermost = [...new Set(reports.map(({ pid }) => pid))].at(-1);
  return {
    seen: reports.findLast(({ pid }) => pid === innermost),
    said: lines.filter((line) => line.trim() && !line.startsWith(MARK)).join("\n"),
  };
}
