import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { loginFile } from "../../src/agent/logins/folder.ts";
import { PNG, reviewedRepo, stored } from "../core/review.ts";
import { runBin } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

const hook = async (cwd) => JSON.parse((await runBin("maple-stop-hook", [], { cwd })).stdout);

it("keeps the review through git's cleaning and stashing, and out of git's sight", async () => {
  const { git, post, dir, file } = await reviewedRepo({ "src/a.txt": "a" });
  await post({ body: "One" });
  for (const command of ["clean -xfd", "clean -Xfd", "-C src clean -xfd ..", "clean -xfd .maple"]) {
    git(...command.split(" "));
  }
  expect(() => git("-C", ".maple", "clean", "-xfd")).toThrow("work tree");
  writeFiles(dir, { "src/a.txt": "b" });
  git("stash", "-a");
  await post({ body: "Two" });
  git("stash", "pop");
  git("add", "-A");
  expect(git("status", "--porcelain")).toBe("M  src/a.txt");
  expect(JSON.parse(readFileSync(file, "utf8")).comments).toMatchObject([{ body: "One" }, { body: "Two" }]);

  expect((await hook(join(dir, ".maple/feature"))).reason).toMatch(/^2 Maple/);
  git("switch", "--detach");
  expect((await hook(join(dir, ".maple"))).reason).toMatch(/^2 Maple/);
});

it("protects an earlier release's folder at the first look, from a worktree too, and again in a new repository", async () => {
  const repo = await reviewedRepo();
  const { git, dir, file } = repo;
  repo.store([stored()]);
  const tree = join(tempDir(), "tree");
  git("worktree", "add", "-b", "other", tree);
  await hook(tree);
  git("clean", "-xfd");
  expect([existsSync(file), git("status", "--porcelain")]).toEqual([true, ""]);

  rmSync(join(dir, ".git"), { recursive: true });
  git("init", "-b", "feature");
  await hook(dir);
  git("add", "-A");
  expect(git("status", "--porcelain")).toBe("");
});

it("leaves `git add` working where the project's own rules would show the folder", async () => {
  const { git, post } = await reviewedRepo({ ".gitignore": "*\n!*/\n!.gitignore\n" });
  await post();
  git("add", "-A");
  expect(git("status", "--porcelain")).toBe("");
});

it("clears one branch or all on purpose, with pictures and logins, and says first what goes", async () => {
  const { post, send, dir } = await reviewedRepo();
  const HOME = tempDir();
  const maple = (...args) => runBin("maple", args, { cwd: dir, env: { HOME, USERPROFILE: HOME } });
  const bodies = async (branch) =>
    JSON.parse((await maple("list", "--json", "--branch", branch)).stdout).map(({ body }) => body);
  const { id } = await post({ attachments: [await send("POST", "/media", PNG, "image/png")] });
  await post({ branch: "Feature", body: "In the same folder" });
  const state = { cookie: [], localStorage: [], sessionStorage: [], indexedDB: [] };
  const login = { commentId: id, branch: "feature", owner: "", origin: "", app: "", pid: 0 };
  const logins = join(HOME, ".cache/maple/logins");
  writeFiles(logins, {
    [basename(loginFile(dir, id))]: JSON.stringify({ ...login, state, tab: state, latest: state }),
  });
  writeFiles(dir, { ".maple/damaged/comments.json": "{", ".maple/.server/kept": "" });

  expect(await maple("clear")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/feature: 1 comment\(s\), 1 of them unresolved.* 1 picture\(s\)\n.*1 login/),
    stderr: expect.stringContaining("--yes"),
  });
  expect(await bodies("feature")).toHaveLength(1);

  expect((await maple("clear", "--yes")).code).toBe(0);
  expect([await bodies("feature"), await bodies("Feature")]).toEqual([[], ["In the same folder"]]);
  expect([readdirSync(join(dir, ".maple/feature/media")), readdirSync(logins)]).toEqual([[], []]);

  expect((await maple("clear", "--all", "--yes")).stdout).toContain("damaged: a file that cannot be read");
  expect(readdirSync(join(dir, ".maple")).sort()).toEqual([".git", ".gitignore", ".server"]);
});
