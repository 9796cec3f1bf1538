import { renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { reviewedRepo } from "../../e2e/core/review.ts";
import { tempDir, writeFiles } from "../../e2e/support/repo.ts";
import { openProject } from "../project/open-project.ts";
import { commentContext } from "./context.ts";

const CART = `export function Cart() {
  return (
    <section>
      <h2>Your basket</h2>
      <button className="pay" onClick={pay}>Pay now</button>
    </section>
  );
}
`;
const BUTTON = CART.split("\n")[4];
const source = "src/cart.tsx:5:7";

const contextOf = async (repo, { id }, cwd = repo.dir) => commentContext(await openProject(cwd, {}), { id });

describe("the code", () => {
  it.each([
    ["nothing has changed", CART, 5, ""],
    ["lines are added above", `// a\n// b\n${CART}`, 7, ""],
    ["the file gets a byte-order mark and CRLF", `\uFEFF${CART.replaceAll("\n", "\r\n")}`, 5, ""],
    ["it is wrapped and indented", CART.replace(BUTTON, `<div>\n    ${BUTTON}\n</div>`), 6, ""],
    ["it moves to the top", `${BUTTON}\n${CART.replace(`${BUTTON}\n`, "")}`, 1, ""],
    ["it is edited below a new line", CART.replace(BUTTON, `<hr />\n${BUTTON.replace("now", "later")}`), 6, "edited"],
    ["it is removed", CART.replace(`${BUTTON}\n`, ""), 5, "removed"],
  ])("follows the line when %s", async (_when, edited, line, warning) => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART });
    const comment = await repo.post({ anchor: { source } });
    writeFiles(repo.dir, { "src/cart.tsx": edited });
    const { json, hints } = await contextOf(repo, comment);
    expect(json.code).toMatchObject({ path: "src/cart.tsx", line });
    expect(json.code.excerpt).toContain(`> ${line} | ${edited.split(/\r?\n/)[line - 1]}`);
    expect(hints).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  it("starts from the uncommitted text that a dev server showed, for the element and for its use", async () => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART, "src/app.tsx": "<Cart />\n" });
    writeFiles(repo.dir, { "src/cart.tsx": `\n\n${CART}`, "src/app.tsx": "<main>\n<Cart />\n" });
    const comment = await repo.post({
      anchor: { source: "src/cart.tsx:7:7", usedAt: [{ source: "src/app.tsx:2:1" }] },
    });
    repo.commit({ "src/cart.tsx": `\n${CART}`, "src/app.tsx": "// a\n<main>\n<Cart />\n" });
    expect((await contextOf(repo, comment)).json).toMatchObject({ code: { line: 6 }, usedAt: [{ line: 3 }] });
  });

  it("is the use, with the wrapper beside it, each followed through uncommitted edits", async () => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART, "src/app.tsx": "<Cart />\n" });
    writeFiles(repo.dir, { "src/cart.tsx": `\n${CART}`, "src/app.tsx": "\n<Cart />\n" });
    const wrapper = { source: "src/cart.tsx:6:7" };
    const place = { source: "src/app.tsx:2:1", name: "Cart" };
    const comment = await repo.post({ anchor: { ...wrapper, place, definedAt: wrapper } });
    repo.commit({ "src/cart.tsx": CART, "src/app.tsx": "\n\n<Cart />\n" });
    const { json } = await contextOf(repo, comment);
    expect(json).toMatchObject({ code: { path: "src/app.tsx", line: 3, name: "Cart" }, definedAt: { line: 5 } });
  });

  it("keeps nothing of the element that a pin was moved from", async () => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART, "src/a.css": ".pay { color: red }" });
    const context = { element: '<button class="pay">', rules: [{ selector: ".pay", sets: "color" }] };
    const comment = await repo.post({ anchor: { source, selector: "button.pay" }, context });
    expect((await contextOf(repo, comment)).json).toMatchObject({
      element: context.element,
      stylesFrom: [{ line: 1 }],
    });
    await repo.send("PATCH", `/comments/${comment.id}`, { anchor: { source: "src/cart.tsx:4:7", selector: "h2" } });
    const { json } = await contextOf(repo, comment);
    expect([json.code.line, json.element, json.stylesFrom]).toEqual([4, undefined, undefined]);
  });

  it("follows a rename, and reads the worktree that has the branch", async () => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART });
    const comment = await repo.post({ anchor: { source } });
    repo.git("mv", "src/cart.tsx", "src/my basket.tsx");
    repo.commit();
    repo.git("switch", "-c", "other", repo.head);
    const tree = join(tempDir(), "tree");
    repo.git("worktree", "add", tree, "feature");
    const { json, hints } = await contextOf(repo, comment, join(repo.dir, "src"));
    expect(json.code).toMatchObject({ path: "src/my basket.tsx", line: 5 });
    expect(hints.join()).toContain(tree);
  });

  it("follows a move that is not staged, and stages nothing", async () => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART });
    const comment = await repo.post({ anchor: { source } });
    renameSync(join(repo.dir, "src"), join(repo.dir, "(shop)"));
    writeFileSync(join(repo.dir, "(shop)/cart.tsx"), `// Moved\n${CART}`);
    const status = repo.git("status", "--porcelain");
    expect((await contextOf(repo, comment)).json.code).toMatchObject({ path: "(shop)/cart.tsx", line: 6 });
    expect(repo.git("status", "--porcelain")).toBe(status);
  });

  it("warns when git lacks the reviewed commit, and gives none for a line that the file never had", async () => {
    const repo = await reviewedRepo({ "src/cart.tsx": CART });
    const elsewhere = await contextOf(repo, await repo.post({ anchor: { source }, commit: "a".repeat(40) }));
    expect(elsewhere).toMatchObject({ json: { code: { line: 5 } }, hints: [expect.stringContaining("git fetch")] });
    expect(
      (await contextOf(repo, await repo.post({ anchor: { source: "src/cart.tsx:99:1" } }))).json.code,
    ).toBeUndefined();
  });

  it("never comes from outside the repository, an ignored file or .git", async () => {
    const repo = await reviewedRepo({ ".gitignore": ".env\n", "src/cart.tsx": CART });
    const outside = tempDir();
    writeFiles(outside, { "key.txt": "SECRET" });
    writeFiles(repo.dir, { ".env": "SECRET", ".git/notes": "SECRET" });
    const links = { out: join(outside, "key.txt"), env: ".env", git: ".git/notes", folder: outside };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(repo.dir, name));
    repo.commit();
    const paths = [
      join(outside, "key.txt"),
      `..${outside}/key.txt`,
      ".env",
      "src/../.env",
      ".git/notes",
      "folder/key.txt",
    ];
    for (const path of [...paths, ...Object.keys(links), "*", ":(top).env", "src"]) {
      const place = { source: `${path}:1:1` };
      const answer = await contextOf(
        repo,
        await repo.post({ anchor: { ...place, place, definedAt: place, usedAt: [place] } }),
      );
      expect(answer.json.code, path).toBeUndefined();
      expect(JSON.stringify(answer), path).not.toContain("SECRET");
    }
  });
});

