import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";

/** Runs a Node script until `stop` is called. `listening` gives the loopback origin that it prints. */
export function spawnServer(args, { cwd, env = {}, node = process.execPath }) {
  const child = spawn(node, args, { cwd, env: { ...process.env, NODE_ENV: undefined, ...env } });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  let output = "";
  const listening = new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += stripVTControlCharacters(text);
        const origin = /http:\/\/(127\.0\.0\.1|localhost):[1-9]\d*(?=\D)/.exec(output)?.[0];
        if (origin) resolve(origin);
      });
    }
    child.on("close", () => reject(new Error(`The server ended before it gave an address:\n${output}`)));
  });
  return { listening, stop, output: () => output };
}
