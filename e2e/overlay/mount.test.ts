import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { html, startSite, visit } from "./site.ts";

const newPage = useBrowser();

it("mounts from the package on a named branch, leaves nothing behind, and mounts again", async () => {
  const chunks = readdirSync(join(ROOT, "dist/chunks/portable")).map((name) => `chunks/portable/${name}`);
  const files = Object.fromEntries(
    ["overlay.js", ...chunks].map((path) => [`/${path}`, readFileSync(join(ROOT, "dist", path))]),
  );
  const script = `<script type="module">import { mountMaple } from "/overlay.js"; window.mountMaple = mountMaple</script>`;
  const site = await startSite(
    html("<h1>Title</h1><button onclick='document.title=`Pressed`'>Press</button>", script),
    { files },
  );
  const { page, ui, logged } = await visit(await newPage(), site);
  const state = () => page.evaluate("[document.documentElement.outerHTML, document.adoptedStyleSheets.length]");
  const before = await state();

  // As React's strict mode does.
  await page.evaluate("mountMaple()(); unmount = mountMaple({ branch: 'other' }); 0");
  await ui.comment(page.locator("h1"));
  expect((await site.store.read("other")).comments).toHaveLength(1);
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await page.evaluate("unmount()");
  expect(await state()).toEqual(before);
  await page.getByText("Press").click();
  expect(await page.title()).toBe("Pressed");

  await page.evaluate("mountMaple({ branch: 'other' }); 0");
  await ui.pin(1).click();
  expect((await ui.dialog("Comment 1").boundingBox()).width).toBe(340);
  expect(logged).toEqual([]);
});
