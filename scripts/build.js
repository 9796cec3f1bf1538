// Builds dist/. `--types` adds declarations; `--if-stale` does nothing when no source has changed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function hashSources() {
  const hash = createHash("sha1");
  const files = ["src", "scripts/build"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /\.\w+$/.test(file) && !file.includes(".test"))
      .map((file) => join(folder, file)),
  );
  for (const file of ["package.json", ...files.sort()]) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

const STAMP = ".build/sources.sha1";
const sources = hashSources();
const current = existsSync("dist") && existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources;

if (!(current && process.argv.includes("--if-stale"))) {
  for (const folder of ["dist", ".build"]) rmSync(folder, { recursive: true, force: true });
  const { buildOverlay } = await import("./build/overlay.js");
  const { buildPageScripts } = await import("./build/page-scripts.js");
  const { buildPackage } = await import("./build/package.js");
  const { writeNotices } = await import("./build/bundle.js");
  await Promise.all([buildOverlay(), buildPageScripts()]);
  await buildPackage({ types: process.argv.includes("--types") });
  writeNotices("dist/THIRD-PARTY-NOTICES.txt");
  writeFileSync(STAMP, sources);
}
