import { execFileSync } from "node:child_process";
import { mkdtempSync, rmdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { png } from "./team-server.ts";

export const MB = 1_000_000;

/** A PNG that is padded to a size. */
export const pictureOf = (bytes) => Buffer.concat([png()], bytes);

/** Uploads until one is refused. Gives how many were taken, and the refusal. */
export async function uploadUntilRefused(call, bytes) {
  const picture = pictureOf(bytes);
  for (let taken = 0; taken < 60; taken++) {
    const { status, json } = await call("POST", "/media?branch=feature", picture);
    if (status !== 201) return { taken, status, ...json };
  }
  throw new Error("No upload was refused.");
}

function asRoot(...command) {
  const [program, ...args] = process.getuid() === 0 ? command : ["sudo", "-n", ...command];
  execFileSync(program, args, { stdio: "pipe" });
}

/** A real file system of 24 MB until the test ends, or undefined where this user may not mount one. */
export function smallDisk() {
  const folder = mkdtempSync(join(tmpdir(), "maple-disk-"));
  try {
    asRoot("mount", "-t", "tmpfs", "-o", "size=24m,mode=777", "tmpfs", folder);
  } catch {
    rmdirSync(folder);
    return undefined;
  }
  onTestFinished(() => {
    asRoot("umount", "-l", folder);
    rmdirSync(folder);
  });
  const filler = join(folder, "filler");
  return {
    folder,
    fill(leftBytes = 0) {
      const { bavail, bsize } = statfsSync(folder);
      writeFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - leftBytes)), { flag: "a" });
    },
    makeRoom: () => rmSync(filler),
  };
}
