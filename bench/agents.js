// How fast a comment wakes the real clients, and what listening costs. They run as in `npm run test:agents`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function measure() {
  const folder = mkdtempSync(join(tmpdir(), "maple-bench-"));
  const rows = join(folder, "rows");
  try {
    const args = ["e2e/agents/support/isolated.js", "--config", "bench/support/agents.config.js"];
    const run = spawnSync(process.execPath, args, { env: { ...process.env, BENCH_ROWS: rows }, encoding: "utf8" });
    if (run.status !== 0) throw new Error(`The clients could not be measured:\n${run.stdout}${run.stderr}`);
    return readFileSync(rows, "utf8").trim().split("\n").map(JSON.parse);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
