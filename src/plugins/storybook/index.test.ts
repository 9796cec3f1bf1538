import { afterEach, expect, it, vi } from "vitest";
import { maple } from "../vite/index.ts";
import { previewHead, viteFinal, webpackFinal } from "./index.ts";
import type { PresetOptions } from "./types.ts";

const optionsFor = (configType: NonNullable<PresetOptions["configType"]>, builder = "webpack5"): PresetOptions => ({
  configType,
  configDir: ".storybook",
  presets: { apply: async () => ({ builder: { name: `@storybook/builder-${builder}` } }) },
});

afterEach(() => {
  vi.unstubAllEnvs();
});

it.each([
  ["a test run", "true", "DEVELOPMENT"],
  ["a production build", "", "PRODUCTION"],
] as const)("leaves %s as it is", async (_, vitest, configType) => {
  vi.stubEnv("VITEST", vitest).stubEnv("MAPLE_PREVIEW", "");
  const options = optionsFor(configType);
  const results = [await viteFinal({}, options), webpackFinal({}, options), await previewHead("<meta>", options)];
  expect(results).toEqual([{}, {}, "<meta>"]);
});

it("moves the app's own Vite plugin before Storybook's, and adds no second one", async () => {
  vi.stubEnv("VITEST", "");
  const [docgen, own] = [{ name: "storybook:docgen" }, maple({ route: "/own" })];
  const options = optionsFor("DEVELOPMENT", "vite");
  expect((await viteFinal({ plugins: [docgen, Promise.resolve(own)] }, options)).plugins).toEqual([...own, docgen]);
  expect(await previewHead("", options)).toBe("");
});

it("gives a preview on webpack a script that is found from any folder", async () => {
  vi.stubEnv("VITEST", "").stubEnv("MAPLE_PREVIEW", "1");
  const head = await previewHead("<meta>", { ...optionsFor("PRODUCTION"), route: "/review" });
  expect(head).toMatch(/^<script src="\.\/maple\/overlay\.js" data-route="\/review".*<\/script>\n<meta>$/);
});

it("names the addon's project on the script", async () => {
  vi.stubEnv("VITEST", "").stubEnv("MAPLE_PREVIEW", "1");
  expect(await previewHead("", { ...optionsFor("PRODUCTION"), project: "shop" })).toContain(' data-project="shop"');
});
