import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { overlayOf } from "../overlay/site.ts";
import { asAgent } from "../setup/as-agent.ts";
import { connectAgent, ROOT } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { placeOf, startServer, startVite } from "../support/example.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir, tempRepo } from "../support/repo.ts";
import { bin } from "./app.ts";

const newPage = useBrowser();
const env = { NODE_ENV: undefined, VITEST: undefined, TEST: undefined, NEXT_TELEMETRY_DISABLED: "1" };
async function run(cwd, command, ...args) {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
  try {
    return (await promisify(execFile)(command, args, options)).stdout;
  } catch (error) {
    // Node's message has only standard error, and pnpm explains itself on standard output.
    throw new Error(`${error.message}${error.stdout ?? ""}`);
  }
}
const pinned = (...names) =>
  Object.fromEntries(
    names.map((name) => [name, JSON.parse(readFileSync(bin(`${name}/package.json`), "utf8")).version]),
  );

// This checkout as it stands, as a repository of its own and as a tarball.
const source = mkdtempSync(join(tmpdir(), "maple-source-"));
const specs = {};
beforeAll(async () => {
  const files = (await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, file), join(source, file));
  await run(source, "git", "init");
  await run(source, "git", "add", "-A");
  await run(
    source,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.test",
    "commit",
    "--no-gpg-sign",
    "-m",
    "Copy",
  );
  // Packing builds, so installing need not.
  await run(source, "npm", "ci", "--ignore-scripts");
  await run(source, "npm", "pack");
  specs["a tarball"] = join(
    source,
    readdirSync(source).find((name) => name.endsWith(".tgz")),
  );
  specs["a git URL"] = `git+${pathToFileURL(source)}`;
});
afterAll(() => rmSync(source, { recursive: true, force: true }));

/** From the click to the hook letting go, with only the files that init wrote. */
async function completeLoop({ root, cwd, url, file }) {
  const agent = asAgent(root, { cwd });
  const { call } = await agent.connect();
  const page = await newPage();
  await page.goto(url, { timeout: 120_000 });
  await overlayOf(page).comment(page.getByRole("heading"), "Larger");
  const [{ id, anchor }] = (await call("wait_for_comments")).json.comments;
  expect(anchor.source).toBe(placeOf(root, file, "<h1"));
  expect((await call("get_comment_context", { id })).json.code.excerpt).toContain("<h1");
  expect(agent.stop().decision).toBe("block");
  expect((await call("view_comment", { id })).json.found).toBe(true);
  await call("resolve_comment", { id, sha: "HEAD" });
  await page.getByRole("button", { name: /^Comment 1, Resolved/ }).waitFor();
  expect(agent.stop()).toEqual({});
}

it("brings fewer than 40 packages, with types for every entry", async () => {
  const { dir } = tempRepo({ "package.json": '{ "type": "module" }' });
  await run(dir, "npm", "install", specs["a tarball"]);
  expect((await run(dir, "npm", "ls", "--all", "--parseable")).trim().split("\n").length - 1).toBeLessThan(40);
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  // The internal entry is imported only by tagged Next.js routes, which bring their own React.
  const entries = Object.entries(exports)
    .map(([name, target]) => [name, target.default ?? target])
    .filter(([name, file]) => file.endsWith(".js") && !name.includes("internal"));
  await run(
    dir,
    "node",
    "--input-type=module",
    "-e",
    entries.map(([name]) => `import "maple-loop${name.slice(1)}";`).join(""),
  );
  const untyped = entries.filter(
    ([, file]) => !existsSync(join(dir, "node_modules/maple-loop", file.replace(/js$/, "d.ts"))),
  );
  expect(untyped).toEqual([]);
});

it("takes the original Maple's configuration, with only the commands changed", async () => {
  const github = await startFakeGitHub();
  github.openPull({ branch: "web-482", number: 57 });
  const { GITHUB_TOKEN, ...repository } = github.env(github.addUser("developer"));
  github.addComment(57, "developer", readFileSync(join(ROOT, "e2e/fixtures/original/ledger.md"), "utf8"));
  const { dir } = tempRepo({ "package.json": "{}" }, "web-482");
  await run(dir, "npm", "install", specs["a tarball"]);

  const server = { command: "npx", args: ["--no-install", "maple-mcp"], env: { ...repository, GITHUB_TOKEN } };
  const { call } = await connectAgent({ cwd: dir, ...server });
  expect((await call("list_comments", { branch: "web-482" })).json).toHaveLength(3);
  const inline = Object.entries(repository).map((pair) => pair.join("="));
  const hook = `export GITHUB_TOKEN=${GITHUB_TOKEN}; echo {} | ${inline.join(" ")} npx --no-install maple-stop-hook`;
  expect(JSON.parse(await run(dir, "sh", "-c", hook)).decision).toBe("block");
});

it.each(["a tarball", "a git URL"])("installs from %s into a new Vite app, and completes the loop", async (kind) => {
  const { dir } = tempRepo({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({
      type: "module",
      devDependencies: pinned("vite", "react", "react-dom", "@vitejs/plugin-react"),
    }),
    "vite.config.js": 'import react from "@vitejs/plugin-react";\n\nexport default { plugins: [react()] };\n',
    "index.html": '<!doctype html><div id="root"></div><script type="module" src="/src/main.jsx"></script>',
    "src/main.jsx": 'import { createRoot } from "react-dom/client";\n\ncreateRoot(root).render(<h1>Hello</h1>);\n',
  });
  await run(dir, "npm", "install", "--save-dev", specs[kind]);
  await run(dir, "npx", "--no-install", "maple", "init", "--yes");
  const { url } = await startVite(dir, { env, vite: join(dir, "node_modules/vite/bin/vite.js") });
  await completeLoop({ root: dir, cwd: dir, url, file: "src/main.jsx" });
});

it("does so in a Next.js app inside a pnpm workspace, from a git worktree", async () => {
  const { dir, git, commit } = tempRepo(
    {
      ".gitignore": "node_modules\n.next\n",
      "package.json": '{ "private": true }',
      "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
      // The lockfile holds a tarball's path relative to the workspace, so only one inside it serves every worktree.
      "vendor/maple-loop.tgz": readFileSync(specs["a tarball"]),
      "apps/web/package.json": JSON.stringify({
        name: "web",
        dependencies: { ...pinned("next", "react", "react-dom"), "maple-loop": "file:../../vendor/maple-loop.tgz" },
      }),
      "apps/web/next.config.mjs": "const config = { reactStrictMode: true };\n\nexport default config;\n",
      "apps/web/app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;\n",
      "apps/web/app/page.js": "export default function Home() {\n  return <h1>Hello</h1>;\n}\n",
    },
    "main",
  );
  const pnpm = (cwd, ...args) => run(cwd, "node", bin("pnpm/bin/pnpm.cjs"), ...args);
  await pnpm(dir, "install", "--no-frozen-lockfile");
  await pnpm(join(dir, "apps/web"), "exec", "maple", "init", "--yes");
  commit();
  const root = join(tempDir(), "worktree");
  git("worktree", "add", "-b", "feature", root);
  const cwd = join(root, "apps/web");
  expect(asAgent(root, { cwd }).stop()).toEqual({});

  await pnpm(root, "install", "--frozen-lockfile");
  const next = join(cwd, "node_modules/next/dist/bin/next");
  const { url } = await startServer([next, "dev", "-H", "127.0.0.1", "-p", "0"], { cwd, env });
  await completeLoop({ root, cwd, url, file: "apps/web/app/page.js" });
  expect(existsSync(join(dir, ".maple/feature/comments.json"))).toBe(true);
});
