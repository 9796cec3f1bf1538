import { existsSync } from "node:fs";
import { join } from "node:path";
import type { MapleProgram } from "../../config/store.ts";
import type { Env } from "../../config/variables.ts";
import { openCheckout } from "../../project/checkout.ts";
import { oneLine } from "../../review/describe.ts";
import { commandLineOf } from "../agents/entries.ts";
import type { Table } from "../edit/format.ts";
import { broken, type Finding, note, ok } from "../finding.ts";
import { installAdvice } from "../init/init.ts";
import { LAUNCHER_PATH, NOT_INSTALLED_CODE } from "../launcher/script.ts";
import { mapleCommand, type ProjectLayout } from "../project.ts";
import { checkWaking } from "./check-waking.ts";
import { checkWithheld } from "./check-withheld.ts";
import type { AgentConnection } from "./connections.ts";
import { type Launch, launchHook, launchServer } from "./launch.ts";
import { type ProgramSettings, readVariables, storeName } from "./reading.ts";
import { checkTemporaryFolder } from "./writable.ts";

interface Checked {
  findings: Finding[];
  reading?: ProgramSettings | undefined;
}

const PARTS = { mcp: "The MCP server", hook: "The stop hook" };

/** Whether a variable that did not reach the bin is set in the shell, so that the agent must have held it back. */
function isWithheld(arrived: Env, shell: Env, reader: MapleProgram): boolean {
  const nonEmpty = Object.fromEntries(Object.entries(arrived).filter(([, value]) => value));
  const withShell = readVariables({ ...shell, ...nonEmpty }, reader);
  return !("level" in withShell && withShell.code === "missing_variable");
}

/** The launcher prints a code. A command that asks Node for the package itself gets Node's own error. */
function lacksPackage(failure: string): boolean {
  return failure.includes(`${NOT_INSTALLED_CODE}:`) || failure.includes("Cannot find module 'maple-loop");
}

function lacksLauncher(settings: Table, { root }: ProjectLayout): boolean {
  return commandLineOf(settings).includes(LAUNCHER_PATH) && !existsSync(join(root, LAUNCHER_PATH));
}

function checkLaunch(
  program: MapleProgram,
  { seen, failure }: Launch,
  repair: string,
  project: ProjectLayout,
  shell: Env,
): Checked {
  const reader = program === "hook" ? "hook" : "mcp";
  const part = PARTS[reader];
  const read = seen && readVariables(seen.env, program);
  if (read && "level" in read) {
    const withheld = read.code === "missing_variable" && isWithheld(seen.env, shell, program);
    const fix = withheld ? `This shell has it, but the agent does not pass it on. Run ${repair}.` : (read.fix ?? "");
    return { findings: [{ ...read, message: `${part} cannot work: ${read.message}`, fix }] };
  }
  if (failure === undefined) {
    const message = read ? `${part} runs, and reads ${storeName(read)}.` : `${part} runs.`;
    return { reading: read, findings: [ok(`${reader}_runs`, message)] };
  }
  if (lacksPackage(failure)) {
    const fix =
      installAdvice(project) ??
      `It is installed in a different folder from the one that the agent looks in. Run ${repair}.`;
    return { findings: [broken("not_installed", `${part} cannot find the package maple-loop.`, fix)] };
  }
  // Node prints the failing line and a stack around an uncaught error.
  const said = oneLine(/^\w*Error\b.*/m.exec(failure)?.[0] ?? failure, 600);
  const fix = `Put right what it names, or run ${repair}.`;
  return { reading: read, findings: [broken(`${reader}_fails`, `${part} fails: ${said}`, fix)] };
}

