import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { MapleError, messageOf } from "../../review/error.ts";
import { createFolder } from "../../stores/file/folder.ts";

// One key signs a project's pairing links and its guests' cookies. It is read for each request, so a pairing outlasts
// the server, and ends at once when the file goes.

/** No branch's folder begins with a dot. */
const keyFile = (home: string) => join(home, ".pairing-key");

const KEY_BYTES = 32;
/** 128 bits, which keeps a link's QR code small enough for a terminal. */
const SIGNATURE_BYTES = 16;

export async function readKey(home: string): Promise<Buffer | undefined> {
  const key = await readFile(keyFile(home)).catch(() => undefined);
  return key?.length === KEY_BYTES ? key : undefined;
}

export async function ensureKey(home: string): Promise<Buffer> {
  const existing = await readKey(home);
  if (existing) return existing;
  const key = randomBytes(KEY_BYTES);
  try {
    await createFolder(home, home);
    await writeFile(keyFile(home), key, { flag: "wx", mode: 0o600 });
    return key;
  } catch (cause) {
    // Another of the project's servers may have been quicker.
    const theirs = await readKey(home);
    if (theirs) return theirs;
    throw new MapleError("cannot_pair", {
      problem: `There is no pairing link, because ${keyFile(home)} cannot be written (${messageOf(cause)}).`,
      fix: "Check the folder's permissions. If the file is there, `maple unpair` removes it.",
      cause,
    });
  }
}

export const removeKey = (home: string) => rm(keyFile(home), { force: true });

/** Keeps a link from passing for a cookie, and the other way round. */
type Purpose = "link" | "guest";

function signature(key: Buffer, purpose: Purpose, text: string): string {
  return createHmac("sha256", key).update(`${purpose} ${text}`).digest().toString("base64url", 0, SIGNATURE_BYTES);
}

export function sign(key: Buffer, purpose: Purpose, untilMs: number, content = ""): string {
  const text = `${Math.floor(untilMs / 1000).toString(36)}.${Buffer.from(content).toString("base64url")}`;
  return `${text}.${signature(key, purpose, text)}`;
}

/** What `sign` was given, unless the token is forged or has expired. */
export function verify(key: Buffer | undefined, purpose: Purpose, token = "", nowMs = Date.now()): string | undefined {
  if (!key) return undefined;
  const [until = "", content = "", signed = ""] = token.split(".");
  const given = Buffer.from(signed);
  const wanted = Buffer.from(signature(key, purpose, `${until}.${content}`));
  const holds = given.length === wanted.length && timingSafeEqual(given, wanted);
  return holds && Number.parseInt(until, 36) * 1000 > nowMs ? Buffer.from(content, "base64url").toString() : undefined;
}
