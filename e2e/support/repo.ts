import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that goes when the test ends. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "maple-test-")));
  // A resolve's late picture may still be writing here. Unlike `rmSync`, `rm` lists the folder again at each retry.
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 10 }));
  return dir;
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}

/** A real repository with one commit of `files`, on `branch`. */
export function tempRepo(files = {}, branch = "feature") {
  const dir = tempDir();
  const git = (...args) => execFileSync("git", args, { cwd: dir, encoding: "utf8", stdio: "pipe" }).trim();
  const commit = (changed = {}) => {
    writeFiles(dir, changed);
    git("add", "-A");
    git("commit", "--allow-empty", "-m", "Change");
    return git("rev-parse", "HEAD");
  };
  git("init", "-b", branch);
  git("config", "user.name", "Test Reviewer");
  git("config", "user.email", "reviewer@example.test");
  git("config", "commit.gpgsign", "false");
  return { dir, git, commit, head: commit(files) };
}