function checkHookSettings({ agent }: AgentConnection, hook: Table, { seen }: Launch, repair: string): Finding[] {
  const findings = seen ? checkTemporaryFolder(seen.tmpdir) : [];
  const command = commandLineOf(hook);
  if (agent.hook.ownDialect && !new RegExp(`--agent[= ]${agent.id}`).test(command)) {
    const message = `The stop hook answers in a form that ${agent.name} ignores.`;
    findings.push(broken("wrong_dialect", message, `Add \`--agent ${agent.id}\` to its command, or run ${repair}.`));
  }
  if (seen?.env.MAPLE_HOOK === "off") {
    findings.push(
      note("hook_off", "MAPLE_HOOK is off, so every stop goes through.", "Unset it to work on the review."),
    );
  }
  return findings;
}

/** The server and the hook follow one rule, but an agent can give them different variables. */
function compare(server: ProgramSettings, hook: ProgramSettings, { root }: ProjectLayout, repair: string): Finding[] {
  const consequence = "The agent can stop with comments open.";
  if (storeName(server) !== storeName(hook)) {
    const message = `The server reads ${storeName(server)}, but the hook reads ${storeName(hook)}. ${consequence}`;
    const fix = `A hook does not get the server's \`env\`. Run ${repair}, which gives both the same variables.`;
    return [broken("stores_differ", message, fix)];
  }
  const branchOf = ({ env }: ProgramSettings) => JSON.stringify(openCheckout(root, env).branch() ?? "none");
  if (branchOf(server) === branchOf(hook)) return [];
  const message = `The server reads the branch ${branchOf(server)}, but the hook reads ${branchOf(hook)}. ${consequence}`;
  return [broken("branches_differ", message, `Give MAPLE_BRANCH to both or to neither, and run ${repair}.`)];
}

/** Starts an agent's server and hook, and gives what each of them read. */
export async function checkAgent(connection: AgentConnection, project: ProjectLayout, shell: Env) {
  const repair = `\`${connection.repair ?? mapleCommand(project, `init --agent ${connection.agent.id}`)}\``;
  const absent = (reader: keyof typeof PARTS): Checked => ({
    findings: [note(`no_${reader}`, `${PARTS[reader]} is not set up.`, `Run ${repair}.`)],
  });

  const noLauncher = (reader: keyof typeof PARTS): Checked => {
    const message = `${PARTS[reader]} is started by ${LAUNCHER_PATH}, which is missing.`;
    return { findings: [broken("no_launcher", message, `Run ${repair}, and commit that file.`)] };
  };

  async function checkServer(server: Table | undefined): Promise<Checked> {
    if (!server) return absent("mcp");
    if (JSON.stringify(server).includes("${input:")) {
      const message = "The MCP server was not started, since the editor asks for one of its values.";
      return { findings: [note("asks_for_input", message, "Start it in the editor, and read its output there.")] };
    }
    const launch = await launchServer(connection, server, project.root, shell);
    if (launch.failure && lacksLauncher(server, project)) return noLauncher("mcp");
    return checkLaunch(connection.isPlugin ? "plugin-mcp" : "mcp", launch, repair, project, shell);
  }

  async function checkHook(hook: Table | undefined): Promise<Checked> {
    if (!hook) return absent("hook");
    const launch = await launchHook(connection, hook, project.root, shell);
    if (launch.failure && lacksLauncher(hook, project)) return noLauncher("hook");
    const { findings, reading } = checkLaunch("hook", launch, repair, project, shell);
    return { reading, findings: [...findings, ...checkHookSettings(connection, hook, launch, repair)] };
  }

  const [server, hook] = await Promise.all([checkServer(connection.server), checkHook(connection.hook)]);
  const differences = server.reading && hook.reading ? compare(server.reading, hook.reading, project, repair) : [];
  const withheld = [server, hook].flatMap(({ reading }) =>
    reading ? checkWithheld(connection.agent, reading, shell, repair) : [],
  );
  const waking = checkWaking(connection, project, repair);
  const findings = [
    ...connection.findings,
    ...server.findings,
    ...hook.findings,
    ...differences,
    ...withheld,
    ...waking,
  ];
  return { findings, server: server.reading, hook: hook.reading };
}
