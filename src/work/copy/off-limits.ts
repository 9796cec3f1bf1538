// Files that say what an agent, git or a job may run. No comment on a page calls for a change to one.

const FOLDERS = [
  ".agents",
  ".claude",
  ".codex",
  ".cursor",
  ".devcontainer",
  ".gemini",
  ".git",
  ".githooks",
  ".github",
  ".husky",
  ".maple",
  ".vscode",
  "node_modules",
];

const FILES = [
  ".envrc",
  ".gitattributes",
  ".gitmodules",
  ".lfsconfig",
  ".mcp.json",
  ".npmrc",
  ".pre-commit-config.yaml",
  ".lefthook.yml",
  "lefthook.yml",
];

export const OFF_LIMITS = { folders: FOLDERS, files: FILES };

/** `hooksFolder` is where this repository has git's hooks, from its top. Case is ignored, as on macOS and Windows. */
export function isOffLimits(path: string, hooksFolder: string): boolean {
  const lower = path.toLowerCase();
  const isListed = lower.split("/").some((name) => FOLDERS.includes(name) || FILES.includes(name));
  return isListed || lower.startsWith(`${hooksFolder.toLowerCase()}/`);
}
