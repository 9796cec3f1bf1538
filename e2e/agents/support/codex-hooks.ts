import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Approves a project's hooks as `/hooks` does: Codex names each hook's hash, and the user's settings record it. */
export async function approvedCodexHooks({ cwd, env }) {
  const server = spawn("codex", ["app-server"], { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const closed = once(server, "close");
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "maple-test", version: "1" } } });
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result, error } = JSON.parse(line);
      if (error) throw new Error(`Codex did not list its hooks: ${error.message}`);
      if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [cwd] } });
      if (id !== 2) continue;
      const hooks = result.data.flatMap(({ hooks }) => hooks);
      return Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
    }
    throw new Error("Codex ended without listing its hooks.");
  } finally {
    server.stdout.resume();
    server.stdin.end();
    await closed;
  }
}
