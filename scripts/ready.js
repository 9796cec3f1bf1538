// Installs and builds whatever a fresh clone lacks. It runs before any dependency exists, so it imports only Node.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { INSTALL_NODE, newerNode } from "./newer-node.js";

const root = fileURLToPath(new URL("..", import.meta.url));

function run(command, cwd = root) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, { cwd, env, shell: true, stdio: "inherit" }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function install(folder) {
  const installed = join(folder, "node_modules/.package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(folder, "package-lock.json")).mtimeMs)
    return;
  if (!run("npm ci --ignore-scripts --include=dev --loglevel=error", folder)) {
    fail(`The dependencies did not install. Fix the error above, then run "npm ci" in ${folder}.`);
  }
}

install(root);
if (process.argv.includes("--stacks")) install(join(root, "e2e/stacks"));
if (process.argv.includes("--latest")) {
  if (!existsSync(newerNode()) && !run(INSTALL_NODE, root)) {
    fail("The newest frameworks need Node 24. Run this on Node 24, or install micromamba, which then fetches it.");
  }
  install(join(root, "e2e/stacks/latest"));
}
if (process.argv.includes("--agents")) install(join(root, "e2e/agents"));
if (process.argv.includes("--bench")) install(join(root, "bench"));
if (process.argv.includes("--install-only")) process.exit(0);
if (!run("node scripts/build.js --if-stale")) fail("The build failed; the error is above.");
if (process.argv.includes("--agents") && !run("node scripts/build/plugin.js --no-copy")) {
  fail("The plugin's build failed; the error is above.");
}

if (process.argv.includes("--browser")) {
  const { findBrowser } = await import("./browser.js");
  if (!findBrowser()) {
    const command =
      process.getuid?.() === 0 && existsSync("/etc/debian_version")
        ? "apt-get update && apt-get install -y --no-install-recommends chromium chromium-sandbox fonts-liberation"
        : "npx --no-install playwright-core install chromium";
    console.error(`No Chrome or Chromium found. Running: ${command}`);
    run(command);
    if (!findBrowser()) fail(`The tests need a browser. Run "${command}", or set MAPLE_BROWSER to Chrome's path.`);
  }
}
