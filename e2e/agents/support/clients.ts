import "./only-loopback.ts";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { stringify as toToml } from "smol-toml";
import { onTestFinished } from "vitest";
import which from "which";
import { ROOT } from "../../support/bins.ts";
import { tempDir, writeFiles } from "../../support/repo.ts";
import { approvedCodexHooks } from "./codex-hooks.ts";
import { openTerminal } from "./terminal.ts";

const INSTALLED = join(ROOT, "e2e/agents/node_modules");
const PROGRAMS = {
  // The package's install script, which is not run, would only link this file.
  claude: join(INSTALLED, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  codex: join(INSTALLED, ".bin/codex"),
  gemini: join(INSTALLED, ".bin/gemini"),
  node: process.execPath,
  git: which.sync("git"),
};
const KEY = "made-up-key-for-the-scripted-model";

// `signIn` leaves in the home folder what a user's first start leaves: a way to the model, and trust in the project.
// It allows no tool, since that is for `maple init` to do.
const CLIENTS = {
  claude: {
    headless: ["-p"],
    ready: /❯/,
    variables: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // Otherwise a model has to search for a server's tools before it can call one.
      ENABLE_TOOL_SEARCH: "false",
    }),
    signIn({ home, cwd }) {
      const state = {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY.slice(-20)] },
        projects: { [cwd]: { hasTrustDialogAccepted: true } },
      };
      writeFiles(home, { ".claude.json": JSON.stringify(state) });
    },
  },
  codex: {
    headless: ["exec"],
    ready: /scripted.* · /,
    variables: () => ({ SCRIPTED_API_KEY: KEY }),
    async signIn({ home, cwd, env, url }) {
      const provider = { name: "Scripted", base_url: `${url}/v1`, wire_api: "responses", env_key: "SCRIPTED_API_KEY" };
      const config = {
        model: "scripted",
        model_provider: "scripted",
        model_providers: { scripted: provider },
        projects: { [cwd]: { trust_level: "trusted" } },
      };
      writeFiles(home, { ".codex/config.toml": toToml(config) });
      const state = await approvedCodexHooks({ cwd, env });
      writeFiles(home, { ".codex/config.toml": toToml({ ...config, hooks: { state } }) });
    },
  },
  gemini: {
    headless: ["-p"],
    ready: /Type your message/,
    // With no model named, Gemini CLI first asks another model which one to use.
    variables: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_MODEL: "gemini-2.5-pro" }),
    signIn({ home, cwd }) {
      writeFiles(home, {
        ".gemini/settings.json": JSON.stringify({ security: { auth: { selectedType: "gemini-api-key" } } }),
        ".gemini/trustedFolders.json": JSON.stringify({ [cwd]: "TRUST_FOLDER" }),
      });
    },
  },
};

export const CLIENT_IDS = Object.keys(CLIENTS);

/** The processes that were started with this home folder, whether by a test or by a client. */
function processesOf(home) {
  const hasHome = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${home}`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").map(Number).filter(Boolean).filter(hasHome);
}

/** A new home folder, and an environment that takes nothing from this process's. */
function emptyAccount() {
  const top = tempDir();
  const [home, bin, tmp] = ["home", "bin", "tmp"].map((name) => join(top, name));
  for (const folder of [home, bin, tmp]) mkdirSync(folder);
  for (const [name, program] of Object.entries(PROGRAMS)) symlinkSync(program, join(bin, name));
  // A client may leave a daemon behind.
  onTestFinished(() => {
    for (const pid of processesOf(home)) spawnSync("sh", ["-c", `kill -KILL ${pid}`]);
  });
  const shell = { SHELL: "/bin/bash", TERM: "xterm-256color", LANG: "C.UTF-8" };
  return { home, bin, env: { HOME: home, TMPDIR: tmp, PATH: `${bin}:/usr/bin:/bin`, ...shell } };
}

/** Starts a program with no terminal. When the test ends, so does the program, with all that it has started. */
function start([program, ...args], options) {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"], detached: true });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const exited = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    await exited;
  });
  return { child, output, exited };
}

/**
 * One of the pinned clients, signed in to `model` and trusting `project`. Call it after `maple init`, because Codex
 * approves the hooks as they are now. `env` is the whole environment, with the variables that are given here.
 */
export async function signedInClient(id, { project, model, env: variables = {} }) {
  const client = CLIENTS[id];
  const { home, bin, env: empty } = emptyAccount();
  const env = { ...empty, ...client.variables(model.url), ...variables };
  const place = { cwd: project.dir, env };
  await client.signIn({ home, url: model.url, ...place });
  return {
    id,
    home,
    /** The first folder of `PATH`, with a link to each client. */
    bin,
    env,
    /** The ids of the living processes that have this environment, such as a client's server and hooks. */
    processes: () => processesOf(home),
    /** Starts any command in the project with this environment, and gives `{ child, output, exited }`. */
    start: (...command) => start(command, place),
    /** Runs one prompt with no terminal, and gives `{ code, stdout, stderr }`. */
    headless: (prompt, args = []) => start([id, ...client.headless, prompt, ...args], place).exited,
    /** Opens the client's own interface, and gives its terminal (see terminal.ts) once it takes a prompt. */
    async interactive(args = []) {
      const terminal = openTerminal([id, ...args], place);
      await terminal.shows(client.ready);
      return terminal;
    },
  };
}
