import { holdingBack } from "../agent/held-back.ts";
import { variable } from "../config/variables.ts";
import { readBoard, type Whereabouts } from "../stores/file/board-file.ts";
import type { OpenProject } from "./open-project.ts";

/** Claude Code and Codex tell the commands that their agent runs which conversation it is. */
function isRunByWokenAgent({ env, boards }: OpenProject): boolean {
  const sessions = [env.CLAUDE_CODE_SESSION_ID, env.CODEX_THREAD_ID].filter(Boolean);
  const isCaller = ({ session, client }: Whereabouts) =>
    sessions.includes(session) || client === Number(env.CLAUDE_PID);
  return readBoard(boards.home).some(({ whereabouts }) => whereabouts?.wakes && isCaller(whereabouts));
}

/** A project as a command may show it. In the shell of an agent that Maple started, a guest's words are held back. */
export function asCallerMaySee(project: OpenProject): OpenProject {
  const isStarted = variable(project.env, "MAPLE_WORK") || isRunByWokenAgent(project);
  return isStarted ? { ...project, store: holdingBack(project.store) } : project;
}
