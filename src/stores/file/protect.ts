import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { HOME_NAME } from "../../git/outside-home.ts";
import { readIfThere } from "../../git/read-if-there.ts";
import { findRepository } from "../../git/repository.ts";
import { gitSyncWith } from "../../git/run.ts";

// `git clean -xfd` and `git stash -a` take ignored files too, and spare only another repository. So `.maple/` holds an
// empty one. Git then no longer reads the `.gitignore` inside, and `git add -A` fails on a repository with no commit
// unless that is ignored from outside. So the rule in `info/exclude` comes first, and without it there is no marker.

const RULE = `/${HOME_NAME}/`;
/** Bare, so that editors do not list it, and so that a `git clean` inside `.maple/` is refused. */
const CONFIG = "[core]\n\trepositoryformatversion = 0\n\tbare = true\n";

function addRule(gitFolder: string): void {
  const file = join(gitFolder, "info", "exclude");
  const rules = readIfThere(file);
  if (rules.split(/\r?\n/).includes(RULE)) return;
  if (!existsSync(dirname(file))) mkdirSync(dirname(file));
  appendFileSync(file, `${rules === "" || rules.endsWith("\n") ? "" : "\n"}${RULE}\n`);
}

function writeMarker(marker: string): void {
  for (const name of ["objects", "refs"]) mkdirSync(join(marker, name), { recursive: true });
  writeFileSync(join(marker, "config"), CONFIG);
  writeFileSync(join(marker, "HEAD"), "ref: refs/heads/none\n");
}

/** Makes a checkout's `.maple/` outlast git's cleaning, if it is there and ignores itself. It never fails. */
export function protectFromGit(home: string): void {
  const root = dirname(home);
  // Somebody who changed that file means to commit the folder.
  if (basename(home) !== HOME_NAME || readIfThere(join(home, ".gitignore")).trim() !== "*") return;
  try {
    const repository = findRepository(root);
    if (repository?.root !== root) return;
    addRule(repository.gitFolder);
    const marker = join(home, ".git");
    if (["HEAD", "objects", "refs"].every((name) => existsSync(join(marker, name)))) return;
    if (isIgnored(root)) writeMarker(marker);
  } catch {
    // A checkout that cannot be written can still be read.
  }
}

/** A `.gitignore` outranks the rule, as one with `!*` does. The command refuses literal paths. */
function isIgnored(root: string): boolean {
  return gitSyncWith({ GIT_LITERAL_PATHSPECS: "0" }, root, "check-ignore", "--quiet", HOME_NAME) !== undefined;
}
