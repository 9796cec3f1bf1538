/**
 * The launcher is a script that `init` writes into the project, and that every agent's settings run. A path into
 * node_modules would not do, because a git worktree may have none. npx takes a second longer, on every turn.
 */
export const LAUNCHER_PATH = ".agents/maple.cjs";

/** The code that the launcher prints when it cannot find the package. */
export const NOT_INSTALLED_CODE = "maple_not_installed";

/** @param installedIn The folder that depends on Maple, from the folder that holds the agents' settings. */
export function launcherScript(installedIn: string): string {
  return String.raw`// Starts Maple's MCP server or stop hook for a coding agent, from the copy that this project has
// installed. It never downloads anything. "maple init" wrote it; commit it with the agents' settings.
//
//   node ${LAUNCHER_PATH} maple-mcp [--cwd FOLDER]
//   node ${LAUNCHER_PATH} maple-stop-hook [--agent NAME | --wake] [VARIABLE=value ...]
//
// Some agents may start in a subfolder, and have no variable for the project's folder. Their settings
// use "node -e" to look for this file in the working folder and then in each folder above it. Codex's
// hook also looks in the main checkout, because Codex runs that checkout's hooks in every worktree.

// No one style suits every project. The rule that is turned on first keeps ESLint from calling the next line unused.
/* eslint no-ternary: "error" */
/* eslint-disable */

// A bare require() would fail the lint rules of many projects, such as those that Next.js sets up.
const path = module.require("node:path");

// The folder whose package.json depends on maple-loop.
const INSTALLED_IN = ${JSON.stringify(installedIn)};

const project = path.dirname(__dirname);

function fail(code, message) {
  console.error(code + ": " + message);
  // Never 2, which an agent takes as the hook's order to go on working.
  process.exit(1);
}

function findManifest(projectFolder) {
  try {
    return require.resolve("maple-loop/package.json", { paths: [path.join(projectFolder, INSTALLED_IN)] });
  } catch {
    return undefined;
  }
}

// A linked git worktree often has no node_modules, so it borrows the main checkout's.
function projectInMainCheckout() {
  const { spawnSync } = module.require("node:child_process");
  const git = spawnSync("git", ["rev-parse", "--git-common-dir", "--show-prefix"], { cwd: project });
  if (git.status !== 0) return project;
  const [gitFolder, subfolder] = git.stdout.toString().split("\n");
  return path.resolve(project, gitFolder, "..", subfolder);
}

// Characters that a shell would act on are written as \uXXXX, so that every shell passes the same text.
function decode(value) {
  return value.replace(/\\u([0-9a-f]{4})/gi, (_match, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function enter(folder) {
  try {
    process.chdir(folder);
  } catch {
    fail("maple_no_folder", "Cannot work in " + folder + ". Give --cwd the project's folder.");
  }
}

// With "node -e", the arguments have no script's path before them.
const [binName, ...args] = process.argv.slice(require.main === module ? 2 : 1);
const binArgs = [];
while (args.length > 0) {
  const arg = args.shift();
  const variable = /^(?<name>\w+)=(?<value>.*)$/.exec(arg)?.groups;
  if (variable) process.env[variable.name] = decode(variable.value);
  else if (arg === "--cwd") enter(args.shift());
  else binArgs.push(arg);
}

const manifest = findManifest(project) ?? findManifest(projectInMainCheckout());
if (!manifest) {
  const folder = path.join(project, INSTALLED_IN);
  fail("${NOT_INSTALLED_CODE}", "maple-loop is not installed in " + folder + ". Install the dependencies there.");
}
const bin = module.require(manifest).bin[binName];
if (!bin) fail("maple_unknown_command", "The first argument must be maple-mcp or maple-stop-hook.");

const file = path.join(path.dirname(manifest), bin);
process.argv = [process.execPath, file, ...binArgs];
// The hook runs after every turn, and starts sooner without Node's loader for ES modules.
if (file.endsWith(".cjs")) module.require(file);
else import(module.require("node:url").pathToFileURL(file));
`;
}
