import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

const ARCHITECTURE = `## Layers

| Folder | Job | Runs in |
| --- | --- | --- |
| \`cli\`, \`hook\` | Top | Node |
| \`route\` | Middle | Anywhere |
| \`git\` | Bottom | Node |
`;

it("names each import against the layers, each folder outside them, and each type name with two meanings", () => {
  const cwd = tempDir();
  writeFiles(cwd, {
    "ARCHITECTURE.md": ARCHITECTURE,
    "src/cli/fine.ts": 'import "node:fs"; import "../route/a.ts"; export interface Place {}',
    "src/cli/along.ts": 'export { run } from "../hook/run.ts";',
    "src/git/up.ts": 'import type { A } from "../route/a.ts"; await import("../cli/fine.ts"); export type Place = A;',
    "src/route/a.ts": 'import "node:fs"; import "../git/up.ts"; import type { Place } from "../git/up.ts";',
    "src/utils/misc.ts": "",
  });
  const script = join(ROOT, "scripts/check-structure.js");
  const { status, stderr } = spawnSync(process.execPath, [script], { cwd, encoding: "utf8" });
  expect(stderr.trim().split("\n")).toEqual([
    "src/cli/along.ts imports ../hook/run.ts, but hook is not below cli in ARCHITECTURE.md.",
    "src/git/up.ts imports ../route/a.ts, but route is not below git in ARCHITECTURE.md.",
    "src/git/up.ts imports ../cli/fine.ts, but cli is not below git in ARCHITECTURE.md.",
    "src/route/a.ts imports node:fs, but route has to run without Node.",
    "src/route/a.ts imports ../git/up.ts, but route has to run without Node.",
    "src/utils/misc.ts is in no layer. Add its folder to the table in ARCHITECTURE.md.",
    "Place is exported by src/cli/fine.ts and src/git/up.ts. Give each meaning a name of its own.",
  ]);
  expect(status).toBe(1);
});
