import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "./agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { vscode } from "./vscode.ts";

export const AGENTS: readonly Agent[] = [claude, cursor, codex, gemini, vscode];

export function agentsIn(folder: string): Agent[] {
  return AGENTS.filter(({ signs }) => signs.some((sign) => existsSync(join(folder, sign))));
}
