/** Where the script leaves the `maple` command, for a shell. */
export const INSTALLED_COMMAND = '"$RUNNER_TEMP/maple/package/dist/bin/maple.js"';

/**
 * The workflow's step that fetches Maple and nothing else. It runs in the folder that depends on Maple. The app's own
 * package manager is never started, since each would install the whole app. `maple gate` needs no other package.
 */
export const INSTALL_SCRIPT = String.raw`const { execFileSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

// Each pattern finds where a lockfile says that maple-loop came from.
const LOCKFILES = {
  "package-lock.json": /node_modules\/maple-loop": \{[^}]*?"resolved": "(.+)"[^{}]*/g,
  "npm-shrinkwrap.json": /node_modules\/maple-loop": \{[^}]*?"resolved": "(.+)"[^{}]*/g,
  "pnpm-lock.yaml": /^  '?maple-loop@(.+?)'?:\r?\n +resolution: .*/gm,
  "yarn.lock": /^"?maple-loop@.*\r?\n  version.*\r?\n  (?:resolved|resolution:) "(.+)"(?:\r?\n  integrity .*)?/gm,
  "bun.lock": /\["maple-loop@([^"]+)".*/g,
};
const COMMIT_AT_END = /[#/=]([0-9a-f]{7,40})$/;

function fail(message) {
  console.log("::error::Maple was not installed. " + message);
  process.exit(1);
}

// The entries for maple-loop in the nearest folder whose lockfile has any.
function lockEntries(folder) {
  const entries = Object.entries(LOCKFILES).flatMap(([name, pattern]) => {
    const file = path.join(folder, name);
    return fs.existsSync(file) ? [...fs.readFileSync(file, "utf8").matchAll(pattern)] : [];
  });
  const isTop = fs.existsSync(path.join(folder, ".git")) || folder === path.dirname(folder);
  return entries.length > 0 || isTop ? entries : lockEntries(path.dirname(folder));
}

function pinnedGitUrl(spec) {
  const named = /#(?:commit=)?([0-9a-f]{40})$/.exec(spec)?.[1];
  const locked = lockEntries(process.cwd()).flatMap(([, source]) => COMMIT_AT_END.exec(source)?.[1] ?? []);
  const commits = named ? [named] : [...new Set(locked)];
  if (commits.length !== 1) {
    fail("The lockfile does not pin maple-loop to one commit. Commit a lockfile in text form, or end the git URL with #<commit>.");
  }
  return spec.replace(/#.*/, "").replace(/^http/, "git+http") + "#" + commits[0];
}

// For a git URL, npm builds Maple first.
function download(source) {
  execFileSync("npm", ["pack", "--loglevel=error", "--", source], { cwd: target, stdio: "inherit" });
  return path.join(target, fs.readdirSync(target).find((name) => name.endsWith(".tgz")));
}

function checkAgainstLockfile(tarball) {
  const locked = lockEntries(process.cwd()).flatMap(([entry]) => entry.match(/sha512-[\w+/=]+/) ?? []);
  const actual = "sha512-" + createHash("sha512").update(fs.readFileSync(tarball)).digest("base64");
  if (locked.length === 0 || locked.includes(actual)) return tarball;
  fail("The tarball at maple-loop's address is not the one in the lockfile. Install it again, and commit the lockfile.");
}

function tarballOf(spec) {
  const isTarball = /\.(tgz|tar\.gz)($|[?#])/.test(spec);
  if (isTarball && /^https?:/.test(spec)) return checkAgainstLockfile(download(spec));
  if (isTarball) {
    const file = path.resolve(spec.replace(/^file:/, ""));
    return fs.existsSync(file) ? file : fail("The tarball of maple-loop is not in the repository. Commit it.");
  }
  const isGit = /^(git[+:@]|github:|gitlab:|bitbucket:|https?:|\w[\w.-]*\/[\w.-]+(#|$))/.test(spec);
  if (isGit) return download(pinnedGitUrl(spec));
  // A bare version would be looked up in a registry, where the name may be a stranger's.
  fail("In the default branch, this folder's package.json must give maple-loop as a git URL or a tarball.");
}

const target = path.join(process.env.RUNNER_TEMP, "maple");
fs.mkdirSync(target);
const { dependencies, devDependencies } = JSON.parse(fs.readFileSync("package.json", "utf8").trim());
const spec = { ...dependencies, ...devDependencies }["maple-loop"] ?? "";
execFileSync("tar", ["-xzf", tarballOf(spec), "-C", target], { stdio: "inherit" });
`;
