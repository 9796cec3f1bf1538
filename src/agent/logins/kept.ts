import { chmod, mkdir, readdir, readFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import { browserStateSchema } from "../../review/browser-state.ts";
import { loginFile, loginsFolder, prefixOf, removeExpired } from "./folder.ts";

const loginSchema = z.object({
  commentId: z.string(),
  branch: z.string(),
  /** The id of the machine's owner, who wrote the comment. */
  owner: z.string(),
  origin: z.string(),
  /** Which app the dev server serves, and that server's process. */
  app: z.string(),
  pid: z.number(),
  /** As it was when the comment was sent, but for what replays have renewed. */
  state: browserStateSchema,
  /** As the tab gave it last, to tell what it changes next. */
  tab: browserStateSchema,
  /** With all that the tab and the replays have changed since. */
  latest: browserStateSchema,
});

/** The state of the browser in which the machine's owner wrote a comment. */
export type KeptLogin = z.infer<typeof loginSchema>;

async function read(file: string): Promise<KeptLogin | undefined> {
  try {
    return loginSchema.parse(JSON.parse(await readFile(file, "utf8")));
  } catch {
    return undefined;
  }
}

const write = (file: string, login: KeptLogin) => writeFileAtomic(file, JSON.stringify(login), { mode: 0o600 });

export async function keepLogin(cwd: string, login: KeptLogin): Promise<void> {
  await mkdir(loginsFolder(), { recursive: true, mode: 0o700 });
  await chmod(loginsFolder(), 0o700);
  await write(loginFile(cwd, login.commentId), login);
}

/** Changes a login that is still kept, and does not lengthen its life. */
export async function updateLogin(cwd: string, login: KeptLogin): Promise<void> {
  const file = loginFile(cwd, login.commentId);
  const before = await stat(file).catch(() => undefined);
  if (!before) return;
  await write(file, login);
  await utimes(file, before.atime, before.mtime);
}

/** The logins that are kept for the comments of a project. */
export async function keptLogins(cwd: string): Promise<KeptLogin[]> {
  await removeExpired();
  const prefix = prefixOf(cwd);
  const names = (await readdir(loginsFolder()).catch(() => [])).filter(
    (name) => name.startsWith(prefix) && name.endsWith(".json"),
  );
  const logins = await Promise.all(names.map((name) => read(join(loginsFolder(), name))));
  return logins.flatMap((login) => login ?? []);
}
