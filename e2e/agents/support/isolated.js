// Runs vitest's project "agents" in a network namespace that has only loopback, so that no client can reach its maker.
// Its arguments go to vitest: node e2e/agents/support/isolated.js loop.test.ts -t codex
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
// Anybody but root needs a user namespace to own the network one.
const namespaces = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];

function isolated(command, options) {
  const withLoopback = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return spawnSync("unshare", [...namespaces, "sh", "-c", withLoopback, "sh", ...command], { cwd: root, ...options });
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

const trial = isolated(["true"], { encoding: "utf8" });
if (trial.status !== 0) {
  fail(`The agents' tests did not run, because they could not be cut off from the network: ${trial.error?.message ?? trial.stderr.trim()}
They need Linux, with unshare (util-linux) and ip (iproute2), and either root or unprivileged user namespaces.
On Ubuntu, "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0" allows those.`);
}
if (spawnSync("tmux", ["-V"]).status !== 0) {
  fail('The agents\' tests did not run, because they need tmux as a terminal. Install it: "apt-get install tmux".');
}

const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "--project", "agents"];
process.exit(isolated([...vitest, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1);
