import { posix } from "node:path";
import { git, gitSync } from "./run.ts";

// Files that no page can load. The lists are short on purpose: a file that is wrongly taken for code costs a picture,
// while one that is wrongly left out shows a reviewer something that the commit does not do.

const TOOL_FOLDER =
  /(^|\/)(\.(agents|claude|codex|cursor|gemini|windsurf|playwright-mcp|github|idea|vscode|maple)|node_modules)\//;
const TOOL_FILE =
  /(^|\/)(\.mcp\.json|\.cursorrules|\.aider[^/]*|(AGENTS|CLAUDE|GEMINI)(\.local)?\.md|\.DS_Store|Thumbs\.db|\.[^/]+\.sw[op])$/;
/** Dev servers write these again as pages load, and they hold no code that runs. */
const TYPE_DECLARATIONS = /\.d\.[cm]?ts$/;
const NOTE = /\.(md|txt|log|patch|diff|orig|rej|bak|pdf|png|jpe?g)$|(^|\/)(TODO|NOTES)$/i;
/** Frameworks serve or collect whatever is in these, although no code names it. */
const SERVED_FOLDER = /(^|\/)(public|static|assets|content|_?posts|blog|pages|routes)\//;

/** The settings and leavings of an agent, an editor, a package manager or a type generator. */
export const isToolFile = (path: string) =>
  TOOL_FOLDER.test(path) || TOOL_FILE.test(path) || TYPE_DECLARATIONS.test(path);

const looksLikeNote = (path: string) => NOTE.test(path) && !SERVED_FOLDER.test(path);

/** Whether a folder of the commit has other files of this sort, as the pages of a documentation site are. */
async function joinsCollection(root: string, commit: string, path: string): Promise<boolean> {
  const { dir, ext } = posix.parse(path);
  if (!dir) return false;
  const siblings = (await git(root, "ls-tree", "-z", "--name-only", commit, "--", `${dir}/`))?.split("\0") ?? [];
  return siblings.some((sibling) => posix.extname(sibling) === ext && !/\/(README|CHANGELOG)\.\w+$/i.test(sibling));
}

/** Whether the commit's code names one of the files, or gathers all of their sort with a pattern such as `*.md`. */
async function isNamedInCode(root: string, commit: string, paths: string[]): Promise<boolean> {
  const names = paths.map((path) => posix.basename(path));
  const globs = paths.map((path) => posix.extname(path)).flatMap((ext) => (ext ? `/*${ext}` : []));
  const patterns = [...new Set([...names, ...globs])].flatMap((text) => ["-e", text]);
  const found = await git(root, "grep", "-z", "-l", "-I", "-F", ...patterns, commit, "--");
  const files = found?.split("\0").map((file) => file.slice(commit.length + 1)) ?? [];
  // Manifests and dotfiles name such files for linters and for git.
  return files.some(
    (file) => file && !NOTE.test(file) && !isToolFile(file) && !/(^|\/)(\.[^/]+|package\.json)$/.test(file),
  );
}

/** More than this are no notes, and their names would not fit a command line. */
const MAX_NOTES = 100;

/** Whether these files are all notes: the commit lacks them, and its pages have no way to load them. */
export async function areNotes(root: string, commit: string, paths: string[]): Promise<boolean> {
  if (paths.length > MAX_NOTES || !paths.every(looksLikeNote)) return false;
  // What the commit has is code, whatever its name, since a site may be written in Markdown.
  if ((await git(root, "ls-tree", "--name-only", commit, "--", ...paths)) !== "") return false;
  const uses = [isNamedInCode(root, commit, paths), ...paths.map((path) => joinsCollection(root, commit, path))];
  return !(await Promise.all(uses)).includes(true);
}

/** The files with code that HEAD lacks, by their paths from the repository's root. */
export function uncommittedCode(cwd: string): string[] {
  const entries = gitSync(cwd, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")?.split("\0");
  return (entries ?? []).flatMap((entry) => {
    const path = entry.slice("?? ".length);
    return path && !isToolFile(path) && !(entry.startsWith("??") && looksLikeNote(path)) ? [path] : [];
  });
}

/** Whether a build made here now would hold code that HEAD lacks. */
export const hasUncommittedCode = (cwd: string) => uncommittedCode(cwd).length > 0;
