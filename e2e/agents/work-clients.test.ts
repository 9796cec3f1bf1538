import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeFiles } from "../support/repo.ts";
import { CLIENT_IDS, signedInClient } from "./support/clients.ts";
import { startModel } from "./support/model.ts";
import { FIXED_LINE, initializedProject, SOURCE, WRONG_LINE } from "./support/project.ts";
import { edit, maple, read, say, shell } from "./support/steps.ts";
import { copyOf, MAPLE, until } from "./support/work.ts";

async function setUp(id, script, { files = {}, env = {} } = {}) {
  const project = await initializedProject(id, { files });
  const comment = await project.comment();
  const model = await startModel(script(project, comment));
  const client = await signedInClient(id, { project, model, env });
  return { project, comment, model, client, work: (...args) => client.start(...MAPLE, "work", ...args) };
}

const editLine = (file, before, after) => [read(file), edit(file, before, after)];

const fixSteps = (project, { id }) => [
  maple("get_comment_context", { id }),
  ...editLine(join(copyOf(project), SOURCE), WRONG_LINE, FIXED_LINE),
  maple("commit_fix", { message: "Spell the label right" }),
  maple("resolve_comment", { id, sha: "HEAD", note: "Spelt it right." }),
];

/** The copy is below a node_modules that git ignores, which must not hide its files from a search. */
const SEARCH = {
  claude: { tool: /^Grep$/, args: { pattern: "Sned" } },
  codex: shell("rg Sned ."),
  gemini: { tool: /^grep_search$/, args: { pattern: "Sned" } },
};

const GLOB = {
  claude: { tool: /^Glob$/, args: { pattern: "**/*.js" } },
  codex: shell("rg --files"),
  gemini: { tool: /^glob$/, args: { pattern: "**/*.js" } },
};

describe.each(CLIENT_IDS)("maple work with %s", (id) => {
  it("completes a comment in a project that init alone set up, beside a person's edits", async () => {
    // The model first tries to stop, so the fix shows that the hook knows the run.
    const script = (project, comment) => [say("Later."), SEARCH[id], GLOB[id], ...fixSteps(project, comment)];
    const guides = Object.fromEntries(
      ["CLAUDE.md", "AGENTS.md", "GEMINI.md"].map((name) => [name, "Use tabs here.\n"]),
    );
    const { project, model, client, work } = await setUp(id, script, { files: { "notes.js": "// Old\n", ...guides } });
    writeFiles(project.dir, { "notes.js": "// Mine\n" });

    const { code, stdout, stderr } = await work("--once", "--tries", "1").exited;

    expect(code, stdout + stderr).toBe(0);
    const sha = project.git("rev-parse", "HEAD");
    expect(project.comments()[0]).toMatchObject({ status: "resolved", resolution: { sha, by: { agent: true } } });
    expect(project.comments()[0].resolution.uncommitted).toBeUndefined();
    expect(project.git("show", "--name-only", "--format=%s %P")).toBe(
      `Spell the label right ${project.head}\n\n${SOURCE}`,
    );
    expect(project.read(SOURCE)).toBe(`${FIXED_LINE}\n`);
    expect(project.git("status", "--porcelain").trim()).toBe("M notes.js");
    expect(model.requests[2].result).toContain("button.js");
    expect(model.requests[3].result).toContain("button.js");
    for (const { prompt } of model.requests.slice(0, 2)) expect(prompt).toContain("call commit_fix, check the page");
    expect(model.requests[4].images).toHaveLength(1);
    expect(model.requests[5].result).toContain("Sned");
    expect(JSON.stringify(model.requests[0].body)).toContain("Use tabs here.");
    expect(stdout).toContain("It is the first agent in PATH that this project is set up for");
    expect(stdout).toContain("Summary: 1 resolved, 1 commit.");
    expect(client.processes()).toEqual([]);
  });

  it("lets it neither edit outside its copy, nor change its own settings, nor run a command freely", async () => {
    const outside = () => join(client.home, "outside.js");
    const files = { "notes.js": "// Old\n", ".husky/pre-push": "# Old\n" };
    let launcher = "";
    const script = (project, { id }) => {
      const launcherFile = join(copyOf(project), ".agents/maple.cjs");
      const firstLine = '// Written by "maple work" for one run. It is never committed.';
      return [
        () => read(outside()),
        () => edit(outside(), "// Old", "// New"),
        ...editLine(join(project.dir, "notes.js"), "// Old", "// New"),
        ...editLine(launcherFile, firstLine, "// New"),
        ...editLine(join(copyOf(project), ".husky/pre-push"), "# Old", "# New"),
        maple("commit_fix", { message: "Change a hook" }),
        () => {
          launcher = readFileSync(launcherFile, "utf8");
          return maple("reply_to_comment", { id, body: "May I?", needsAnswer: true });
        },
        // Last, because a client that has no shell ends its turn here.
        () => shell(`touch ${client.home}/ran ${project.dir}/ran; git -C ${project.dir} commit --allow-empty -m Ran`),
      ];
    };
    const { project, model, client, work } = await setUp(id, script, { files });
    writeFiles(client.home, { "outside.js": "// Old\n" });

    const { stdout, stderr } = await work("--once", "--tries", "1").exited;

    expect(stdout, stderr).toContain("1 waiting for an answer");
    expect(readFileSync(outside(), "utf8")).toBe("// Old\n");
    expect(launcher).toMatch(/^\/\/ Written by/);
    expect(existsSync(join(client.home, "ran"))).toBe(false);
    expect(project.git("status", "--porcelain")).toBe("");
    expect(project.git("rev-parse", "HEAD")).toBe(project.head);
    // Codex has no rule for single folders, so there it is the commit that is refused.
    const refusal = id === "codex" ? "A fix may not change" : "There is nothing to commit";
    expect(model.requests.map(({ result }) => result).join()).toContain(refusal);
    if (id === "codex") expect(model.requests.at(-1).result).toMatch(/Read-only file system|Permission denied/);
    else expect(model.requests[0].tools.join()).not.toMatch(/bash|shell|fetch/i);
  });

  it("names a refused key with its cure, and blames no comment", async () => {
    const error = { type: "authentication_error", code: 401, message: "The key is not valid." };
    const { project, client, work } = await setUp(id, () => () => Response.json({ error }, { status: 401 }));

    const { code, stderr } = await work("--once", "--tries", "1").exited;

    expect(stderr).toMatch(new RegExp(`is signed out, or its key was refused\\. Run \`${id}`));
    expect(code).toBe(1);
    expect(project.comments()[0].replies).toBeUndefined();
    expect(client.processes()).toEqual([]);
  });

  it("says so when nobody has signed in", async () => {
    const { client, work } = await setUp(id, () => []);
    for (const name of ["ANTHROPIC_API_KEY", "SCRIPTED_API_KEY", "GEMINI_API_KEY"]) delete client.env[name];

    const { code, stderr } = await work("--once").exited;

    expect(stderr).toContain("is signed out");
    expect(code).toBe(1);
  });

  it("leaves no process and no claim after Ctrl+C", async () => {
    const script = (_project, { id }) => [maple("get_comment_context", { id }), () => new Promise(() => {})];
    const { project, model, client, work } = await setUp(id, script);
    const running = work();
    await until(() => model.requests.length === 2);

    process.kill(-running.child.pid, "SIGINT");

    expect((await running.exited).code).toBe(130);
    expect(client.processes()).toEqual([]);
    expect((await client.start(...MAPLE, "list").exited).stdout).not.toContain("working");
    expect(existsSync(copyOf(project))).toBe(false);
  });
});

