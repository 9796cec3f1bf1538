import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { describe, expect, it } from "vitest";
import { project, storedComment, storeFile } from "../setup/project.ts";
import { listen } from "../support/listen.ts";

const ID = "loc_000000000001";
const FILES = { "src/button.tsx": "export const Button = () => (\n  <button>Buy</button>\n);\n" };

function review(...comments) {
  const repo = project(FILES);
  repo.write(storeFile(...comments));
  return { ...repo, stored: () => JSON.parse(repo.read(".maple/feature/comments.json")).comments };
}

it("lists comments in aligned columns, newest first, and filters by status", async () => {
  const { maple } = review(
    storedComment({ anchor: { source: "src/button.tsx:2:3" }, body: "Too small.\nAnd grey." }),
    storedComment({
      id: "loc_000000000002",
      status: "resolved",
      createdAt: "2026-02-01T00:00:00.000Z",
      author: { id: "b", name: "設計" },
    }),
    storedComment({ id: "loc_000000000003", status: "resolved", withdrawn: true, body: "" }),
  );
  expect((await maple(["list"])).stdout.split("\n")).toEqual([
    "#  ID                STATUS    AUTHOR    WHERE               COMMENT",
    "2  loc_000000000002  resolved  設計      the whole page      The button is too small.",
    "1  loc_000000000001  open      Reviewer  src/button.tsx:2:3  Too small. And grey.",
    "",
  ]);
  const { stdout } = await maple(["list", "--status", "open,orphaned", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject([{ id: ID }]);
});

it("says on stderr why a list is empty", async () => {
  const { code, stdout, stderr } = await review(storedComment()).maple(["list", "--branch", "57", "--json"]);
  expect([code, JSON.parse(stdout)]).toEqual([0, []]);
  expect(stderr).toContain("pull request's number");
});

it("replies, resolves, and shows the thread with the code and the screenshot", async () => {
  const attachments = [{ connector: "file", key: "shot-00000000000a", contentType: "image/png" }];
  const { maple, head, stored, write } = review(
    storedComment({ anchor: { source: "src/button.tsx:2:3" }, attachments }),
  );
  const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  write({ ".maple/feature/media/shot-00000000000a.png": png });

  await maple(["reply", ID, "-", "--needs-answer"], { input: "\uFEFFHow large?\r\nIn pixels.\r\n" });
  expect((await maple(["reply", ID, "Make", "it", "44."])).stdout).toBe(`Replied to comment 1 (${ID}).\n`);
  expect((await maple(["resolve", ID, "--note", "Now 44."])).stdout).toBe(
    `Resolved comment 1 (${ID}) in ${head.slice(0, 12)}.\n`,
  );
  expect(stored()).toMatchObject([
    {
      status: "resolved",
      resolution: { sha: head, note: "Now 44." },
      replies: [
        { body: "How large?\nIn pixels.", needsAnswer: true, author: { agent: true } },
        { body: "Make it 44." },
      ],
    },
  ]);

  const { stdout } = await maple(["show", ID, "--out", "shots"]);
  expect(stdout).toMatch(/too small[\s\S]+\(agent\)[\s\S]+In pixels[\s\S]+Make it 44[\s\S]+Resolved in[\s\S]+Now 44/);
  expect(stdout).toContain("> 2 |   <button>Buy</button>");
  expect(readFileSync(stdout.trim().split("\n").at(-1))).toEqual(png);
});

it("lets no control character of a comment reach the terminal", async () => {
  const text = "a\u001b]0;title\u0007\u001b[2J\u009b31m\u202e\rb";
  const author = { id: "x", name: text };
  const { maple } = review(
    storedComment({
      body: text,
      author,
      createdAt: text,
      anchor: { source: text, component: text, quote: { exact: text } },
      context: { url: text },
      replies: [{ id: "r", author, body: text, createdAt: text }],
      resolution: { sha: text, note: text, at: text, by: author },
    }),
  );
  for (const args of [["list"], ["list", "--json"], ["show", ID], ["show", ID, "--json"]]) {
    const { code, stdout, stderr } = await maple(args);
    expect(code).toBe(0);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    if (args.join() === "list,--json") expect(JSON.parse(stdout)[0].body).toBe(text);
  }
});

describe("exits 1, with the cause on stderr and nothing on stdout,", () => {
  it.each([
    [["show", "loc_ffffffffffff"], {}, "loc_ffffffffffff"],
    [["list", "--status", "done"], {}, "Choose from open, resolved"],
    [["reply", ID, " "], {}, "empty"],
    [["list"], { MAPLE_GITHUB_OWNER: "acme" }, "MAPLE_GITHUB_REPO is not set"],
  ])("for %j", async (args, env, cause) => {
    const result = await review(storedComment()).maple(args, { env });
    expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
  });
});

it("refuses to judge a branch that nothing knows, and judges one that git or the store knows", async () => {
  const { maple, git } = review(storedComment({ status: "resolved" }));
  const gate = (branch) => maple(["gate", "--branch", branch]);
  expect(await gate("featur")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/"featur".*git\s+fetch/s),
  });
  git("update-ref", "refs/remotes/origin/team/theirs", "HEAD");
  git("branch", "mine");
  git("switch", "--create", "other");
  git("branch", "--delete", "--force", "feature");
  const runs = await Promise.all(["mine", "team/theirs", "feature", "theirs"].map(gate));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 1]);
});

it('promises no "after" picture of a commit that git does not know', async () => {
  const url = await listen(() => new Response());
  const { maple } = review(storedComment({ context: { url } }));
  const { stderr } = await maple(["resolve", ID, "--sha", "HEAD~99"]);
  expect(stderr).toContain("git does not know");
  expect(stderr).not.toContain("picture");
});
