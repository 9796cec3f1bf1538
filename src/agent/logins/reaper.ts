import { spawn } from "node:child_process";
import { stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { KEEP_MS, loginsFolder } from "./folder.ts";

/** The reaper touches it at each check. A process id would say less, since another process may have it by now. */
const ALIVE_FILE = "reaper";
const CHECK_MS = 5_000;

/** It is text, because the file that this code is bundled into differs from host to host. */
const REAPER = `
  const { readdirSync, rmSync, statSync, writeFileSync } = require("node:fs");
  const { join } = require("node:path");
  const folder = process.env.LOGINS;
  process.title = "maple-login-reaper";
  setInterval(() => {
    const files = readdirSync(folder).filter((name) => name !== "${ALIVE_FILE}").map((name) => join(folder, name));
    for (const file of files) {
      if (statSync(file, { throwIfNoEntry: false })?.mtimeMs < Date.now() - ${KEEP_MS}) rmSync(file, { force: true });
    }
    if (files.length > 0) return writeFileSync(join(folder, "${ALIVE_FILE}"), "", { mode: 0o600 });
    rmSync(join(folder, "${ALIVE_FILE}"), { force: true });
    process.exit();
  }, ${CHECK_MS});
`;

/**
 * A login must go when it expires, though its dev server and the agent have long been stopped. One small process sees
 * to that for the whole machine, and ends when no login is left.
 */
export async function startReaper(): Promise<void> {
  const aliveFile = join(loginsFolder(), ALIVE_FILE);
  const alive = await stat(aliveFile).catch(() => undefined);
  if (alive && alive.mtimeMs > Date.now() - 3 * CHECK_MS) return;
  await writeFile(aliveFile, "", { mode: 0o600 });
  const env = { LOGINS: loginsFolder(), SystemRoot: process.env.SystemRoot };
  const reaper = spawn(process.execPath, ["-e", REAPER], {
    cwd: homedir(),
    env,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  // Without it, the next dev server or replay removes what has expired.
  reaper.on("error", () => {}).unref();
}
