import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, it } from "vitest";
import { choosesStore } from "../init/store.ts";
import { codex } from "./codex.ts";
import { ALL_NEEDED_VARIABLES, neededVariables } from "./needed-variables.ts";

const SOURCE = join(import.meta.dirname, "../..");

/** The code of a module and of all that it loads, now or later, without comments. */
function modulesFrom(file, found = new Map()) {
  if (found.has(file)) return found;
  const code = readFileSync(file, "utf8").replace(/^\s*(\/\/|\/?\*|import type ).*/gm, "");
  found.set(file, code);
  for (const [, path] of code.matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g))
    modulesFrom(join(dirname(file), path), found);
  return found;
}

/** Each variable that a bin's code can read, with a file that reads it. */
function variablesReadBy(bin) {
  const read = new Map();
  for (const [file, code] of modulesFrom(join(SOURCE, "bin", bin))) {
    const patterns = [/\benv\.([A-Z]\w+|[a-z]+_\w+)/g, /\benv\["(\w+)"\]/g, /\b(MAPLE_[A-Z0-9_]*[A-Z])\b(?=")/g];
    // Such a file hands names to `variable` and its kin, directly or through a list.
    if (/[vV]ariable\(/.test(code)) patterns.push(/"([A-Z][A-Z0-9]*_[A-Z0-9_]+)"/g);
    for (const [, name] of patterns.flatMap((pattern) => [...code.matchAll(pattern)]))
      read.set(name, relative(SOURCE, file));
  }
  return read;
}

const NOT_FROM_THE_SHELL = [
  // They point git at one repository, for one command. An empty GIT_DIR would break git.
  "GIT_DIR",
  "GIT_CEILING_DIRECTORIES",
  // Maple sets this for a process of its own.
  "LOGINS",
  // Modules that the bins share with a build or a route read these, in functions that the bins never call.
  "MAPLE_PREVIEW",
  "VERCEL_GIT_COMMIT_SHA",
  "CF_PAGES_COMMIT_SHA",
  "WORKERS_CI_COMMIT_SHA",
  "COMMIT_REF",
  "GITHUB_SHA",
  "GITHUB_EVENT_NAME",
];

/** Claude Code and npx set these for what they start. */
const SET_BY_THE_STARTER = /^(CLAUDE|npm)_/;

/** Codex passes on the least by itself, so what reaches its server reaches any agent's. */
const reaches = (name) =>
  SET_BY_THE_STARTER.test(name) ||
  codex.inherits(name, {}) ||
  codex.server.variables.includes(name) ||
  choosesStore(name);

const missing = (bin, passed) =>
  [...variablesReadBy(bin)].filter(
    ([name]) => !(passed.includes(name) || reaches(name) || NOT_FROM_THE_SHELL.includes(name)),
  );

it("passes on every variable that the MCP server reads", () => {
  expect([...variablesReadBy("maple-mcp.ts").keys()]).toEqual(expect.arrayContaining(["AWS_REGION", "GITHUB_REF"]));
  expect(missing("maple-mcp.ts", ALL_NEEDED_VARIABLES)).toEqual([]);
});

it("passes on every variable that the stop hook reads", () => {
  expect([...variablesReadBy("maple-stop-hook.ts").keys()]).toContain("MAPLE_HOOK");
  // The hook shares the module that reads a build's commit, and never asks for it.
  const passed = [...neededVariables("hook", "github"), ...neededVariables("hook", "server"), "MAPLE_COMMIT"];
  expect(missing("maple-stop-hook.ts", passed)).toEqual([]);
});
