import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "./bins.ts";
import { tempRepo } from "./repo.ts";
import { spawnServer } from "./server.js";

/** Gives a project this checkout as `maple-loop`, and these installed packages. */
export function linkPackages(dir, names) {
  const links = [["maple-loop", ROOT], ...names.map((name) => [name, join(ROOT, "node_modules", name)])];
  for (const [name, target] of links) {
    const link = join(dir, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(target, link, "junction");
  }
}

/** Runs a Node script until the test ends, and gives the loopback origin that it prints. */
export async function startServer(args, options) {
  const { listening, stop, output } = spawnServer(args, options);
  onTestFinished(stop);
  return { url: await listening, stop, output };
}

const VITE = join(ROOT, "node_modules/vite/bin/vite.js");

export function startVite(cwd, { args = [], env = {}, vite = VITE } = {}) {
  return startServer([vite, ...args, "--host", "127.0.0.1", "--port", "0"], { cwd, env });
}

/** The `path:line:column` at which `text` first stands in a file: the truth that a tag is held against. */
export function placeOf(dir, path, text) {
  const code = readFileSync(join(dir, path), "utf8").replace(/^\uFEFF/, "");
  if (!code.includes(text)) throw new Error(`${path} does not hold ${text}`);
  const lines = code.slice(0, code.indexOf(text)).split("\n");
  return `${path}:${lines.length}:${lines.at(-1).length + 1}`;
}

/** The example, committed at the root of a new repository, so its paths begin with `src/`. */
export function exampleRepo(branch = "feature") {
  const repo = tempRepo({ ".gitignore": "node_modules\ndist\n", "package.json": '{ "type": "module" }\n' }, branch);
  cpSync(join(ROOT, "example"), repo.dir, {
    recursive: true,
    filter: (path) => !/example.(node_modules|dist)$/.test(path),
  });
  linkPackages(repo.dir, ["vite", "@vitejs/plugin-react", "react", "react-dom"]);
  return { ...repo, head: repo.commit(), placeOf: (path, text) => placeOf(repo.dir, path, text) };
}

/** That repository with its dev server running, until the test ends: `{ url, dir, git, commit, head, placeOf, stop }`. */
export async function startExample({ branch, env } = {}) {
  const repo = exampleRepo(branch);
  return { ...repo, ...(await startVite(repo.dir, { env })) };
}
