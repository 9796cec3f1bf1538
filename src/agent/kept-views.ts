import { createHash } from "node:crypto";
import { chmod, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import { makeOwnFolder } from "../git/own-folder.ts";
import { commonFolder } from "../git/repository.ts";
import { checkSchema } from "../review/suggestion/schema.ts";

const viewSchema = z.object({
  atMs: z.number(),
  /** The commit that a build was made from. */
  built: z.optional(z.string()),
  /** What a dev server's working tree held. */
  tree: z.optional(z.object({ head: z.string(), edits: z.record(z.string(), z.string()) })),
  picture: z.optional(z.base64()),
  check: z.optional(checkSchema),
  /** Why the picture is not for the reviewer's eyes, and so is not here. */
  withheld: z.optional(z.string()),
});

/** What `view_comment` saw, with the code that it showed. A cache: losing it costs only the "after". */
export type KeptView = z.infer<typeof viewSchema>;

const KEEP_MS = 7 * 24 * 3_600_000;
/** The latest of each is kept, so that a look at a stale preview does not push out the dev server's picture. */
const KINDS = ["tree", "built", "withheld"] as const;
const DEV_SERVERS = "dev-servers.json";
const MAX_DEV_SERVERS = 3;
const OWN_FILE = /^([0-9a-f]{40}\.\w+|dev-servers)\.json/;

/** Inside git's own folder, which outlasts the process and which no dev server gives out. */
const FOLDER = "maple-views";

const folderOf = async (root: string) => join(await commonFolder(root), FOLDER);

const prefixOf = (id: string) => createHash("sha1").update(id).digest("hex");

async function write(root: string, name: string, value: unknown): Promise<void> {
  const folder = await makeOwnFolder(root, FOLDER);
  await chmod(folder, 0o700);
  await writeFileAtomic(join(folder, name), JSON.stringify(value), { mode: 0o600 });
}

async function read<T>(root: string, name: string, schema: z.ZodMiniType<T>): Promise<T | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(join(await folderOf(root), name), "utf8")));
  } catch {
    return undefined;
  }
}

export function keepView(root: string, id: string, view: KeptView): Promise<void> {
  return write(root, `${prefixOf(id)}.${KINDS.find((kind) => view[kind])}.json`, view);
}

/** Newest first. */
export async function keptViews(root: string, id: string): Promise<KeptView[]> {
  const views = await Promise.all(KINDS.map((kind) => read(root, `${prefixOf(id)}.${kind}.json`, viewSchema)));
  return views
    .flatMap((view) => (view && view.atMs > Date.now() - KEEP_MS ? view : []))
    .sort((a, b) => b.atMs - a.atMs);
}

/** Removes the views of these comments, along with whatever is old or can no longer be used. It never fails. */
export async function forgetViews(root: string | undefined, ids: readonly string[]): Promise<void> {
  if (!root) return;
  const folder = await folderOf(root);
  const names = await readdir(folder).catch(() => []);
  const prefixes = names.length > 0 ? ids.map(prefixOf) : [];
  async function sweep(name: string) {
    const file = join(folder, name);
    const isWanted = OWN_FILE.test(name) && !prefixes.some((prefix) => name.startsWith(prefix));
    if (!isWanted || (await stat(file)).mtimeMs < Date.now() - KEEP_MS) await rm(file, { force: true });
  }
  await Promise.allSettled(names.map(sweep));
}

/** The origins of the dev servers that were viewed last, newest first. */
export async function viewedDevServers(root: string): Promise<string[]> {
  return (await read(root, DEV_SERVERS, z.array(z.string()))) ?? [];
}

export async function rememberDevServer(root: string, origin: string): Promise<void> {
  const origins = new Set([origin, ...(await viewedDevServers(root))]);
  await write(root, DEV_SERVERS, [...origins].slice(0, MAX_DEV_SERVERS));
}
