import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../../e2e/support/repo.ts";
import { json } from "../edit/json.ts";
import { applyPlan, emptyPlan } from "../init/plan.ts";
import { angular } from "./angular.ts";

const appOn = (owner, builder = "application", options = { tsConfig: "tsconfig.app.json" }) => ({
  projectType: "application",
  architect: { build: { builder: `${owner}:${builder}`, options }, serve: { builder: `${owner}:dev-server` } },
});

function workspace(files, dependencies = {}) {
  const folder = tempDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  const read = (name) => readFileSync(join(folder, name), "utf8");
  function init() {
    const plan = emptyPlan();
    angular.planPlugin(plan, { folder, dependencies });
    applyPlan(plan);
    return plan;
  }
  return { folder, read, init, projects: () => json.parse(read("angular.json")).projects };
}

it("gives each app the dev server and a target for previews, and leaves builds, libraries and comments alone", () => {
  const admin = appOn("@angular-devkit/build-angular", "application", { tsConfig: "admin/tsconfig.app.json" });
  admin.architect.build.configurations = { staging: { tsConfig: "admin/tsconfig.staging.json" } };
  const ui = { projectType: "library", architect: { build: { builder: "@angular/build:ng-packagr" } } };
  const before = { shop: appOn("@angular/build"), admin, ui };
  const text = `// Ours\n${JSON.stringify({ projects: before }, null, 2)}`;
  const { folder, init, read, projects } = workspace({ "angular.json": text });
  expect(angular.hasPlugin(folder)).toBe(false);

  expect(init().notes.join()).toContain("MAPLE_PREVIEW=1 ng run admin:maple-build");
  for (const name of ["shop", "admin"]) {
    expect(projects()[name].architect).toEqual({
      build: before[name].architect.build,
      serve: { builder: "maple-loop:dev-server" },
      "maple-build": { builder: "maple-loop:build", options: { buildTarget: `${name}:build` } },
    });
  }
  expect(projects().ui).toEqual(ui);
  expect(read("angular.json")).toMatch(/^\/\/ Ours\n/);
  expect(JSON.parse(read("admin/tsconfig.staging.maple.json")).extends).toBe("./tsconfig.staging.json");
  expect(angular.hasPlugin(folder)).toBe(true);
  expect(init()).toEqual(emptyPlan());
});

it.each([
  ["the webpack builder", { "angular.json": { projects: { a: appOn("@angular-devkit/build-angular", "browser") } } }],
  [
    "Angular 17",
    {
      "angular.json": { projects: { a: appOn("@angular-devkit/build-angular") } },
      "node_modules/@angular/compiler/package.json": { version: "17.3.0" },
    },
  ],
  ["Nx", { "nx.json": {}, "apps/a/project.json": {} }],
])("changes nothing with %s, and names maple review", (_with, files) => {
  const { changes, notes } = workspace(files).init();
  expect(changes.size).toBe(0);
  expect(notes).toEqual([expect.stringContaining("maple review")]);
});

it("keeps another package's dev server, and says that it has no overlay", () => {
  const shop = appOn("@angular/build");
  shop.architect.serve.builder = "other:dev-server";
  const { init, projects } = workspace({ "angular.json": { projects: { shop } } });
  expect(init().notes.join()).toContain("`ng serve` has no overlay");
  expect(projects().shop.architect.serve.builder).toBe("other:dev-server");
});

it("says that an Angular before 22.1 records no lines", () => {
  const { init } = workspace({
    "angular.json": { projects: { shop: appOn("@angular/build") } },
    "node_modules/@angular/compiler/package.json": { version: "22.0.8" },
  });
  expect(init().notes.join()).toContain("from version 22.1 on");
});

it("gives Analog the plugin for Vite", () => {
  const { init, read } = workspace(
    { "vite.config.ts": "export default { plugins: [] };" },
    { "@analogjs/platform": "*" },
  );
  init();
  expect(read("vite.config.ts")).toContain("maple-loop/vite");
});

it("reports an angular.json that does not parse", () => {
  expect(workspace({ "angular.json": "{ projects" }).init().byHand).toMatchObject([{ damaged: true }]);
});
