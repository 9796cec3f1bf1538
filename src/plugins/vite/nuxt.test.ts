import { afterEach, expect, it, vi } from "vitest";
import { maple } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

/** Nuxt's build cache goes by a hash of the config, which has the plugins' data. */
function configIn(preview) {
  vi.stubEnv("MAPLE_PREVIEW", preview);
  return JSON.stringify(maple());
}

it("lets Nuxt's build cache serve production, and never a preview or from one", () => {
  expect(configIn("")).toBe(configIn(""));
  expect(configIn("1")).not.toBe(configIn(""));
  expect(configIn("1")).not.toBe(configIn("1"));
});
