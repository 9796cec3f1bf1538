import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { contentsOf, manifest, project, VITE_CONFIG } from "./project.ts";

const START = "Start the dev server, or restart it";
const dependingOn = (dependencies) => JSON.stringify({ type: "module", dependencies });

/** What `init` prints, on one line. Its last words must name the page check. */
async function init({ maple }, ...flags) {
  const { stdout } = await maple(["init", "--yes", "--agent", "claude", ...flags]);
  expect(stdout.split("\n  - ").at(-1).replace(/\s+/g, " ")).toContain("maple doctor <address>");
  return stdout.replace(/\s+/g, " ");
}

function appWithoutConfig(dependencies, files = {}) {
  const app = project({ "package.json": dependingOn(dependencies) });
  rmSync(join(app.dir, "vite.config.js"));
  app.write(files);
  return app;
}

it.each([
  ["Gatsby", { gatsby: "5", vite: "7" }, { "vite.config.js": VITE_CONFIG }],
  ["Create React App", { "react-scripts": "5", webpack: "5" }],
  ["SolidStart", { "@solidjs/start": "1", vite: "6" }, { "app.config.js": "export default {};" }],
  ["Nuxt 2", { nuxt: "^2.18.0" }, { "nuxt.config.js": "export default {};" }],
])("says that %s has no plugin, and writes none", async (name, dependencies, files) => {
  const app = appWithoutConfig(dependencies, files);
  const said = await init(app);
  expect(said).toContain(`Maple has no build plugin for ${name}`);
  expect(said).not.toContain(START);
  expect(Object.keys(contentsOf(app.dir)).filter((file) => /config/.test(file))).toEqual(Object.keys(files ?? {}));
  for (const [file, text] of Object.entries(files ?? {})) expect(app.read(file)).toBe(text);
});

it("writes no config for a Vite that has no page", async () => {
  expect(await init(appWithoutConfig({ vite: "7" }))).toContain("No config was found");
  expect(await init(appWithoutConfig({ vite: "7" }, { "index.html": "" }))).toContain(START);
});

it.each([
  ["does not tag Svelte 4", { svelte: "^4.2.0" }],
  ["does not tag Vue 2", { vue: "~2.7.16" }],
  ["not tested with Remix", { "@remix-run/dev": "2" }],
])("says that Maple %s, also in a dry run, a second run and doctor", async (limit, dependencies) => {
  const app = project({ "package.json": dependingOn({ vite: "5", ...dependencies }) });
  expect(await init(app, "--dry-run")).toContain(limit);
  expect(await init(app)).toContain(limit);
  expect(await init(app)).toContain(limit);
  expect((await app.maple(["doctor", "--json"])).stdout).toContain(limit);
});

it("does not take what it left to do by hand for done", async () => {
  const said = await init(project({ "vite.config.js": 'export { default } from "./shared.js";\n' }), "--route");
  expect(said).toContain("Once you have added the build plugin by hand");
  expect(said).toContain("Previews cannot take comments until");
  expect(said).not.toContain(START);
});

it("says that several apps got neither the plugin nor the route", async () => {
  const app = appWithoutConfig(
    {},
    {
      "package.json": JSON.stringify({ workspaces: ["apps/*"] }),
      "apps/a/package.json": manifest("next"),
      "apps/b/package.json": manifest("next"),
    },
  );
  const said = await init(app, "--route");
  expect(said).toContain("No route was written");
  expect(said).not.toContain(START);
});

it("says what does not work until Maple is installed", async () => {
  const app = project();
  rmSync(join(app.dir, "node_modules"), { recursive: true });
  expect(await init(app)).toContain("Until then, the app's config does not load");
});
