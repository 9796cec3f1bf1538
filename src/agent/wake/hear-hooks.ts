import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { watchFile } from "../../stores/file/watch.ts";
import type { HookLine } from "./line.ts";

/** A socket's path has room for about a hundred bytes. */
const MAX_TEMP_PATH_BYTES = 80;

export interface HookHearer {
  hear(line: HookLine): void;
  /** A background hook has begun to wait. It wakes the agent with whatever is written to it. */
  keepWaiter(connection: Socket): void;
}

/** Only this user can reach what is in it. */
function newFolder(): string {
  const isTooLong = process.platform !== "win32" && Buffer.byteLength(tmpdir()) > MAX_TEMP_PATH_BYTES;
  const folder = mkdtempSync(join(isTooLong ? "/tmp" : tmpdir(), "maple-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Listens for the agent's hooks, until `stop` is called. */
export async function hearHooks({ hear, keepWaiter }: HookHearer) {
  const folder = newFolder();
  const inbox = join(folder, "stop");
  const socket = process.platform === "win32" ? `\\\\.\\pipe\\maple-${crypto.randomUUID()}` : join(folder, "wake");

  function takeLine(): HookLine | undefined {
    try {
      // Moved away first, so that a line which comes meanwhile is not lost.
      renameSync(inbox, `${inbox}-taken`);
      return JSON.parse(readFileSync(`${inbox}-taken`, "utf8"));
    } catch {
      return undefined;
    }
  }

  function catchUp(): void {
    const line = takeLine();
    if (line) hear(line);
  }

  const server = createServer((connection) => {
    catchUp();
    keepWaiter(
      connection
        .unref()
        .on("error", () => {})
        .resume(),
    );
  });
  await once(server.listen(socket).unref(), "listening");
  return { inbox, socket, catchUp, stop: watchFile(inbox, catchUp) };
}
