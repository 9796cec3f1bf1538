import { holdingBack, withoutGuestsWords } from "../agent/held-back.ts";
import { type Attendance, createAttendance } from "../agent/presence/attendance.ts";
import { readSettings } from "../config/settings.ts";
import type { Env } from "../config/variables.ts";
import { findRepository } from "../git/repository.ts";
import { type OpenProject, openProject } from "../project/open-project.ts";
import { MapleError } from "../review/error.ts";
import { awaitsMember } from "../review/held.ts";
import { findConnections } from "../setup/doctor/connections.ts";
import { storeName } from "../setup/doctor/reading.ts";
import { findProject, posixRelative } from "../setup/project.ts";
import type { Snapshot } from "../stores/store.ts";
import { findWorkCheckout, type WorkCheckout } from "./checkout-state.ts";
import { type AgentChoice, chooseClient } from "./clients/choose.ts";
import type { HeadlessClient } from "./clients/client.ts";
import { RUN_VARIABLE } from "./run/run-file.ts";
import { variablesOfWork } from "./variables.ts";

export interface WorkOptions extends AgentChoice {
  once: boolean;
  push: boolean;
  /** How long an agent may go without finishing a comment. */
  timeoutMs: number;
  tries: number;
}

/** Tells the person what is going on, a sentence or two at a time. The text may hold anybody's words. */
export type WorkReporter = (text: string, tone?: "good" | "bad") => void;

/** All that stays the same for as long as `maple work` runs. */
export interface WorkSetting {
  options: WorkOptions;
  client: HeadlessClient;
  env: Env;
  /** Its store leaves out what is held for a member. */
  project: OpenProject;
  checkout: WorkCheckout;
  /** The folder with the agents' settings, from the top of the checkout. */
  projectFolder: string;
  attendance: Attendance;
  report: WorkReporter;
  /** Aborts when the person ends `maple work`. */
  stop: AbortSignal;
}

interface Surroundings extends Pick<WorkSetting, "report" | "stop"> {
  cwd: string;
  shell: Env;
}

/** The store as the agent sees it, but with a hint for the person about what is held. */
function withoutHeldWords(store: OpenProject["store"]): OpenProject["store"] {
  async function read(branch: string, pullRequest?: number): Promise<Snapshot> {
    const snapshot = await store.read(branch, pullRequest);
    const held = snapshot.comments.filter(awaitsMember);
    const hints = held.map(
      ({ id, number = id }) =>
        `A guest's words in #${number} are held. Read them with \`maple show ${number}\`, and pass them on with \`maple send ${number}\`.`,
    );
    return { ...withoutGuestsWords(snapshot), hints: [...snapshot.hints, ...hints] };
  }
  return { ...holdingBack(store), read };
}

export async function openWork(options: WorkOptions, { cwd, shell, report, stop }: Surroundings): Promise<WorkSetting> {
  if (shell[RUN_VARIABLE] || shell.MAPLE_WORK) {
    throw new MapleError("work_in_work", {
      problem: "MAPLE_WORK is set, so this is inside a run of `maple work`, which does not start another.",
      fix: "Run it from a terminal of your own.",
    });
  }
  const checkout = findWorkCheckout(findRepository(cwd)?.root);
  const { root } = findProject(cwd);
  const connections = findConnections(root).filter(({ server }) => server);
  const { client, why } = chooseClient(options, connections, shell);
  const env = variablesOfWork(shell, connections.find(({ agent }) => agent.id === client.id) ?? connections[0], root);
  const settings = readSettings(env, "cli");
  const opened = await openProject(root, env, settings);

  const store = storeName({ env, reader: "cli", settings });
  report([`Agent: ${client.id ? client.name : "your --command"}.`, why].filter(Boolean).join(" "));
  report(`Store: ${store}.`);
  const attendee = { agent: crypto.randomUUID(), name: client.id ? client.name : "maple work", keepsClaims: true };
  return {
    options,
    client,
    env,
    project: { ...opened, store: withoutHeldWords(opened.store) },
    checkout,
    projectFolder: posixRelative(checkout.root, root),
    attendance: createAttendance({ ...attendee, boards: opened.boards, root: checkout.root }),
    report,
    stop,
  };
}
