import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { runBin } from "../support/bins.ts";
import { linkPackages } from "../support/example.ts";
import { tempDir, tempRepo, writeFiles } from "../support/repo.ts";

export const VITE_CONFIG = 'import { defineConfig } from "vite";\n\nexport default defineConfig({ plugins: [] });\n';

export const manifest = (...names) =>
  JSON.stringify({ type: "module", devDependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

/** A repository with Maple installed, and `maple(...)` to run in it with a home folder of its own. */
export function project(files = {}, { installedIn = "", branch = "feature" } = {}) {
  const app = { "package.json": manifest("vite", "maple-loop"), "vite.config.js": VITE_CONFIG };
  const repo = tempRepo({ ".gitignore": "node_modules\n", ...(installedIn ? {} : app), ...files }, branch);
  linkPackages(join(repo.dir, installedIn), []);
  const home = tempDir();
  const maple = (args, { cwd = "", env = {}, input = "" } = {}) =>
    runBin("maple", args, { cwd: join(repo.dir, cwd), env: { HOME: home, USERPROFILE: home, ...env }, input });
  const read = (path) => readFileSync(join(repo.dir, path), "utf8");
  const write = (changed) => writeFiles(repo.dir, changed);
  return { ...repo, home, maple, read, write };
}

/** Every file's text, by its path. */
export function contentsOf(dir, top = dir) {
  const entries = readdirSync(dir, { withFileTypes: true }).filter(({ name }) => !/^(\.git|node_modules)$/.test(name));
  return Object.assign(
    {},
    ...entries.map((entry) => {
      const path = join(dir, entry.name);
      return entry.isDirectory() ? contentsOf(path, top) : { [relative(top, path)]: readFileSync(path, "utf8") };
    }),
  );
}

export function storedComment(fields = {}) {
  return {
    id: "loc_000000000001",
    branch: "feature",
    status: "open",
    body: "The button is too small.",
    createdAt: "2026-01-02T03:04:05.000Z",
    author: { id: "reviewer", name: "Reviewer", provenance: "server" },
    ...fields,
  };
}

export const storeFile = (...comments) => ({
  ".maple/feature/comments.json": JSON.stringify({ version: 1, comments, approvals: [] }),
});
