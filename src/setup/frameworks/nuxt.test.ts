import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, writeFiles } from "../../../e2e/support/repo.ts";
import { applyPlan, emptyPlan } from "../init/plan.ts";
import { nuxt } from "./nuxt.ts";

const config = (inside) => `export default defineNuxtConfig({ ${inside} });\n`;
const MODULES = 'modules: ["maple-loop/nuxt"]';
const RELEASED = `import { maple } from "maple-loop/vite";\n\n${config("ssr: true, vite: { plugins: [maple()] }")}`;

function appWith(text, files = {}) {
  const folder = tempDir();
  writeFiles(folder, { "nuxt.config.ts": text, ...files });
  return { folder, dependencies: {} };
}

function initWithRoute(app) {
  const plan = emptyPlan();
  nuxt.planPlugin(plan, app);
  const hasServer = nuxt.planRoute(plan, app);
  applyPlan(plan);
  return { hasServer, written: plan.changes.get(join(app.folder, "nuxt.config.ts"))?.after, byHand: plan.byHand };
}

it.each([
  ["a new app", config("ssr: true")],
  ["the Vite plugin's place", RELEASED],
])("writes the module and its route into %s, once", (_, text) => {
  const app = appWith(text);
  expect(initWithRoute(app).written).toBe(config(`ssr: true, ${MODULES}, maple: { mountRoute: true }`));
  expect(initWithRoute(app)).toEqual({ hasServer: true, written: undefined, byHand: [] });
});

it("counts the module and the Vite plugin alike as set up", () => {
  const isSetUp = (text) => nuxt.hasPlugin(appWith(text).folder);
  expect([config(MODULES), RELEASED, config("ssr: true")].map(isSetUp)).toEqual([true, true, false]);
});

it("keeps the options that are there, and overrules none", () => {
  const withOptions = (options) => initWithRoute(appWith(config(`${MODULES}, maple: ${options}`)));
  expect(withOptions('{ route: "/x" }').written).toContain('maple: { route: "/x", mountRoute: true }');
  expect(withOptions("{ mountRoute: isStaging }")).toMatchObject({ written: undefined, byHand: [] });
  expect(withOptions("{ mountRoute: false }").byHand).toMatchObject([{ reason: "turns mountRoute off" }]);
  expect(withOptions("options").byHand).toMatchObject([{ lines: "maple: { mountRoute: true },\n" }]);
});

it("mounts no route in a static site, or beside the app's own", () => {
  const generated = appWith(config(MODULES), { "package.json": '{ "scripts": { "build": "nuxt generate" } }' });
  expect(initWithRoute(generated)).toMatchObject({ hasServer: false, written: undefined });
  const mounted = appWith(config(MODULES), { "server/api/maple/[...path].ts": "" });
  expect(initWithRoute(mounted)).toMatchObject({ hasServer: true, written: undefined });
});
