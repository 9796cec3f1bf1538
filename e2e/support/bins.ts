import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const binPath = (name) => join(ROOT, JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin[name]);

/** Starts a built bin, and ends it with the test. */
export function startBin(name, args = [], { cwd, env = {} } = {}) {
  return follow(name, spawn(process.execPath, [binPath(name), ...args], { cwd, env: { ...process.env, ...env } }));
}

/** Keeps a process's output, and ends it with the test. `printed(pattern)` waits for a match in its output. */
export function follow(name, child) {
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
      child.emit("printed");
    });
  }
  child.stdin.on("error", () => {});
  const exited = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output.stdout + output.stderr);
        if (match) resolve(match);
      };
      child.on("printed", look);
      look();
      exited.then(() =>
        reject(new Error(`${name} ended without printing ${pattern}:\n${output.stdout}${output.stderr}`)),
      );
    });
  return { child, output, exited, printed };
}

/** Runs a built bin to its end, and gives `{ code, stdout, stderr }`. */
export function runBin(name, args = [], { input = "", ...options } = {}) {
  const { child, exited } = startBin(name, args, options);
  child.stdin.end(input);
  return exited;
}

/** Calls a tool, and gives the result's JSON, hints and images apart. */
export function toolCaller(client) {
  return async (name, input = {}, options = undefined) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, options);
    const [first, ...hints] = content.filter(({ type }) => type === "text").map(({ text }) => text);
    if (isError) return { error: first };
    return { json: JSON.parse(first), hints, images: content.filter(({ type }) => type === "image") };
  };
}

/** The official client on the built server. */
export async function connectAgent({
  cwd,
  env = {},
  name = "test-agent",
  clientOptions,
  command = process.execPath,
  args = [binPath("maple-mcp")],
}) {
  const client = new Client({ name, version: "1" }, clientOptions);
  const transport = new StdioClientTransport({ command, args, cwd, env: { ...process.env, ...env }, stderr: "pipe" });
  let stderr = "";
  transport.stderr.on("data", (text) => {
    stderr += text;
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return { client, transport, call: toolCaller(client), stderr: () => stderr };
}
