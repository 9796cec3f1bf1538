import { type HookLine, tellServer } from "../agent/wake/line.ts";
import { type Env, variable } from "../config/variables.ts";
import { type BoardEntry, readBoard } from "../stores/file/board-file.ts";
import type { Stop } from "./payload.ts";

/** Claude Code runs a hook through a shell, and names its own process. Another client that it started inherits that. */
const clientOf = ({ session }: Stop, env: Env) =>
  session && env.CLAUDE_CODE_SESSION_ID === session ? Number(env.CLAUDE_PID) : process.ppid;

/** The agent whose stop this is, as this machine's board knows it. One that has called no tool is not on it. */
export function stoppingAgent(stop: Stop, env: Env, home: string) {
  const entries = readBoard(home);
  const client = clientOf(stop, env);
  const isFound = ({ whereabouts }: BoardEntry) =>
    (stop.session !== undefined && whereabouts?.session === stop.session) || whereabouts?.client === client;
  const found = entries.filter(isFound);
  // Taking its own claim for another's would let an agent stop with work undone.
  const own = found.length > 0 ? found : entries.filter(({ whereabouts }) => whereabouts?.mayBeMissed);
  const startedBy = variable(env, "MAPLE_WORK");
  const wakes = found.reduce((sum, { whereabouts }) => sum + (whereabouts?.wakes ?? 0), 0);
  const sockets = found.flatMap(({ whereabouts }) => whereabouts?.socket ?? []);

  const isOwn = (agent: string) => (startedBy ? agent === startedBy : own.some((entry) => entry.agent === agent));

  return {
    /** The id of the `maple work` that started it. */
    startedBy,
    /** How many turns Maple has started in it. */
    wakes,
    /** Whether it is known to have used Maple's tools, and only because a person asked it to. */
    isPersons: found.length > 0 && !startedBy && wakes === 0,
    sockets,
    isOwn,
    /** Whether no other agent on this machine has a claim, or had one when it died. */
    isAlone: entries.every(({ agent, claims }) => claims.length === 0 || isOwn(agent)),
    tell(line: HookLine): void {
      const inboxes = found.flatMap(({ whereabouts }) => whereabouts?.inbox ?? []);
      for (const inbox of inboxes) tellServer(inbox, { ...line, transcript: stop.transcript });
    },
  };
}

export type StoppingAgent = ReturnType<typeof stoppingAgent>;
