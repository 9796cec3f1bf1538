import { join } from "node:path";
import { readIfThere } from "./read-if-there.ts";
import type { Repository } from "./repository.ts";
import { gitSync } from "./run.ts";

/** What git's configuration says about a branch, by keys in lower case. */
export type BranchConfig = Partial<Record<string, string>>;

const PLAIN_SETTING = /^\s*([a-z][\w-]*) = ([^"\\#;]*)$/i;

function askGit({ root }: Repository, branch: string): BranchConfig {
  const prefix = `branch.${branch}.`;
  const settings = gitSync(root, "config", "--local", "--null", "--list")?.split("\0") ?? [];
  const ours = settings.filter((setting) => setting.startsWith(prefix));
  return Object.fromEntries(ours.map((setting) => setting.slice(prefix.length).split("\n", 2)));
}

export const configText = ({ gitFolder }: Repository) => readIfThere(join(gitFolder, "config"));

/** The branches that have a section in that text. */
export function configuredBranches(text: string): string[] {
  return [...text.matchAll(/^\[branch "(.+)"\]/gm)].map(([, name = ""]) => name.replaceAll('\\"', '"'));
}

/** Reads the file itself where that is as git writes it, since the Stop hook asks at the end of every turn. */
export function branchConfig(repository: Repository, branch: string, text = configText(repository)): BranchConfig {
  const heading = `[branch "${branch.replaceAll('"', '\\"')}"]`;
  const sections = text.split(heading).slice(1);
  const lines = sections.flatMap((section) => section.split(/^\s*\[/m, 1)[0]?.split(/\r?\n/) ?? []).filter(Boolean);
  const config: BranchConfig = {};
  for (const line of lines) {
    const [, key, value] = PLAIN_SETTING.exec(line) ?? [];
    if (!key) return askGit(repository, branch);
    config[key.toLowerCase()] = value?.trim();
  }
  return config;
}
