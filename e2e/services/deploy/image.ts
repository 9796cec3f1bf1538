// Follows the Dockerfile without an engine. A folder stands for each stage's file system, and this machine's Node for
// the base image's. An instruction that is not known here throws, so that none goes untested.
import { execFile, spawn } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { promisify } from "node:util";
import { follow, ROOT } from "../../support/bins.ts";
import { copyContext } from "./build-context.ts";

const IS_ROOT = process.getuid() === 0;

function readInstructions() {
  const text = readFileSync(join(ROOT, "Dockerfile"), "utf8")
    .replace(/^#.*\n/gm, "")
    .replaceAll("\\\n", " ");
  return [...text.matchAll(/^(\S+) +(.*)$/gm)].map(([, name, rest]) => ({ name, rest }));
}

const pathOf = (stage) => `${stage.root}/usr/local/bin:${dirname(process.execPath)}:/usr/bin:/bin`;
const inside = (stage, path) => join(stage.root, posix.resolve(stage.workdir, path));

function copy(stage, from, paths) {
  const target = paths.at(-1);
  for (const source of paths.slice(0, -1).map((path) => join(from, path))) {
    const isIntoFolder = target.endsWith("/") && !statSync(source).isDirectory();
    const destination = join(inside(stage, target), isIntoFolder ? basename(source) : "");
    cpSync(source, destination, { recursive: true, verbatimSymlinks: true });
  }
}

async function run(stage, command) {
  const moved = command.replace(/(?<= )\//g, `${stage.root}/`);
  // Only root can give a file away.
  const script = IS_ROOT ? moved : moved.replace(/(?<=chown )\S+/g, process.getuid());
  // This machine's variables say where npm's registry and cache are.
  const env = { ...process.env, NODE_ENV: undefined, npm_config_prefer_offline: "true", ...stage.env };
  await promisify(execFile)("/bin/sh", ["-c", script], { cwd: inside(stage, "."), env });
}

/** Builds in `folder`, and gives the last stage. */
export async function buildImage(folder) {
  chmodSync(folder, 0o755);
  const roots = { context: join(folder, "context") };
  copyContext(roots.context);
  let stage;
  const steps = {
    FROM(rest) {
      const [base, , name = "image"] = rest.split(" ");
      roots[name] = join(folder, name);
      stage = { base, root: roots[name], workdir: "/", env: {}, user: "0:0" };
      mkdirSync(inside(stage, "/usr/local/bin"), { recursive: true });
    },
    WORKDIR(path) {
      stage.workdir = path;
      mkdirSync(inside(stage, "."), { recursive: true });
    },
    COPY(rest) {
      const [, from = "context", paths] = /^(?:--from=(\w+) )?(.*)$/.exec(rest);
      copy(stage, roots[from], paths.split(" "));
    },
    RUN: (command) => run(stage, command),
    ENV: (rest) => Object.assign(stage.env, Object.fromEntries([rest.split("=")])),
    USER: (user) => Object.assign(stage, { user }),
    VOLUME: (volume) => Object.assign(stage, { volume }),
    EXPOSE: (port) => Object.assign(stage, { port }),
    // Parsing refuses the shell form, whose shell would keep signals from the server.
    HEALTHCHECK: (rest) => Object.assign(stage, { healthCheck: JSON.parse(rest.split(" CMD ")[1]) }),
    CMD: (rest) => Object.assign(stage, { command: JSON.parse(rest) }),
  };
  for (const { name, rest } of readInstructions()) {
    if (!steps[name]) throw new Error(`The Dockerfile has ${name}, which this test cannot follow yet.`);
    await steps[name](rest);
  }
  return stage;
}

/**
 * Runs a command as a container would: as the image's user, in its folder, and with no other variables than the image's
 * and `env`. The image's port becomes `port`, on loopback.
 */
export function startIn(image, command, { env, port }) {
  const [program, ...args] = command.map((word) =>
    word
      .replace(`0.0.0.0:${image.port}`, `127.0.0.1:${port}`)
      .replace(`//127.0.0.1:${image.port}`, `//127.0.0.1:${port}`),
  );
  const [uid, gid] = image.user.split(":").map(Number);
  const child = spawn(program, args, {
    ...(IS_ROOT && { uid, gid }),
    cwd: inside(image, "."),
    env: { PATH: pathOf(image), ...image.env, ...env },
  });
  return follow(program, child);
}
