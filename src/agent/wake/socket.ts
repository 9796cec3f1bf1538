import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { HookLine } from "./line.ts";

/** A socket's path has room for about a hundred bytes. */
const MAX_TEMP_PATH_BYTES = 80;

/** Only this user can reach it, since it is in a folder of their own. */
function newAddress(): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\maple-${crypto.randomUUID()}`;
  const folder = mkdtempSync(join(Buffer.byteLength(tmpdir()) > MAX_TEMP_PATH_BYTES ? "/tmp" : tmpdir(), "maple-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "hook");
}

/** Listens for the agent's hooks, without keeping the process alive. Gives the socket's address. */
export async function hearHooks(onLine: (line: HookLine, connection: Socket) => void): Promise<string> {
  const server = createServer((connection) => {
    connection.unref().on("error", () => {});
    const lines = createInterface({ input: connection }).on("error", () => {});
    lines.once("line", (line) => {
      try {
        onLine(JSON.parse(line), connection);
      } catch {
        connection.destroy();
      }
    });
  });
  const address = newAddress();
  await once(server.listen(address).unref(), "listening");
  return address;
}
