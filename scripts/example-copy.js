import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** A throwaway repository of the example, with its dev server running in this process. */
export async function startExampleCopy() {
  const dir = mkdtempSync(join(tmpdir(), "maple-example-"));
  const git = (...args) => execFileSync("git", args, { cwd: dir, stdio: "pipe" });
  cpSync(join(ROOT, "example"), dir, { recursive: true, filter: (path) => !/example.(node_modules|dist)$/.test(path) });
  mkdirSync(join(dir, "node_modules"));
  symlinkSync(ROOT, join(dir, "node_modules/maple-loop"), "junction");
  for (const name of ["vite", "@vitejs", "react", "react-dom"]) {
    symlinkSync(join(ROOT, "node_modules", name), join(dir, "node_modules", name), "junction");
  }
  writeFileSync(join(dir, ".gitignore"), "node_modules\n");
  writeFileSync(join(dir, "package.json"), '{ "type": "module" }\n');
  git("init", "-b", "new-overview");
  git("config", "user.name", "Reviewer");
  git("config", "user.email", "reviewer@example.test");
  git("config", "commit.gpgsign", "false");
  git("add", "-A");
  git("commit", "-m", "Add the shop");

  const server = await createServer({ root: dir, server: { host: "127.0.0.1", port: 0 }, logLevel: "warn" });
  await server.listen();
  async function stop() {
    await server.close();
    rmSync(dir, { recursive: true, force: true });
  }
  return { dir, git, url: server.resolvedUrls.local[0], stop };
}
