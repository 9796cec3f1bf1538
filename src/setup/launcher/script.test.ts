import { expect, it } from "vitest";
import { launcherScript } from "./script.ts";

it("turns ESLint off before its code, and breaks a rule so that the directive counts as used", () => {
  const [header, code] = launcherScript(".").split('/* eslint no-ternary: "error" */\n/* eslint-disable */\n');
  expect(header?.replace(/^\/\/.*/gm, "").trim()).toBe("");
  expect(code).toMatch(/ \? .+ : /);
});
