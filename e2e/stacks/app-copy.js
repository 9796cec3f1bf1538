import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { newerNode } from "../../scripts/newer-node.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const STACKS = join(ROOT, "e2e/stacks");
const LATEST = join(STACKS, "latest");
export const FOLDER = "apps/web shop";

const DEFAULT_FILES = {
  "package.json": '{ "type": "module" }',
  // Or bundlers would find this project's own, and compile JSX for Preact.
  "tsconfig.json": '{ "compilerOptions": { "jsx": "react-jsx", "verbatimModuleSyntax": true } }',
};

export const bin = (path) => join(STACKS, "node_modules", path);
export const latestBin = (path) => join(LATEST, "node_modules", path);

/**
 * A fixture as an app in a monorepo, in a folder with a space in its name. The repository is made inside this folder
 * so that the frameworks installed here resolve with no links, which Turbopack does not follow out of its root.
 * A fixture under `latest/` gets the frameworks installed there, and the Node that they need.
 */
export function copyApp(name) {
  const home = existsSync(join(LATEST, "fixtures", name)) ? LATEST : STACKS;
  const node = home === LATEST ? newerNode() : process.execPath;
  mkdirSync(join(home, ".apps"), { recursive: true });
  const root = mkdtempSync(join(home, ".apps", `${name}-`));
  const dir = join(root, FOLDER);
  cpSync(join(home, "fixtures", name), dir, { recursive: true });
  for (const [file, text] of Object.entries(DEFAULT_FILES)) {
    if (!existsSync(join(dir, file))) writeFileSync(join(dir, file), text);
  }
  writeFileSync(join(root, ".gitignore"), "node_modules\n");
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: root, encoding: "utf8" }).trim();
  git("init", "-qb", "feature");
  git("add", "-A");
  git("commit", "-qm", "Start");
  for (const part of ["package.json", "dist"]) {
    cpSync(join(ROOT, part), join(dir, "node_modules/maple-loop", part), { recursive: true });
  }

  const env = {
    STACKS_ROOT: ROOT,
    PATH: dirname(node) + delimiter + process.env.PATH,
    ASTRO_TELEMETRY_DISABLED: "1",
    ASTRO_DISABLE_UPDATE_CHECK: "true",
    NEXT_TELEMETRY_DISABLED: "1",
    NG_CLI_ANALYTICS: "false",
    NUXT_TELEMETRY_DISABLED: "1",
    STORYBOOK_DISABLE_TELEMETRY: "1",
    NODE_ENV: undefined,
    VITEST: undefined,
    TEST: undefined,
  };
  return {
    root,
    dir,
    env,
    node,
    git,
    head: git("rev-parse", "HEAD"),
    run: (args, more = {}) => promisify(execFile)(node, args, { cwd: dir, env: { ...process.env, ...env, ...more } }),
    remove: () => rm(root, { recursive: true, force: true, maxRetries: 10 }),
  };
}
