import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir, writeFiles } from "../../../e2e/support/repo.ts";
import { applyPlan, emptyPlan } from "../init/plan.ts";
import { posixRelative } from "../project.ts";
import { findFramework } from "./all.ts";

/** Writes an app's route, and sees that a second time would change nothing. */
function withRoute(packages: string[], files: Record<string, string>) {
  const folder = tempDir();
  writeFiles(folder, { "vite.config.js": "export default {};", ...files });
  const app = { folder, dependencies: Object.fromEntries([...packages, "vite"].map((name) => [name, "*"])) };
  const [plan, again] = [emptyPlan(), emptyPlan()];
  const hasServer = findFramework(app)?.planRoute?.(plan, app);
  applyPlan(plan);
  findFramework(app)?.planRoute?.(again, app);
  expect([again.changes.size, again.notes]).toEqual([0, []]);
  const written = [...plan.changes.keys()].map((file) => posixRelative(folder, file));
  return { hasServer, written, byHand: plan.byHand, read: (file: string) => readFileSync(join(folder, file), "utf8") };
}

describe("React Router", () => {
  const ENTRY = '{ path: "api/maple/*", file: "maple-route.js" }';
  const routed = (files: Record<string, string>) => withRoute(["@react-router/dev"], files);

  it.each([
    ['[index("home.tsx")] satisfies RouteConfig', `[index("home.tsx"), ${ENTRY}] satisfies RouteConfig`],
    ["routes", `[...(await routes), ${ENTRY}]`],
    ["flatRoutes({ rootDirectory }) as Routes", `[...(await flatRoutes({ rootDirectory })), ${ENTRY}] as Routes`],
    ["isOpen ? a : b", `[...(await (isOpen ? a : b)), ${ENTRY}]`],
  ])("lists the route in %s", (before, after) => {
    const { written, read } = routed({ "app/routes.ts": `export default ${before};\n` });
    expect(written).toEqual(["app/routes.ts", "app/maple-route.js"]);
    expect(read("app/routes.ts")).toBe(`export default ${after};\n`);
  });

  it("follows the convention of flatRoutes, in the app's own folder and language", () => {
    const { written } = routed({
      "tsconfig.json": "{}",
      "react-router.config.ts": 'export default {\n  // ssr: false,\n  appDirectory: "src",\n} satisfies Config;',
      "src/routes.ts": 'import { flatRoutes } from "@react-router/fs-routes";\nexport default flatRoutes();',
    });
    expect(written).toEqual(["src/routes/api.maple.$.ts"]);
  });

  it("leaves the entry to the user if the list cannot be found", () => {
    const { byHand } = routed({ "app/routes.ts": 'export { default } from "./all.ts";' });
    expect(byHand).toMatchObject([{ lines: `${ENTRY},\n` }]);
  });

  it("has no server with ssr: false", () => {
    const files = { "react-router.config.js": "export default { ssr: false };", "app/routes.js": "export default [];" };
    expect(routed(files)).toMatchObject({ hasServer: false, written: [] });
  });
});

describe("SvelteKit", () => {
  const installed = ["@sveltejs/kit", "@sveltejs/adapter-auto", "@sveltejs/adapter-static"];

  it.each(["svelte.config.js", "vite.config.js"])("goes by the adapter that %s imports", (file) => {
    const using = (name: string) => withRoute(installed, { [file]: `import adapter from "@sveltejs/${name}";` });
    expect(using("adapter-static")).toMatchObject({ hasServer: false, written: [] });
    expect(using("adapter-auto").written).toEqual(["src/routes/api/maple/[...path]/+server.js"]);
  });
});

it.each([
  [["pages/404.js"], "pages/api/maple/[...path].maple.mjs"],
  [["src/pages/404.js"], "src/pages/api/maple/[...path].maple.mjs"],
  [["pages/404.js", "app/page.js"], "app/api/maple/[...path]/route.maple.js"],
])("writes the route of a Next.js app with %s in a router that it has", (files, route) => {
  expect(withRoute(["next"], Object.fromEntries(files.map((file) => [file, ""]))).written).toEqual([route]);
});

it("writes a server route for TanStack Start", () => {
  const { written } = withRoute(["@tanstack/react-start"], { "tsconfig.json": "{}", "src/routes/__root.tsx": "" });
  expect(written).toEqual(["src/routes/api/maple/$.ts"]);
});

it.each([
  ["next", "app/api/maple/[...path]/route.js"],
  ["next", "src/pages/api/maple/[...path].js"],
  ["@sveltejs/kit", "src/routes/api/maple/[...path]/+server.js"],
])("adds no second route to an app on %s that has %s", (name, file) => {
  const files = { "tsconfig.json": "{}", [file]: 'import { handlerFromEnv } from "maple-loop/route";' };
  expect(withRoute([name], files)).toMatchObject({ hasServer: true, written: [] });
});