describe("guesses", () => {
  const FILES = {
    "src/cart.tsx": CART,
    "src/cart.test.tsx": 'getByText("Pay now");\n',
    "src/help.tsx": '<h2>Invoices</h2>\n<a href="/pay">Pay now</a>\n',
    "src/stock.vue": '<template>\n  <p id="stock-level">{{ count }} plants left in stock</p>\n</template>\n',
    "src/about.html": "<p>\n  We grow every plant ourselves in\n  a glasshouse by the river\n</p>\n",
    "src/bye.tsx": '\n<button>{t("signOut")}</button>\n',
    "locales/ja.json": '{\n  "signOut": "ログアウト"\n}\n',
    "dist/app.js": "Pay now\n",
  };

  it.each([
    ["the text beside it", { quote: { exact: "Pay now", prefix: "Your basket" } }, "src/cart.tsx:5"],
    ["other text beside it", { quote: { exact: "Pay now", prefix: "Invoices" } }, "src/help.tsx:2"],
    ["the words around a number", { quote: { exact: "12 plants left in stock" } }, "src/stock.vue:2"],
    ["an id", { selector: "main > #stock-level" }, "src/stock.vue:2"],
    [
      "text that wraps",
      { quote: { exact: "We grow every plant ourselves in a glasshouse by the river" } },
      "src/about.html:2",
    ],
    ["a translation's key", { quote: { exact: "ログアウト" } }, "src/bye.tsx:2"],
  ])("find an untagged element by %s", async (_by, anchor, place) => {
    const repo = await reviewedRepo(FILES);
    const { json, hints } = await contextOf(repo, await repo.post({ anchor }));
    expect(json.code).toBeUndefined();
    expect(`${json.guesses[0].path}:${json.guesses[0].line}`).toBe(place);
    expect(JSON.stringify(json.guesses)).not.toContain("dist/");
    expect(hints.join()).toContain("guesses");
  });

  it("never come from an ancestor's id, an import or a variable", async () => {
    const repo = await reviewedRepo({
      "index.html": '<div id="root"></div>\n',
      "src/theme.ts": "const root = document.documentElement;\nconst icon = root.firstChild;\n",
      "src/menu.tsx": 'import { Reports } from "./reports";\n\n\n<Reports />\n<a>Reports</a>\n',
    });
    const guessesFor = async (anchor) => (await contextOf(repo, await repo.post({ anchor }))).json.guesses;
    expect(await guessesFor({ selector: "#root > div > svg.icon" })).toBeUndefined();
    expect(await guessesFor({ selector: "#root > a", quote: { exact: "Reports" } })).toMatchObject([{ line: 5 }]);
  });

  it("are left out when nothing matches, and take no option from a quote", async () => {
    const repo = await reviewedRepo(FILES);
    const { json } = await contextOf(repo, await repo.post({ anchor: { quote: { exact: "--invert-match" } } }));
    expect(json.guesses).toBeUndefined();
  });
});
