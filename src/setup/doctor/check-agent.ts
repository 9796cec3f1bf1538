import type { Reader } from "../../config/settings.ts";
import type { Env } from "../../config/variables.ts";
import { oneLine } from "../../review/describe.ts";
import { listOf } from "../agents/entries.ts";
import type { Table } from "../edit/format.ts";
import { broken, type Finding, note, ok } from "../finding.ts";
import { installAdvice } from "../init/init.ts";
import { mapleCommand, type ProjectLayout } from "../project.ts";
import type { AgentConnection } from "./connections.ts";
import { type Launch, launchHook, launchServer } from "./launch.ts";
import { type Reading, readVariables, storeName } from "./reading.ts";
import { checkTemporaryFolder } from "./writable.ts";

interface Checked {
  findings: Finding[];
  reading?: Reading | undefined;
}

const PARTS = { mcp: "The MCP server", hook: "The stop hook" };

function judge(
  reader: keyof typeof PARTS & Reader,
  { seen, failure }: Launch,
  repair: string,
  project: ProjectLayout,
  shell: Env,
): Checked {
  const part = PARTS[reader];
  const read = seen && readVariables(seen.env, reader);
  if (read && "level" in read) {
    const missing = read.code === "missing_variable" ? read.message.split(" ", 1)[0] : undefined;
    const withheld =
      missing && shell[missing] && `This shell has it, but the agent does not pass it on. Run ${repair}.`;
    return {
      findings: [{ ...read, message: `${part} cannot work: ${read.message}`, fix: withheld || (read.fix ?? "") }],
    };
  }
  if (failure === undefined) {
    return {
      reading: read,
      findings: [ok(`${reader}_runs`, `${part} runs${read ? `, and reads ${storeName(read)}` : ""}.`)],
    };
  }
  if (failure.includes("Cannot find module 'maple-loop")) {
    const fix = installAdvice(project) ?? `It is looked for in another folder than it is in. Run ${repair}.`;
    return { findings: [broken("not_installed", `${part} cannot find the package maple-loop.`, fix)] };
  }
  // Node prints the failing line and a stack around an uncaught error.
  const said = oneLine(/^\w*Error\b.*/m.exec(failure)?.[0] ?? failure, 600);
  const fix = `Put right what it names, or run ${repair}.`;
  return { reading: read, findings: [broken(`${reader}_fails`, `${part} fails: ${said}`, fix)] };
}

function checkHookSettings({ agent }: AgentConnection, hook: Table, { seen }: Launch, repair: string): Finding[] {
  const findings = seen ? checkTemporaryFolder(seen.tmpdir) : [];
  const command = [hook.command, ...listOf(hook.args)].join(" ");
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

/** Starts an agent's server and hook, and gives what each of them read. */
export async function checkAgent(connection: AgentConnection, project: ProjectLayout, shell: Env) {
  const repair = `\`${connection.repair ?? mapleCommand(project, `init --agent ${connection.agent.id}`)}\``;
  const absent = (reader: keyof typeof PARTS): Checked => ({
    findings: [note(`no_${reader}`, `${PARTS[reader]} is not set up.`, `Run ${repair}.`)],
  });

  async function checkServer(server: Table | undefined): Promise<Checked> {
    if (!server) return absent("mcp");
    if (JSON.stringify(server).includes("${input:")) {
      const message = "The MCP server was not started, since the editor asks for one of its values.";
      return { findings: [note("asks_for_input", message, "Start it in the editor, and read its output there.")] };
    }
    return judge("mcp", await launchServer(connection, server, project.root, shell), repair, project, shell);
  }

  async function checkHook(hook: Table | undefined): Promise<Checked> {
    if (!hook) return absent("hook");
    const launch = await launchHook(connection, hook, project.root, shell);
    const { findings, reading } = judge("hook", launch, repair, project, shell);
    return { reading, findings: [...findings, ...checkHookSettings(connection, hook, launch, repair)] };
  }

  const [server, hook] = await Promise.all([checkServer(connection.server), checkHook(connection.hook)]);
  const findings = [...connection.findings, ...server.findings, ...hook.findings];
  if (server.reading && hook.reading && storeName(server.reading) !== storeName(hook.reading)) {
    findings.push(
      broken(
        "stores_differ",
        `The server reads ${storeName(server.reading)}, but the hook reads ${storeName(hook.reading)}. The agent can stop with comments open.`,
        `A hook does not get the server's \`env\`. Run ${repair}, which gives both the same variables.`,
      ),
    );
  }
  return { findings, server: server.reading, hook: hook.reading };
}
