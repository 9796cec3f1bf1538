import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createMapleHandler } from "../../dist/route.js";
import { fileStore } from "../../dist/stores/file.js";
import { githubStore } from "../../dist/stores/github.js";
import { anchorScript } from "../anchor/script.js";
import { caller } from "../serve/team-server.ts";
import { useBrowser } from "../support/browser.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { listen } from "../support/listen.ts";
import { tempDir } from "../support/repo.ts";
import { expectWhole, RELEASES } from "./stored.ts";

const newPage = useBrowser();
const routeOn = async (store) =>
  caller(await listen(createMapleHandler({ store, user: () => ({ id: "a", name: "A" }) })));

describe.each(RELEASES)("what $version stored", ({ path, text, json }) => {
  it("opens whole from files", async () => {
    const cwd = tempDir();
    cpSync(path("files"), join(cwd, ".maple"), { recursive: true });
    await expectWhole(await routeOn(fileStore({ cwd })), json("files.expected.json"));
  });

  it("opens whole from a ledger and its archive", async () => {
    const github = await startFakeGitHub();
    github.openPull();
    const token = github.addUser("reviewer");
    for (const name of readdirSync(path()).filter((name) => name.endsWith(".md")))
      github.addComment(1, "reviewer", text(name));
    const store = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token });
    await expectWhole(await routeOn(store), json("ledger.expected.json"));
  });

  it("still finds its element by the fingerprint alone", async () => {
    const { fingerprint } = json("files.expected.json").comments[0].anchor;
    const page = await newPage();
    await page.setContent(text("page.html"));
    await page.evaluate(await anchorScript());
    const found = (anchor) => maple.locateAnchor(anchor, document)?.element.textContent;
    expect(await page.evaluate(found, { fingerprint })).toBe("Pay now");
  });
});
