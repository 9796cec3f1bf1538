import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { overlayOf } from "../overlay/site.ts";
import { ROOT } from "../support/bins.ts";
import { placeOf } from "../support/example.ts";

const STACKS = join(ROOT, "e2e/stacks");
const FOLDER = "apps/web shop";

export const bin = (path) => join(STACKS, "node_modules", path);

/**
 * A fixture as an app in a monorepo, in a folder with a space in its name. The repository is made inside this folder
 * so that the frameworks installed here resolve with no links, which Turbopack does not follow out of its root.
 */
export function createApp(name) {
  mkdirSync(join(STACKS, ".apps"), { recursive: true });
  const root = mkdtempSync(join(STACKS, ".apps", `${name}-`));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  const dir = join(root, FOLDER);
  cpSync(join(STACKS, "fixtures", name), dir, { recursive: true });
  if (!existsSync(join(dir, "package.json"))) writeFileSync(join(dir, "package.json"), '{ "type": "module" }');
  // Or bundlers would find this project's own, and compile JSX for Preact.
  writeFileSync(
    join(dir, "tsconfig.json"),
    '{ "compilerOptions": { "jsx": "react-jsx", "verbatimModuleSyntax": true } }',
  );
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
    NEXT_TELEMETRY_DISABLED: "1",
    NODE_ENV: undefined,
    VITEST: undefined,
    TEST: undefined,
  };
  return {
    dir,
    env,
    head: git("rev-parse", "HEAD"),
    placeOf: (file, text) => placeOf(root, `${FOLDER}/${file}`, text),
    run: (args, more = {}) =>
      promisify(execFile)(process.execPath, args, { cwd: dir, env: { ...process.env, ...env, ...more } }),
    comments: () => JSON.parse(readFileSync(join(root, ".maple/feature/comments.json"), "utf8")).comments,
    root,
  };
}

/** The files under `dir` that mention Maple by name or in their text. */
export function tracesIn(dir, trace = /data-maple|maple\/overlay|api\/maple|maple-overlay/) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.length).toBeGreaterThan(0);
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => trace.test(file.slice(dir.length) + readFileSync(file, "latin1")));
}

/** Opens a page, and gives the list that its errors and warnings go to. */
export async function open(page, url) {
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on(
    "console",
    (message) => /error|warn/.test(message.type()) && complaints.push(`${message.text()} ${message.location().url}`),
  );
  await page.goto(url, { timeout: 120_000 });
  return complaints;
}

/** Every fixture's counter. It has counted once this returns, so the app is running. */
export async function workingCounter(page) {
  const button = page.getByRole("button", { name: /^Add \d/ });
  await expect.poll(() => button.click().then(() => button.textContent())).not.toBe("Add 0");
  return button;
}

/** Comments on an element as a reviewer does, and gives the anchor that was stored. */
export async function anchorOfClick(app, page, element) {
  await overlayOf(page).comment(element, "This looks wrong");
  return app.comments().at(-1).anchor;
}
