import { expect, it } from "vitest";
import { readOptions } from "./nuxt/options.ts";
import { checkOptions } from "./overlay-script.ts";
import { scriptFor } from "./vite/reviewed.ts";

const options = { route: "https://maple.example.com/api/maple", project: "shop" };

it("names the project in a preview, and not on a dev server, which has its own route", () => {
  const config = { base: "/", root: process.cwd() };
  expect(scriptFor({ ...config, command: "build" } as never, options)["data-project"]).toBe("shop");
  expect(scriptFor({ ...config, command: "serve" } as never, options)).not.toHaveProperty("data-project");
});

it("takes the project in Nuxt", () => {
  expect(readOptions(options)).toEqual(options);
});

it.each(["", "Shop", 'a"b', "my shop", 7])("refuses %j as a project's name", (project) => {
  expect(() => checkOptions({ project } as never)).toThrow("cannot be a project's name");
});
