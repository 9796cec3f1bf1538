import { expect, it } from "vitest";
import { readOptions } from "./options.ts";

it("joins the config's options with those beside the module's name, which win", () => {
  expect(readOptions({ route: "/a", mountRoute: true }, { route: "/b" })).toEqual({ route: "/b", mountRoute: true });
  expect(readOptions()).toEqual({});
});

it.each([
  [true, "not an object"],
  [{ mountroute: true }, 'no option named "mountroute"'],
  [{ mountRoute: "/api/maple" }, "neither true nor false"],
  [{ route: true }, "neither a path nor an http(s) address"],
])("says what is wrong with the options %j", (options, problem) => {
  expect(() => readOptions(options)).toThrow(problem);
});
