import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { gitLine } from "../git/run.ts";

const viewSchema = z.object({
  atMs: z.number(),
  /** The commit that was served, or that the working tree was on. */
  commit: z.optional(z.string()),
  /** For a dev server: what the working tree held beyond that commit. */
  edits: z.optional(z.record(z.string(), z.string())),
  /** Whether the element's styles differed from what the reviewer saw. */
  restyled: z.boolean(),
  picture: z.base64(),
});

/** A picture from `view_comment`, with the code that it shows. A cache: losing it costs only the "after". */
export type KeptView = z.infer<typeof viewSchema>;

const KEEP_MS = 7 * 24 * 3_600_000;
/** The latest of each is kept, so that a look at a stale preview does not push out the dev server's picture. */
const KINDS = ["working-tree", "build"];

/** Inside git's own folder, which is private to the user and outlasts the process. */
async function folderOf(root: string): Promise<string> {
  return resolve(root, (await gitLine(root, "rev-parse", "--git-common-dir")) ?? ".git", "maple-views");
}

const fileOf = (folder: string, id: string, kind: string) =>
  join(folder, `${createHash("sha1").update(id).digest("hex")}-${kind}.json`);

export async function keepView(root: string, id: string, view: KeptView): Promise<void> {
  const folder = await folderOf(root);
  await mkdir(folder, { recursive: true });
  await writeFile(fileOf(folder, id, view.edits ? "working-tree" : "build"), JSON.stringify(view));
  for (const file of (await readdir(folder)).map((name) => join(folder, name))) {
    if ((await stat(file)).mtimeMs < view.atMs - KEEP_MS) await rm(file, { force: true });
  }
}

/** Newest first. */
export async function keptViews(root: string, id: string): Promise<KeptView[]> {
  const folder = await folderOf(root);
  const read = async (kind: string) => viewSchema.parse(JSON.parse(await readFile(fileOf(folder, id, kind), "utf8")));
  const views = await Promise.all(KINDS.map((kind) => read(kind).catch(() => [])));
  return views.flat().sort((a, b) => b.atMs - a.atMs);
}

export async function forgetViews(root: string | undefined, id: string): Promise<void> {
  if (!root) return;
  const folder = await folderOf(root);
  await Promise.allSettled(KINDS.map((kind) => rm(fileOf(folder, id, kind), { force: true })));
}
