import { tmpdir } from "node:os";
import type { Env } from "../../config/variables.ts";
import { pageAddress } from "../../proxy/target.ts";
import { sameData } from "../edit/format.ts";
import { type Finding, note, ok, type Section } from "../finding.ts";
import { limitsOf } from "../frameworks/other-stacks.ts";
import { storybook } from "../frameworks/storybook.ts";
import { mapleCommand, type ProjectLayout } from "../project.ts";
import { checkAgent } from "./check-agent.ts";
import { checkStore } from "./check-store.ts";
import { checkWorkflow, checkWorkflowStore } from "./check-workflow.ts";
import { findConnections } from "./connections.ts";
import { checkPages } from "./page/check-pages.ts";
import { type ProgramSettings, readVariables, storeName } from "./reading.ts";
import { checkTemporaryFolder } from "./writable.ts";

function checkAddon(project: ProjectLayout): Finding[] {
  const message = "The Storybook config lacks the addon maple-loop/storybook, which adds the overlay to the stories.";
  return project.storybooks.map(({ folder }) =>
    storybook.hasPlugin(folder)
      ? ok("storybook_addon", "The Storybook config names the addon.")
      : note("no_storybook_addon", message, `Run \`${mapleCommand(project, "init")}\`.`),
  );
}

function checkBuildPlugin(project: ProjectLayout): Finding[] {
  const { folder, framework } = project.app;
  if (!framework || framework === storybook || project.candidates.length > 0) return [];
  if (framework.hasPlugin(folder)) {
    const fix = `\`${mapleCommand(project, "doctor <address>")}\` shows what a page gets.`;
    const limits = limitsOf(project.app).map((limit) => note("stack_limit", limit, fix));
    return [ok("build_plugin", `The ${framework.name} config names the build plugin.`), ...limits];
  }
  const message = `The ${framework.name} config does not import the build plugin, which adds the overlay and each element's line.`;
  return [note("no_build_plugin", message, `Run \`${mapleCommand(project, "init")}\`.`)];
}

/** The dev server and the commands have the shell's variables, and no agent's. */
function checkShell(shell: ProgramSettings, servers: readonly ProgramSettings[]): Finding[] {
  const other = servers.find((server) => storeName(server) !== storeName(shell));
  if (!other) return [];
  const message = `A dev server or \`maple\` command in this shell uses ${storeName(shell)}, but an agent reads ${storeName(other)}.`;
  return [
    note(
      "shell_differs",
      message,
      "To reach that agent from this machine, export the variables in its server's `env`.",
    ),
  ];
}

const unique = <T>(items: readonly T[], key: (item: T) => unknown) => [
  ...new Map(items.map((item) => [JSON.stringify(key(item)), item])).values(),
];

async function checkStores(root: string, readings: readonly ProgramSettings[]): Promise<Section[]> {
  // A hook reads less than a server does, so it adds something only with a store, token or branch of its own.
  const isCovered = ({ reader, settings, env }: ProgramSettings) =>
    reader === "hook" &&
    !env.MAPLE_BRANCH &&
    readings.some((other) => other.reader !== "hook" && sameData(other.settings.store, settings.store));
  const distinct = unique(
    readings.filter((reading) => !isCovered(reading)),
    ({ settings, env }) => [settings, env.MAPLE_BRANCH || ""],
  );
  const sections = new Map<string, Finding[]>();
  for (const reading of distinct) {
    const subject = `Store: ${storeName(reading)}`;
    sections.set(subject, [...(sections.get(subject) ?? []), ...(await checkStore(root, reading))]);
  }
  return [...sections].map(([subject, findings]) => ({ subject, findings: unique(findings, (finding) => finding) }));
}

async function checkSetUp(project: ProjectLayout, env: Env): Promise<Section[]> {
  const agents = await Promise.all(
    findConnections(project.root).map(async (connection) => ({
      subject: connection.subject,
      ...(await checkAgent(connection, project, env)),
    })),
  );
  const servers = agents.flatMap(({ server }) => server ?? []);
  const readings = [...servers, ...agents.flatMap(({ hook }) => hook ?? [])];
  const findings = [
    ...checkBuildPlugin(project),
    ...checkAddon(project),
    ...checkWorkflow(project),
    ...checkWorkflowStore(project, servers),
  ];
  const stores = [...new Set(servers.map(storeName))];
  if (stores.length > 1) {
    const fix = `Unless that is meant, run \`${mapleCommand(project, "init --store <kind>")}\`, and turn off the plugin.`;
    findings.push(note("agents_differ", `The agents read different stores: ${stores.join(" and ")}.`, fix));
  }

  const shell = readVariables(env, "cli");
  if ("level" in shell) findings.push({ ...shell, message: `In this shell: ${shell.message}` });
  else findings.push(...checkShell(shell, servers));
  if (agents.length === 0) {
    findings.push(note("no_agent", "No agent is connected.", `Run \`${mapleCommand(project, "init")}\`.`));
    findings.push(...checkTemporaryFolder(tmpdir()));
  }
  // The shell's own store matters where somebody chose it, or where there is no other.
  if (!("level" in shell) && (agents.length === 0 || shell.settings.store.kind !== "file")) readings.push(shell);

  return [{ subject: "Project", findings }, ...agents, ...(await checkStores(project.root, readings))]
    .map(({ subject, findings }) => ({ subject, findings }))
    .filter(({ findings }) => findings.length > 0);
}

/** Checks the project's set-up, and then the page at each address. */
export async function diagnose(project: ProjectLayout, env: Env, addresses: readonly string[]): Promise<Section[]> {
  const pages = addresses.map(pageAddress);
  return [...(await checkSetUp(project, env)), ...(await checkPages(project, env, pages))];
}
