import { homedir } from "node:os";
import { cancel, confirm, isCancel, multiselect, select } from "@clack/prompts";
import { AGENTS, agentsIn } from "../setup/agents/all.ts";
import { chooseAgents, existingStore, needsGitHub, type Wishes } from "../setup/init/choices.ts";
import type { ProjectLayout } from "../setup/project.ts";
import type { GitHubRemote } from "../setup/remote.ts";

function giveUp(): never {
  cancel("Nothing was written.");
  process.exit(1);
}

async function answered<T>(question: Promise<T | symbol>): Promise<T> {
  const answer = await question;
  return isCancel(answer) ? giveUp() : (answer as T);
}

function askAgents(project: ProjectLayout): Promise<string[]> {
  const found = [agentsIn(project.root), agentsIn(homedir())].find((agents) => agents.length > 0);
  return answered<string[]>(
    multiselect({
      message: "Which agents should get the comments?",
      options: AGENTS.map(({ id, name }) => ({ value: id, label: name })),
      initialValues: (found ?? chooseAgents(project, {})).map(({ id }) => id),
    }),
  );
}

function askStore({ owner, repo }: GitHubRemote, initialValue: string): Promise<string> {
  return answered<string>(
    select({
      message: "Where should comments be kept?",
      initialValue,
      options: [
        { value: "file", label: "On this machine", hint: "no account or token" },
        { value: "github", label: `On the pull requests of ${owner}/${repo}`, hint: "for deployed previews" },
      ],
    }),
  );
}

/** Asks for whatever the flags and the project's settings leave open. */
export async function askWishes(
  project: ProjectLayout,
  remote: GitHubRemote | undefined,
  flags: Wishes,
): Promise<Wishes> {
  const wishes = { ...flags, agent: flags.agent ?? (await askAgents(project)) };
  const existing = existingStore(project)?.MAPLE_STORE;
  const isSettled = existing && !(existing === "file" && needsGitHub(flags));
  if (!remote || flags.store || flags.repo || flags.url || isSettled) return wishes;
  wishes.store = await askStore(remote, needsGitHub(flags) ? "github" : "file");
  if (wishes.store === "github") {
    wishes.route ??= await answered<boolean>(confirm({ message: "Add the route that deployed previews need?" }));
    wishes.workflow ??= await answered<boolean>(confirm({ message: "Add the workflow that holds the merge?" }));
  }
  return wishes;
}

export async function askToWrite(): Promise<void> {
  if (!(await answered(confirm({ message: "Make these changes?" })))) giveUp();
}
