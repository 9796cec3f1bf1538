import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { startVite } from "../support/example.ts";
import { anchorOfClick, bin, createApp, open, tracesIn, workingCounter } from "./app.ts";

const newPage = useBrowser();
const vite = bin("vite/bin/vite.js");

const react = { name: "react", file: "src/買い物 basket.tsx", component: "Basket" };
const vue = { name: "vue", file: "src/basket.vue", component: "Basket" };
const svelte = { name: "svelte", file: "src/basket.svelte", component: "Basket" };
const html = { name: "html", file: "index.html" };
// The journeys have the newest majors of these two.
const sveltekit = {
  name: "sveltekit",
  file: "src/routes/basket/+page.svelte",
  component: "BasketPage",
  path: "/basket",
};
const reactRouter = { name: "react-router", file: "app/basket.tsx", component: "Basket" };

async function expectExactPlace(app, url, { file, component, path = "/" }) {
  const page = await newPage();
  const complaints = await open(page, url + path);
  const anchor = await anchorOfClick(app, page, await workingCounter(page));
  expect([anchor.source, anchor.component]).toEqual([app.placeOf(file, "<button"), component]);
  expect(await page.locator("[data-maple-overlay]").count()).toBe(1);
  expect(complaints).toEqual([]);
  return page;
}

it.each([react, vue, svelte, html, sveltekit, reactRouter])(
  "gives a click's file, line and column in $name on the dev server, and keeps them true through an edit",
  async (stack) => {
    const { name, file } = stack;
    const app = createApp(name);
    const page = await expectExactPlace(app, (await startVite(app.dir, { vite, env: app.env })).url, stack);
    const code = readFileSync(join(app.dir, file), "utf8");
    writeFileSync(
      join(app.dir, file),
      code.includes("<style") ? code.replace("p {", "\n\np {") : code.replace(/<p>/, "\n\n<p>"),
    );
    const button = page.getByRole("button", { name: /^Add \d/ });
    await expect.poll(() => button.getAttribute("data-maple-src")).toBe(app.placeOf(file, "<button"));
  },
);

it.each([
  // Its base is relative.
  { ...svelte, out: "dist", pages: ["index.html"] },
  { ...html, out: "dist", pages: ["index.html"] },
  // The start page has `csr = false`, and 200.html is the fallback for pages that only the browser renders.
  { ...sveltekit, out: "build", pages: ["index.html", "200.html"] },
  { ...reactRouter, cli: bin("@react-router/dev/bin.js"), out: "build/client", pages: ["index.html"] },
])("gives them in $name under vite preview, and leaves no trace in production", async (stack) => {
  const { name, cli = vite, out, pages } = stack;
  const app = createApp(name);
  await app.run([cli, "build"], { MAPLE_PREVIEW: "1" });
  const server = await startVite(app.dir, { vite, args: ["preview"], env: app.env });
  await expectExactPlace(app, server.url, stack);
  expect(app.comments()[0]).toMatchObject({ branch: "feature", commit: app.head });
  for (const page of pages) {
    const firstScript = /<script[^>]*>/.exec(readFileSync(join(app.dir, out, page), "utf8"))?.[0];
    expect(firstScript, page).toMatch(/ src="\.?\/maple\/overlay\.js"/);
  }
  await server.stop();

  await app.run([cli, "build"]);
  expect(tracesIn(join(app.dir, out), /maple/i)).toEqual([]);
});

it.each(["js", "ts"])("starts on Vite 5 from a vite.config.%s in a package that is CommonJS", async (extension) => {
  const app = createApp("html");
  for (const file of readdirSync(app.dir)) if (file.startsWith("vite.config.")) rmSync(join(app.dir, file));
  writeFileSync(join(app.dir, "package.json"), "{}");
  const config = 'import { maple } from "maple-loop/vite";\n\nexport default { plugins: [maple()] };\n';
  writeFileSync(join(app.dir, `vite.config.${extension}`), config);
  const { url } = await startVite(app.dir, { vite: bin("vite-5/bin/vite.js"), env: app.env });
  expect(await (await fetch(url)).text()).toContain(app.placeOf("index.html", "<button"));
  expect(await (await fetch(`${url}/api/maple/context`)).json()).toMatchObject({ commit: app.head });
});