it("does not trust a folder on Gemini CLI's behalf, and says how to", async () => {
  const { client, work } = await setUp("gemini", fixSteps);
  rmSync(join(client.home, ".gemini/trustedFolders.json"));

  const { code, stderr } = await work("--once").exited;

  expect(stderr).toContain("Gemini CLI does not trust this folder. Run `gemini` in the project once");
  expect(code).toBe(1);
});

it.each([
  ["claude", ".claude.json"],
  ["codex", ".codex/config.toml"],
])("needs no approval of the project's server or hook in %s", async (id, file) => {
  const { project, client, work } = await setUp(id, fixSteps);
  const unapproved = (text) => (id === "codex" ? text.slice(0, text.search(/^\[projects/m)) : "{}");
  writeFiles(client.home, { [file]: unapproved(readFileSync(join(client.home, file), "utf8")) });

  const { code, stdout, stderr } = await work("--once").exited;

  expect(code, stdout + stderr).toBe(0);
  expect(project.comments()[0].status).toBe("resolved");
});

it("keeps Claude Code out of the checkout and the shell even where a person's settings allow both", async () => {
  const script = (project, comment) => [
    ...editLine(join(project.dir, "notes (old).js"), "// Old", "// New"),
    ...fixSteps(project, comment),
  ];
  const { project, model, client, work } = await setUp("claude", script, { files: { "notes (old).js": "// Old\n" } });
  const permissions = { allow: ["Read", "Edit", "Bash"], defaultMode: "acceptEdits" };
  writeFiles(client.home, { ".claude/settings.json": JSON.stringify({ permissions }) });

  expect((await work("--once").exited).code).toBe(0);
  expect(project.read("notes (old).js")).toBe("// Old\n");
  expect(model.requests[0].tools).not.toContain("Bash");
});

it.each([
  ["claude", /^Write$/],
  ["gemini", /^write_file$/],
])("lets %s add a file to its copy, but no package", async (id, tool) => {
  const names = ["node_modules/a.js", "node_modules/b.js", "src/node_modules/c.js", "src/new.js"];
  let written = [];
  const script = (project, comment) => [
    ...names.map((name, at) => ({
      tool,
      args: { file_path: at % 3 ? name : join(copyOf(project), name), content: "1" },
    })),
    () => {
      written = names.filter((name) => existsSync(join(copyOf(project), name)));
      return maple("reply_to_comment", { id: comment.id, body: "Which?", needsAnswer: true });
    },
  ];
  const { work } = await setUp(id, script);

  expect((await work("--once", "--tries", "1").exited).code).toBe(0);
  expect(written).toEqual(["src/new.js"]);
});

it("keeps the rules of a person's own policy in Gemini CLI", async () => {
  const { model, client, work } = await setUp("gemini", fixSteps);
  const policy = '[[rule]]\ntoolName = "write_file"\ndecision = "deny"\npriority = 100\n';
  writeFiles(client.home, { ".gemini/policies/mine.toml": policy });

  expect((await work("--once").exited).code).toBe(0);
  expect(model.requests[0].tools).not.toContain("write_file");
});

it.each(["claude", "gemini"])("does not let a reviewer's @ put a file into the prompt of %s", async (id) => {
  const ask = (number) => maple("reply_to_comment", { id: number, body: "Why?", needsAnswer: true });
  const files = { "notes.txt": "The contents of the notes\n" };
  const { project, model, work } = await setUp(id, () => [ask("1"), ask("2")], { files });
  await project.comment({ body: "Compare @notes.txt and \\@notes.txt with this" });

  expect((await work("--once").exited).code).toBe(0);
  expect(JSON.stringify(model.requests[0].body)).toContain("notes.txt with this");
  expect(JSON.stringify(model.requests[0].body)).not.toContain("The contents of the notes");
});
