import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type GitPlace, gitBytes, gitList, gitText } from "../git.ts";
import type { WorkRun } from "../run/run-file.ts";

/** One version of a file, as its mode and its blob with a space between. */
export type FileVersion = string;
export const ABSENT: FileVersion = "absent";

export interface FileEdit {
  path: string;
  before: FileVersion;
  after: FileVersion;
}

export const isRegularFile = (version: FileVersion) => version.startsWith("100");

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g;

export async function editsBetween(root: string, from: string, to: string): Promise<FileEdit[]> {
  const diff = await gitText({ cwd: root }, "diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", from, to);
  const version = (mode = "", blob = "") => (Number(mode) === 0 ? ABSENT : `${mode} ${blob}`);
  return [...diff.matchAll(RAW_ENTRY)].map(([, oldMode, newMode, oldBlob, newBlob, path = ""]) => ({
    path,
    before: version(oldMode, oldBlob),
    after: version(newMode, newBlob),
  }));
}

/** The files of an index. One with an unresolved conflict has a version that merges with nothing. */
export async function versionsIn(index: GitPlace): Promise<Map<string, FileVersion>> {
  const entries = await gitList(index, "ls-files", "--stage", "-z");
  return new Map(
    entries.map((entry) => {
      const [, version = "", stage, path = ""] = /^(\d+ \w+) (\d)\t(.*)$/s.exec(entry) ?? [];
      return [path, stage === "0" ? version : "unmerged"];
    }),
  );
}

export async function setVersions(index: GitPlace, versions: ReadonlyMap<string, FileVersion>): Promise<void> {
  const removed = [...versions].filter(([, version]) => version === ABSENT).map(([path]) => `${path}\0`);
  const written = [...versions]
    .filter(([, version]) => version !== ABSENT)
    .map((entry) => `${entry[1]}\t${entry[0]}\0`);
  await gitBytes({ ...index, input: removed.join("") }, "update-index", "--force-remove", "-z", "--stdin");
  await gitBytes({ ...index, input: written.join("") }, "update-index", "-z", "--index-info");
}

/** `target` with the change from `before` to `after`. Undefined if it has changed the same lines in another way. */
export async function applyEdit(run: WorkRun, { before, after }: Omit<FileEdit, "path">, target: FileVersion) {
  if (target === before || target === after) return after;
  if (before === after) return target;
  if (![target, before, after].every(isRegularFile)) return undefined;

  const place = { cwd: run.root };
  const [ours, base, theirs] = [target, before, after].map((version) => version.split(" "));
  const files = await Promise.all(
    [ours, base, theirs].map(async ([, blob = ""] = [], side) => {
      const file = join(run.folder, `side-${side}`);
      await writeFile(file, await gitBytes(place, "cat-file", "blob", blob));
      return file;
    }),
  );
  const merged = await gitBytes(place, "merge-file", "--stdout", "--quiet", ...files).catch(() => undefined);
  if (!merged) return undefined;
  const mode = base?.[0] === theirs?.[0] ? ours?.[0] : theirs?.[0];
  return `${mode} ${await gitText({ ...place, input: merged }, "hash-object", "-w", "--no-filters", "--stdin")}`;
}
