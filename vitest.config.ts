import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], testTimeout: number, exclude: string[] = []) => ({
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", ...exclude],
    testTimeout,
    hookTimeout: testTimeout,
    setupFiles: ["e2e/support/clean-env.ts", ...(name === "agents" ? ["e2e/agents/support/only-loopback.ts"] : [])],
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      project("unit", ["src/**/*.test.{ts,tsx}"], 30_000),
      project("e2e", ["e2e/**/*.test.ts"], 90_000, [
        "e2e/agents/**",
        "e2e/setup/**",
        "e2e/{gate,github,branches}/**",
        "e2e/privacy/**",
        "e2e/replay/**",
        "e2e/services/**",
        "e2e/stacks/**",
      ]),
      project("setup", ["e2e/setup/**/*.test.ts"], 90_000),
      project("gate", ["e2e/{gate,github,branches}/**/*.test.ts"], 90_000),
      project("privacy", ["e2e/privacy/**/*.test.ts"], 90_000),
      project("replay", ["e2e/replay/**/*.test.ts"], 90_000),
      project("services", ["e2e/services/**/*.test.ts"], 120_000),
      project("stacks", ["e2e/stacks/**/*.test.ts"], 600_000),
      project("agents", ["e2e/agents/**/*.test.ts"], 180_000),
    ],
  },
});
