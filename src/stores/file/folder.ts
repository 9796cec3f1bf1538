import { promises as fs } from "node:fs";
import { join, resolve } from "node:path";
import { HOME_NAME } from "../../git/outside-home.ts";
import { readIfThere } from "../../git/read-if-there.ts";
import { findRepository } from "../../git/repository.ts";
import { MapleError, messageOf } from "../../review/error.ts";
import { slugOf } from "../../review/slug.ts";
import { protectFromGit } from "./protect.ts";

export const COMMENTS_FILE = "comments.json";
/** A team server's own files. No branch's folder begins with a dot. */
export const SERVER_FOLDER = ".server";
/** Lists the renames of branches that their reviews have followed. */
export const RENAMES_FILE = ".renames";

export const homeIn = (root: string) => join(root, HOME_NAME);

/** The `.maple` folder for work in `cwd`. It is at the top of the main checkout, so that all worktrees share it. */
export function homeFor(cwd: string): string {
  return homeIn(findRepository(cwd)?.mainRoot ?? resolve(cwd));
}

/** The same, for whoever is about to use it. A folder that an earlier release made is protected from then on. */
export function openHome(cwd: string): string {
  const home = homeFor(cwd);
  protectFromGit(home);
  return home;
}

export const followedRenames = (home: string) => readIfThere(join(home, RENAMES_FILE)).split("\n");

export const branchFolder = (home: string, branch: string) => join(home, slugOf(branch));

export async function branchFolders(home: string): Promise<string[]> {
  const entries = await fs.readdir(home, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => join(home, entry.name));
}

/** Makes a folder inside `.maple/`, which keeps itself out of git. */
export async function createFolder(home: string, folder: string): Promise<void> {
  await fs.mkdir(folder, { recursive: true });
  const ignore = join(home, ".gitignore");
  await fs.writeFile(ignore, "*\n", { flag: "wx" }).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code === "EEXIST") return;
    // A full disk leaves it empty, and it would never be written again.
    if (error.syscall === "write") await fs.rm(ignore, { force: true });
    throw error;
  });
  protectFromGit(home);
}

/** The disk, the user's share of it, or the size that a file may have. Some versions of Node give EDQUOT only by its number. */
const NO_ROOM = ["ENOSPC", "EDQUOT", "Unknown system error -122", "EFBIG"];

export function unwritable(folder: string, cause: unknown): MapleError {
  if (NO_ROOM.includes((cause as NodeJS.ErrnoException).code ?? "")) {
    return new MapleError("store_full", {
      kind: "full",
      problem: `Nothing was saved, because the disk that holds ${folder} is full (${messageOf(cause)}).`,
      fix: "Make room on it, then try again.",
      cause,
    });
  }
  return new MapleError("store_unwritable", {
    problem: `Nothing was saved, because ${folder} cannot be written (${messageOf(cause)}).`,
    fix: "Check the folder's permissions, then try again.",
    cause,
  });
}
